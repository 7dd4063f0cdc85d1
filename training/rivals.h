// Sparring partners: the baselines, `regular`, and the family of simple policies in benchmarks/exploits.py.
enum { MASTER, THRESHOLD, STACK, STATION, SWITCHER, SHOVER, TRAPPER, RANDOM, REGULAR, SIMPLE, BOTS };
static const char *NAMES[] = {"master", "threshold", "stack", "station", "switcher", "shover", "trapper", "random", "regular", "simple"};
enum { STANDS_AT, CALLS_AT, WAITS, BETS_AT, SIZE, RAISES_AT, BLUFFS, BLUFF_SIZE, BLUFF_RAISES, POUNCES, SEES_AT, SEES_BIG_AT, SEES_EARLY, GENES };
typedef struct { float gene[GENES], won, hands; } Simple;

static float any_gene(int gene) {
    switch (gene) {
    case STANDS_AT: return PICK(15, 17, 18, 19, 20, 21);
    case CALLS_AT: return PICK(0, 18, 20, 22, 23);
    case WAITS: return PICK(0, 0, 1, 2, 50);
    case BETS_AT: return PICK(15, 18, 20, 21, 22, 23);
    case RAISES_AT: return PICK(18, 20, 22, 23, 25);
    case SIZE: case BLUFF_SIZE: return PICK(.3, .6, 1, 2, 5, 100);
    case BLUFFS: case BLUFF_RAISES: return PICK(0, 0, 0, .1, .3, 1);
    case POUNCES: return PICK(0, 1);
    case SEES_EARLY: return PICK(0, .3, .4, .5);
    default: return PICK(0, 12, 16, 18, 20, 21, 22, 23);
    }
}
static Move just(int kind) { return (Move){kind, 0}; }
static Move wager(int me, float amount) {
    int most = most_bet(me);
    return g.seat[me].tell.now || !most ? just(SEE) : (Move){WAGER, MIN(MAX(chips(amount), 3), most)};
}
static float by_distance(const int *cards, int n) { int r = rank(cards, n); return !r ? -10 : r == ARRAY_RANK ? 25 : r / 2; }
static float by_strength(const int *cards, int n) { return STRENGTH[rank(cards, n)]; }
static float by_promise(const int *cards, int n) {
    int held = 0;
    EACH(i, n) if (cards[i] == 0 || cards[i] == 2 || cards[i] == 3) held |= 1 << cards[i];
    float hope = n <= 3 && __builtin_popcount(held) == 2 ? .42 : abs(total(cards, n)) <= 31 ? .26 : .15;
    return fmaxf(by_strength(cards, n), hope);
}
static inline Move one_ahead(int me, float (*worth)(const int *, int), int may_stand) {
    Seat *s = &g.seat[me];
    Move best = just(STAND);
    float most = may_stand ? worth(s->cards, s->n) : -99, p[KINDS];
    int cards[MOST_CARDS];
    count_unseen(me, p);
    for (int skip = -1; skip < s->n; skip++) {
        float mean = 0;
        memcpy(cards, s->cards, sizeof cards);
        EACH(k, KINDS) cards[skip < 0 ? s->n : skip] = VALUES[k], mean += p[k] * worth(cards, s->n + (skip < 0));
        if (mean > most) most = mean, best = (Move){skip < 0 ? DRAW : SWITCH, skip};
    }
    return best;
}

// Close to `regular`, whose count of recent bets is taken here from the tells.
static Move regular_bets(int me) {
    Seat *s = &g.seat[me];
    int due = to_see(me), wait = MAX(g.call_turn - g.turn, 0), pressure = 0, richest = 0;
    float staying = 1 / (1 + due / (4.f * g.ante)), rivals = 0, pot = pot_seen(me);
    RIVALS(r, me) {
        Seat *q = &g.seat[r];
        int behind = q->paid < s->paid + due && q->credits;
        rivals += behind ? staying : 1, pot += behind * staying * MIN(s->paid + due - q->paid, q->credits);
        pressure += q->tell.now + (q->tell.shaken ? 0 : q->tell.before), richest = MAX(richest, q->credits);
    }
    float power = (wait ? by_promise : by_strength)(s->cards, s->n), size = fminf((float)due / MAX(g.pot - due, 1), 1);
    float holds = powf(1 - g.shift, wait + 1), fair = 1 / (rivals + 1);
    float equity = holds * powf(power, rivals + .3 * MIN(pressure, 2) + 2 * size / (1 + wait)) + (1 - holds) * fair * (.75 + .4 * power);
    if (most_bet(me) && g.wagers < 2) {
        int value = (equity - fair) / (1 - fair) > (due ? .3 : .13) && chance() < .8;
        int big = value || (!due && wait <= 1 && chance() < .1 / rivals);
        if (big || (!due && power >= .655 && wait && chance() < .4)) {
            int amount = chips(fminf(g.pot * (big ? PICK(.5, .66, 1) : .2), fmaxf(s->credits * (big ? .03 : .01), 2 * g.ante)));
            return (Move){WAGER, MIN(MAX(amount, g.ante), most_bet(me))};
        }
    }
    if (due <= MIN(2 * g.ante, g.pot / 3) && wait && (pressure <= 1 || wait > 1)) return just(SEE);
    float risk = due + .15 * MIN(MIN(due, s->credits - due), richest) + (g.pot_penalty ? g.pot : g.ante) * (.12 + .3 * holds * !power);
    return just(equity * pot >= risk ? SEE : FOLD);
}

