// Trains the card game's master by actor-critic, against itself and the sparring partners. See train.sh.
#include "hand.h"
#include "features.h"
#include "rivals.h"
#include "network.h"

enum { BATCH = 4096, POOL = 32, MOST_STEPS = 2000 };
static const float TRACE = .6, SHARPNESS = 2, RAREST = .04;
typedef struct { Thought thought; Choice choices[MOST_CHOICES]; float odds[MOST_CHOICES], unit, weight, wins, expected; int seat, count, chosen, credits; } Step;
static Step steps[MOST_STEPS];
static int taken, bots[8], learning, coaching, explorer, batched;
static Simple pool[POOL], stranger, *policies[8];

static float dot(const float *a, const float *b) { float sum = 0; EACH(j, TRAITS) sum += a[j] * b[j]; return sum; }

// The seat's share of a showdown after one shift roll. Learning to guess it teaches the network to read rivals.
static float share(int me) {
    float wins = 0;
    EACH(shifted, 2) {
        int who[8], place[8], ranks[8], n = 0, mine = 0, best = 0, ties = 0, cards[MOST_CARDS];
        RIVALS(s, -1) who[n] = s, place[n++] = below(g.seat[s].n);
        EACH(i, n) {
            memcpy(cards, g.seat[who[i]].cards, sizeof cards);
            if (shifted) cards[place[i]] = g.seat[who[(i + 1) % n]].cards[place[(i + 1) % n]];
            ranks[i] = rank(cards, g.seat[who[i]].n), best = MAX(best, ranks[i]);
            if (who[i] == me) mine = ranks[i];
        }
        EACH(i, n) ties += ranks[i] == best;
        float odds = g.any_time ? g.shift / 2 : g.shift;
        if (mine && mine == best) wins += (shifted ? odds : 1 - odds) / ties;
    }
    return wins;
}

static void confide(int me, Step *s) {
    float *x = s->thought.clues, best = 0, pot = pot_seen(me) / s->unit;
    int rival = 0;
    memset(x, 0, SECRETS * sizeof *x);
    RIVALS(r, me) { float strength = by_strength(g.seat[r].cards, g.seat[r].n); if (strength >= best) best = strength, rival = r; }
    x[bots[rival]] = 1, x += BOTS;
    const float *gene = bots[rival] == SIMPLE ? policies[rival]->gene : (float[GENES]){0};
    PUT(1, 2 * s->wins - 1, (2 * s->wins - 1) * pot, 2 * best - 1, best > .7, best > .9, !best, pot, to_see(me) / s->unit,
        gene[SEES_AT] / 20, gene[SEES_BIG_AT] / 20, gene[BLUFFS], gene[BLUFF_RAISES], lg(gene[SIZE]));
}

static Move master(int me) {
    Step *s = &steps[taken];
    s->seat = me, s->credits = g.seat[me].credits, s->unit = sense(me, s->thought.x);
    int n = s->count = (g.betting ? bet_choices : draw_choices)(me, s->choices);
    think(coaching ? &frozen : &net, &s->thought);
    float top = -1e9, sum = 0, stray = me == explorer ? .3 : 0;
    EACH(i, n) if (s->choices[i].proper) s->odds[i] = SHARPNESS * dot(s->thought.out, s->choices[i].traits), top = MAX(top, s->odds[i]);
    EACH(i, n) {
        s->odds[i] = s->choices[i].proper ? expf(MAX(s->odds[i] - top, -30)) : 0;
        if (!learning && s->odds[i] < RAREST) s->odds[i] = 0;
        sum += s->odds[i];
    }
    float pick = chance();
    EACH(i, n) if ((s->odds[i] /= sum) > 0 && pick >= 0) s->chosen = i, pick -= s->odds[i];
    if (chance() < stray) s->chosen = below(n);
    s->weight = s->odds[s->chosen] / ((1 - stray) * s->odds[s->chosen] + stray / n);
    // Only the explorer learns from a hand with stray moves, or the others would come to expect them.
    if (learning && (explorer < 0 || me == explorer) && taken < MOST_STEPS - 1) {
        if (coaching) think(&net, &s->thought);
        s->wins = share(me), confide(me, s), taken++;
    }
    Move move = s->choices[s->chosen].move;
    if (tracing) {
        printf("move %d %d\nfeatures", move.kind, move.kind == SWITCH ? g.seat[me].cards[move.amount] : move.amount);
        EACH(i, INPUTS) printf(" %g", s->thought.x[i]);
        printf("\noutputs");
        EACH(i, OUTPUTS) printf(" %g", s->thought.out[i]);
        printf("\nwagers");
        EACH(i, n) if (s->choices[i].move.kind == WAGER && s->choices[i].proper) printf(" %d", s->choices[i].move.amount);
        puts("");
    }
    return move;
}

