// Trains the card game's master by actor-critic, against itself and the sparring partners. See train.sh.
#include "hand.h"
#include "senses.h"
#include "rivals.h"
#include "network.h"

enum { BATCH = 2048, POOL = 32, MOST_STEPS = 2000 };
static const float TRACE = .75, SHARPNESS = 2, RAREST = .04;
typedef struct { Thought thought; Choice choices[MOST_CHOICES]; float odds[MOST_CHOICES], unit, weight, wins; int seat, count, chosen, credits; } Step;
static Step steps[MOST_STEPS];
static int taken, bots[8], learning, explorer, batched;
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

static Move master(int me) {
    Step *s = &steps[taken];
    s->seat = me, s->credits = g.seat[me].credits, s->unit = sense(me, s->thought.x);
    int n = s->count = (g.betting ? bet_choices : draw_choices)(me, s->choices);
    think(&s->thought);
    float top = -1e9, sum = 0, stray = me == explorer ? .15 : 0;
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
    if (learning && (explorer < 0 || me == explorer) && taken < MOST_STEPS - 1) s->wins = share(me), taken++;
    return s->choices[s->chosen].move;
}

static Move decide(int me) {
    if (bots[me] == MASTER) return master(me);
    return bots[me] == SIMPLE ? simple(me, policies[me]->gene) : (g.betting ? rival_bets : rival_draws)(me, bots[me]);
}

static void review(float entropy) {
    float later[8];
    EACH(s, g.seats) later[s] = g.seat[s].credits;
    while (taken) {
        Step *s = &steps[--taken];
        float *out = s->thought.out, *traits = s->choices[s->chosen].traits, wish[OUTPUTS] = {0}, mean = 0, logs[MOST_CHOICES];
        float surprise = (later[s->seat] - s->credits) / s->unit - out[VALUE], miss = surprise - dot(out + GAINS, traits);
        later[s->seat] = s->credits + s->unit * (out[VALUE] + TRACE * MIN(s->weight, 1) * surprise);
        // Bets need mixing more than draws do.
        float mixing = s->choices[0].move.kind == STAND ? entropy / 5 : entropy;
        EACH(i, s->count) logs[i] = logf(s->odds[i] + 1e-12f), mean += s->odds[i] * logs[i];
        EACH(i, s->count) {
            float push = s->weight * surprise * ((i == s->chosen) - s->odds[i]) - mixing * s->odds[i] * (logs[i] - mean);
            // A faint pull towards every proper move, so that none is given up for good.
            if (s->choices[i].proper && s->odds[i] < 1e-3f) push += mixing * .01f;
            EACH(j, TRAITS) wish[j] += SHARPNESS * push * s->choices[i].traits[j];
        }
        EACH(j, TRAITS) wish[GAINS + j] = .25f * miss * traits[j];
        wish[VALUE] = .5f * s->weight * surprise, wish[WINS] = .5f * (s->wins - 1 / (1 + expf(-out[WINS])));
        learn(&s->thought, wish), batched++;
    }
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
        if (!s || mixed) bot = below(100) < (g.seats > 2 ? 35 : 30) ? MASTER : PICK(
            THRESHOLD, THRESHOLD, THRESHOLD, STACK, STATION, STATION, SWITCHER, SWITCHER, SHOVER, TRAPPER, TRAPPER,
            RANDOM, REGULAR, REGULAR, REGULAR, SIMPLE, SIMPLE, SIMPLE, SIMPLE, SIMPLE, SIMPLE);
        bots[s] = s == hero ? MASTER : bot, policies[s] = below(4) ? &pool[below(POOL)] : &stranger;
    }
    if (!below(6)) explorer = hero;
    play_hand(), review(entropy);
    if (g.seats == 2 && !varied && bots[!hero] == SIMPLE) policies[!hero]->won += g.seat[!hero].credits / 3.f - 100, policies[!hero]->hands++;
}

static float duel(int bot, int seats, int hands, Simple *policy) {
    float won = 0;
    g.sabacc_pot = learning = 0;
    EACH(hand, hands) {
        usual_table(seats);
        EACH(s, seats) bots[s] = s == hand % seats ? MASTER : bot, policies[s] = policy;
        play_hand(), won += g.seat[hand % seats].credits / 3.f - 100;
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
}

int main(int count, char **words) {
    int hunting = count == 4 && !strcmp(words[1], "hunt");
    if (count != 9 && !hunting)
        return fputs("train FROM|- TO SEED BATCHES RATE LAST_RATE ENTROPY LAST_ENTROPY\ntrain hunt FROM GENERATIONS\n", stderr), 2;
    luck = atoi(words[3]), prepare_odds(), load(words[1 + hunting]);
    EACH(i, POOL) pool[i] = any_simple();
    if (hunting) return hunt(atoi(words[3])), report(30000), 0;
    int batches = atoi(words[4]);
    for (int batch = 1; batch <= batches; batch++) {
        float done = (float)batch / batches, entropy = atof(words[7]) * (1 - done) + atof(words[8]) * done;
        for (learning = 1, batched = 0; batched < BATCH;) spar(entropy);
        step(atof(words[5]) * (1 - done) + atof(words[6]) * done);
        if (batch % 800 == 0) evolve();
        if (batch % 2500 == 0 || batch == batches) save(words[2]), printf("%d: ", batch), report(8000);
    }
}