static Move simple(int me, const float *gene) {
    Seat *s = &g.seat[me];
    int d = rank(s->cards, s->n) / 2, due = to_see(me), wait = MAX(g.call_turn - g.turn, 0), weak = 1;
    if (!g.betting) return d < gene[STANDS_AT] ? one_ahead(me, by_strength, 0) : just(d >= gene[CALLS_AT] ? CALL : STAND);
    RIVALS(r, me) weak &= g.seat[r].tell.move != STAND || g.seat[r].tell.shaken;
    if (wait <= gene[WAITS]) {
        if (d >= gene[due ? RAISES_AT : BETS_AT]) return wager(me, gene[SIZE] * (g.pot + due));
        if ((weak || !gene[POUNCES]) && chance() < gene[due ? BLUFF_RAISES : BLUFFS] && most_bet(me) && !s->tell.now)
            return wager(me, gene[BLUFF_SIZE] * (g.pot + due));
    }
    float price = (float)due / (g.pot + due);
    return just((wait && price <= gene[SEES_EARLY]) || d >= gene[price > .35 ? SEES_BIG_AT : SEES_AT] ? SEE : FOLD);
}

static Move rival_draws(int me, int bot) {
    Seat *s = &g.seat[me];
    int t = total(s->cards, s->n), d = abs(t);
    Move m;
    switch (bot) {
    case THRESHOLD: return just(d < 15 || (d >= 24 && d <= 30) ? DRAW : d == 23 ? CALL : d > 30 || below(2) ? STAND : CALL);
    case STACK: return just(d >= 18 && d <= 23 ? CALL : d < 18 || (d >= 25 && d <= 29 && s->n < 4) ? DRAW : STAND);
    case STATION: return just(t < 14 ? DRAW : t <= 23 ? CALL : STAND);
    case RANDOM:
        d = below(s->n + 2 + (g.turn >= g.call_turn));
        return d < s->n ? (Move){SWITCH, d} : just((int[]){STAND, DRAW, CALL}[d - s->n]);
    case REGULAR:
        m = g.turn < g.call_turn ? one_ahead(me, by_promise, 1) : one_ahead(me, by_strength, 1);
        return m.kind == STAND && by_strength(s->cards, s->n) >= .64 - .08 * (g.turn - g.call_turn) ? just(CALL) : m;
    default: m = one_ahead(me, by_distance, 1); return m.kind == STAND ? just(CALL) : m;
    }
}

static Move rival_bets(int me, int bot) {
    Seat *s = &g.seat[me];
    int t = total(s->cards, s->n), d = abs(t), due = to_see(me);
    switch (bot) {
    case THRESHOLD:
        if ((d >= 18 && d <= 23) || (d >= 10 && d <= 17 && !below(3))) return wager(me, (1 + below(7)) * g.ante * (d == 23 ? 5 : 1));
        return just(d >= 26 ? FOLD : SEE);
    case STACK:
        if (d < 17 || d > 23 || (d < 23 && 100 * due > 60 * g.pot)) return just(FOLD);
        return d >= 18 ? wager(me, s->credits * (d == 23 ? 40 : 20) / 100) : just(SEE);
    case STATION: return t >= 15 && t <= 23 ? wager(me, 9) : just(SEE);
    case SHOVER: return wager(me, s->credits);
    case TRAPPER: return g.turn >= g.call_turn && d >= 21 && d <= 23 ? wager(me, s->credits) : just(due <= g.ante ? SEE : FOLD);
    case RANDOM: {
        Move raise = wager(me, 3 + 3 * below(4));
        return raise.kind == WAGER && !below(due ? 3 : 2) ? raise : just(below(2) ? SEE : FOLD);
    }
    case REGULAR: return regular_bets(me);
    default: return just(SEE);
    }
}