static Move decide(int me) {
    if (bots[me] == MASTER) return master(me);
    return bots[me] == SIMPLE ? simple(me, policies[me]->gene) : (g.betting ? rival_bets : rival_draws)(me, bots[me]);
}

static void improve_policy(const Step *s, float surprise, float entropy, float *wish) {
    // Bets need mixing more than draws do.
    float mixing = s->choices[0].move.kind == STAND ? entropy / 5 : entropy, mean = 0, proper = 0, logs[MOST_CHOICES];
    EACH(i, s->count) logs[i] = logf(s->odds[i] + 1e-12f), mean += s->odds[i] * logs[i], proper += s->choices[i].proper;
    EACH(i, s->count) if (s->choices[i].proper) {
        float push = surprise * ((i == s->chosen) - s->odds[i]) - mixing * s->odds[i] * (logs[i] - mean);
        // A faint pull towards every move, so that none is given up for good.
        push += mixing * .02f * (1 - proper * s->odds[i]);
        EACH(j, TRAITS) wish[j] += SHARPNESS * push * s->choices[i].traits[j];
    }
}

// Only very deep stacks reach these bounds.
static float bounded(float error) { return MAX(-10, MIN(error, 10)); }

// What a step led to, in its own units: a blend of the seat's later expectations and the hand's end.
// A value must not lean on one in much larger units, as that magnifies its errors until training diverges.
static float outcome(const Step *s, int for_value) {
    float left = 1, credits = 0;
    for (const Step *next = s + 1; next < steps + taken; next++) if (next->seat == s->seat) {
        float ratio = for_value ? MIN(s->unit / next->unit, 1) : 1;
        float part = left * (1 - (1 - (1 - TRACE) * ratio * ratio) * MIN(next->weight, 1));
        credits += part * (next->credits + next->unit * next->expected), left -= part;
    }
    return (credits + left * ending[s->seat] - s->credits) / s->unit;
}

static void review(float entropy) {
    for (int i = taken; i--; batched++) {
        Step *s = &steps[i];
        float *out = s->thought.out, *traits = s->choices[s->chosen].traits, wish[OUTPUTS] = {0};
        float value = outcome(s, 1), typical = explorer < 0;
        s->expected = criticise(&s->thought, value, typical);
        float surprise = outcome(s, 0) - s->expected;
        if (coaching) EACH(j, TRAITS) wish[GAINS + j] = bounded(surprise - dot(out + GAINS, traits)) * traits[j];
        else improve_policy(s, bounded(surprise), entropy, wish);
        wish[VALUE] = typical * .5f * bounded(value - out[VALUE]), wish[WINS] = 2 * (s->wins - 1 / (1 + expf(-out[WINS])));
        learn(&s->thought, wish);
    }
    taken = 0;
}

static void usual_table(int seats) {
    g.seats = seats, g.ante = 3, g.hand_size = 2, g.pot_penalty = g.any_time = g.limit = 0;
    g.call_turn = 5, g.max_turns = 12, g.shift = 1 / 3.f, explorer = -1;
    EACH(s, seats) g.seat[s].credits = 300;
}

static void vary_table(void) {
    g.hand_size = PICK(1, 2, 2, 3), g.pot_penalty = !below(4), g.any_time = !below(4);
    if (below(2)) g.shift = PICK(0, 0, 0, .1, 1 / 6., .5, .75, 1);
    if (!below(3)) g.call_turn = PICK(1, 1, 2, 3, 4, 7, 10), g.max_turns = g.call_turn + PICK(0, 1, 3, 7, 11);
    if (!below(5)) g.limit = PICK(3, 6, 15, 15, 30, 60);
    if (!below(3)) g.ante = PICK(6, 9, 15, 30);
    if (!below(3)) g.sabacc_pot = g.ante * PICK(2, 5, 10, 20, 50, 150);
    if (below(2)) { float deep = PICK(300, 300, 600, 600, 900, 3000); EACH(s, g.seats) g.seat[s].credits = 3 + chips(deep * chance()); }
}

static Simple any_simple(void) { Simple s = {0}; EACH(i, GENES) s.gene[i] = any_gene(i); return s; }
static float promise(const Simple *s) { return (s->won - 600) / (s->hands + 100); }
static int by_winnings(const void *a, const void *b) { return (promise(a) < promise(b)) - (promise(a) > promise(b)); }

// The simple policies that win least give way to variants of those that win most, so training meets its own holes.
static void evolve(void) {
    qsort(pool, POOL, sizeof *pool, by_winnings);
    EACH(i, POOL) {
        pool[i].won *= .9, pool[i].hands *= .9;
        if (i < POOL * 3 / 4) continue;
        pool[i] = pool[below(POOL / 2)], pool[i].won = pool[i].hands = 0;
        EACH(j, GENES) if (!below(i == POOL - 1 ? 1 : 5)) pool[i].gene[j] = any_gene(j);
    }
}

static void spar(float entropy) {
    usual_table(PICK(2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 4, 5, 5, 5, 6 + below(3)));
    g.sabacc_pot = 3 * PICK(0, 0, 0, 1, 1, 2, 3, 6);
    int varied = chance() < .4, hero = below(g.seats), bot = MASTER, mixed = !below(3);
    if (varied) vary_table();
    stranger = any_simple();
    EACH(s, g.seats) {
        if (!s || mixed) bot = below(100) < 35 ? MASTER : PICK(
            THRESHOLD, STACK, STACK, STACK, STACK, STACK, STACK, STATION, SWITCHER, SHOVER, TRAPPER, TRAPPER,
            RANDOM, RANDOM, RANDOM, RANDOM, REGULAR, REGULAR, REGULAR, SIMPLE, SIMPLE, SIMPLE, SIMPLE, SIMPLE, SIMPLE, SIMPLE);
        // The coach prices moves against sound players, as a blunder that fools a poor one is still a blunder.
        if (coaching) bot = PICK(MASTER, MASTER, REGULAR);
        bots[s] = s == hero ? MASTER : bot, policies[s] = below(4) ? &pool[below(POOL)] : &stranger;
    }
    if (coaching && below(3)) explorer = hero;
    play_hand(), review(entropy);
    if (g.seats == 2 && !varied && bots[!hero] == SIMPLE) policies[!hero]->won += ending[!hero] / 3 - 100, policies[!hero]->hands++;
}

static float duel(int bot, int seats, int hands, Simple *policy) {
    float won = 0;
    g.sabacc_pot = learning = 0;
    EACH(hand, hands) {
        usual_table(seats);
        EACH(s, seats) bots[s] = s == hand % seats ? MASTER : bot, policies[s] = policy;
        play_hand(), won += ending[hand % seats] / 3 - 100;
    }
    return won / hands;
}

static void report(int hands) {
    for (int bot = THRESHOLD; bot < SIMPLE; bot++) printf("%s %.1f  ", NAMES[bot], duel(bot, 2, hands, NULL));
    printf("best simple %.1f  five regular %.1f\n", duel(SIMPLE, 2, hands, pool), duel(REGULAR, 5, hands / 4, NULL));
    fflush(stdout);
}

// The same evolution against a master that stands still. It prints where benchmarks/exploits.py may start.
static void hunt(int generations) {
    EACH(generation, generations) {
        EACH(i, POOL) pool[i].won -= 1000 * duel(SIMPLE, 2, 1000, pool + i), pool[i].hands += 1000;
        evolve();
    }
    EACH(i, 4) {
        EACH(j, GENES) printf("%g, ", pool[i].gene[j]);
        printf("wins %.2f\n", -duel(SIMPLE, 2, 40000, pool + i));
    }
    report(30000);
}

static void trace(int hands) {
    tracing = 1;
    EACH(hand, hands) {
        usual_table(PICK(2, 2, 3, 5)), g.sabacc_pot = 0, vary_table();
        printf("hand %d %d %d %d %d %d %d %d %.0f", g.ante, g.sabacc_pot, g.hand_size, g.pot_penalty, g.any_time,
               g.call_turn, g.max_turns, g.limit, g.shift * 60);
        EACH(s, g.seats) printf(" %d", g.seat[s].credits);
        puts(""), play_hand();
    }
}

int main(int count, char **words) {
    if (count != 9 && count != 4)
        return fputs("train FROM|- TO SEED BATCHES RATE LAST_RATE ENTROPY LAST_ENTROPY\n"
                     "train hunt FROM GENERATIONS\ntrain trace FROM HANDS\n", stderr), 2;
    luck = atoi(words[3]), prepare_odds(), load(words[count == 4 ? 2 : 1]);
    EACH(i, POOL) pool[i] = any_simple();
    if (count == 4) return (strcmp(words[1], "hunt") ? trace : hunt)(atoi(words[3])), 0;
    int batches = atoi(words[4]);
    coaching = !atof(words[7]), frozen = net;
    for (int batch = 1; batch <= batches; batch++) {
        float done = (float)batch / batches, entropy = atof(words[7]) * (1 - done) + atof(words[8]) * done;
        for (learning = 1, batched = 0; batched < BATCH;) spar(entropy);
        step(atof(words[5]) * (1 - done) + atof(words[6]) * done);
        if (batch % 300 == 0) evolve();
        if (batch % 3000 == 0 || batch == batches) {
            Network latest = net;
            net = average, save(words[2]), printf("%d: ", batch), report(8000), net = latest;
        }
    }
}
