// A hand of cards by values alone: games/sabacc/hand.py again, a few hundred times as fast.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define EACH(i, n) for (int i = 0; i < (n); i++)
#define RIVALS(r, me) EACH(r, g.seats) if (r != (me) && g.seat[r].in)
enum { KINDS = 23, MOST_CARDS = 20, ARRAY_RANK = 48 };
enum { NONE, STAND, DRAW, SWITCH, CALL, FOLD, SEE, WAGER };
static const int VALUES[KINDS] = {-17, -15, -14, -13, -11, -8, -2, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#define COPIES(v) ((v) > 0 ? 4 : 2)

// `amount` is the credits of a wager, or the place of the card to switch.
typedef struct { int kind, amount; } Move;
// As Tell in master/reading.py.
typedef struct {
    int move, shed, stands, shaken, switches, wagers, checks, sees, now, checked, before, heat, last, seen;
    float size;
} Tell;
typedef struct {
    int in, credits, paid, n, cards[MOST_CARDS], unseen[33], passed[33], got[8], lost[8];
    Tell tell;
} Seat;
static struct {
    int seats, live, ante, hand_size, pot_penalty, any_time, call_turn, max_turns, limit;
    int turn, betting, pot, sabacc_pot, bettor, wagers, deck[76], left, discards[76], discarded;
    float shift;
    Seat seat[8];
} g;

// With `train trace`, every step is printed for a test to replay.
static int tracing;
#define TRACE_STEP(...) (tracing && printf(__VA_ARGS__))

static uint64_t luck = 1;
static inline uint32_t bits(void) {
    uint64_t z = luck += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    return (z ^ z >> 27) * 0x94d049bb133111eb >> 32;
}
static inline int below(int n) { return (uint64_t)bits() * n >> 32; }
static inline float chance(void) { return (bits() >> 8) / 16777216.f; }
#define PICK(...) ((float[]){__VA_ARGS__})[below(sizeof((float[]){__VA_ARGS__}) / sizeof(float))]

static inline int total(const int *cards, int n) { int t = 0; EACH(i, n) t += cards[i]; return t; }
// The value that makes an Array of the cards without the one at `skip`, or 99.
static inline int wanted(const int *cards, int n, int skip) {
    if (n - (skip >= 0) != 2) return 99;
    int a = cards[skip == 0], b = cards[skip < 0 || skip == 2 ? 1 : 2];
    return a != b && (a == 0 || a == 2 || a == 3) && (b == 0 || b == 2 || b == 3) ? 5 - a - b : 99;
}
static inline int is_array(const int *cards, int n) { return n == 3 && wanted(cards, 3, 2) == cards[2]; }
// 0 for a bomb-out, else twice the distance and 1 for a plus.
static inline int rank(const int *cards, int n) {
    int t = total(cards, n);
    return is_array(cards, n) ? ARRAY_RANK : !t || abs(t) > 23 ? 0 : 2 * abs(t) + (t > 0);
}
static inline int chips(float credits) { return (int)credits / 3 * 3; }
static int owed(int me) { int most = 0; EACH(s, g.seats) most = MAX(most, g.seat[s].paid); return most - g.seat[me].paid; }
static int to_see(int me) { return MIN(owed(me), g.seat[me].credits); }
static int rivals_can_bet(int me) { RIVALS(r, me) if (g.seat[r].credits) return 1; return 0; }
static int most_bet(int me) {
    int spare = g.seat[me].credits - to_see(me);
    return !rivals_can_bet(me) ? 0 : g.limit ? MIN(spare, g.limit) : spare;
}
static int can_draw(int me) { return g.left + g.discarded && g.seat[me].n < MOST_CARDS - 1; }
static int pay(Seat *s, int amount) {
    amount = MIN(amount, s->credits);
    s->credits -= amount, s->paid += amount, g.pot += amount;
    return amount;
}
static void notice(Seat *s, int v) {
    if (s->passed[v + 17]) s->passed[v + 17]--;
    else if (s->unseen[v + 17]) s->unseen[v + 17]--;
}
static int deal(Seat *s) {
    if (!g.left) {
        memcpy(g.deck, g.discards, sizeof g.deck), g.left = g.discarded, g.discarded = 0;
        EACH(r, g.seats) {
            memset(g.seat[r].unseen, 0, sizeof s->unseen);
            EACH(i, g.left) g.seat[r].unseen[g.deck[i] + 17]++;
        }
    }
    int i = below(g.left), v = g.deck[i];
    g.deck[i] = g.deck[--g.left];
    if (s->unseen[v + 17]) s->unseen[v + 17]--;
    TRACE_STEP("deal%d %d\n", (int)(s - g.seat) + 1, v);
    return v;
}
static void roll(float odds) {
    if (g.live < 2) return;
    int shift = chance() < odds;
    TRACE_STEP("roll %d\n", shift);
    if (!shift) return;
    int who[8], place[8], lost[8], n = 0;
    EACH(s, g.seats) if (g.seat[s].in) who[n] = s, place[n] = below(g.seat[s].n), lost[n] = g.seat[s].cards[place[n]], n++;
    EACH(i, n) {
        int next = (i + 1) % n, me = who[i], got = lost[next];
        Seat *s = &g.seat[me];
        s->cards[place[i]] = got, notice(s, got), s->passed[lost[i] + 17]++;
        TRACE_STEP("shift%d %d\n", me + 1, lost[i]);
        s->tell.shaken = 1, s->tell.heat = 0;
        s->got[me] += got, s->lost[me] += lost[i];
        s->lost[who[next]] += got, s->got[who[(i + n - 1) % n]] += lost[i];
    }
}

static Move decide(int me);

static void betting(void) {
    g.betting = 1, g.bettor = -1, g.wagers = 0;
    EACH(s, g.seats) { Tell *t = &g.seat[s].tell; t->before = t->now, t->now = t->checked = 0; }
    for (int me = 0, left = g.seats; left-- && g.live > 1; me = (me + 1) % g.seats) {
        Seat *s = &g.seat[me];
        Tell *t = &s->tell;
        int due = owed(me);
        if (!s->in || !s->credits || !(due || rivals_can_bet(me))) continue;
        Move m = decide(me);
        if (m.kind == WAGER) {
            t->size = (float)m.amount / (g.pot + due), t->last = m.amount, t->heat = MAX(t->heat, m.amount);
            t->wagers++, t->now++, g.wagers++, g.bettor = me, left = g.seats - 1;
            pay(s, due + m.amount);
        } else if (!due) t->checks++, t->checked = 1;
        else if (m.kind == FOLD) s->in = 0, g.live--;
        else { int paid = pay(s, due); t->sees++, t->seen = MAX(t->seen, paid); }
        if (g.any_time) roll(g.shift / (2 * g.live));
    }
    int top = 0, second = 0;
    EACH(s, g.seats) if (g.seat[s].paid > g.seat[top].paid) top = s;
    EACH(s, g.seats) if (s != top) second = MAX(second, g.seat[s].paid);
    pay(&g.seat[top], second - g.seat[top].paid);
}

// Whether a seat called.
static int drawing(void) {
    g.betting = 0;
    EACH(me, g.seats) if (g.seat[me].in) {
        Seat *s = &g.seat[me];
        Tell *t = &s->tell;
        Move m = decide(me);
        if (m.kind == CALL ? g.turn < g.call_turn : !can_draw(me)) m.kind = STAND;
        if (m.kind == DRAW) { int v = deal(s); s->cards[s->n++] = v; }
        if (m.kind == SWITCH) {
            t->shed = s->cards[m.amount], t->switches++;
            RIVALS(r, me) notice(&g.seat[r], t->shed);
            s->cards[m.amount] = deal(s), g.discards[g.discarded++] = t->shed;
        }
        if (m.kind == STAND) t->stands = t->shaken ? 1 : t->stands + 1;
        else t->stands = t->heat = 0;
        t->move = m.kind, t->shaken = 0;
        EACH(r, g.seats) g.seat[r].got[me] = g.seat[r].lost[me] = 0;
        if (g.any_time) roll(g.shift / (2 * g.live));
        if (m.kind == CALL) return 1;
    }
    return 0;
}

static void award(int amount, const int *ranks, int level, int least) {
    int best = 0, winners = 0;
    EACH(s, g.seats) if (g.seat[s].paid >= level) best = MAX(best, ranks[s]);
    if (best < least) { g.sabacc_pot += amount; return; }
    EACH(s, g.seats) winners += g.seat[s].paid >= level && ranks[s] == best;
    EACH(s, g.seats) if (g.seat[s].paid >= level && ranks[s] == best) g.seat[s].credits += amount / winners;
}

static void showdown(void) {
    int ranks[8];
    EACH(i, g.seats) {
        Seat *s = &g.seat[i];
        ranks[i] = s->in ? rank(s->cards, s->n) : 0;
        int fine = s->in && !ranks[i] ? MIN(s->credits, g.pot_penalty ? g.pot : g.ante) : 0;
        s->credits -= fine, g.sabacc_pot += fine;
    }
    for (int under = 0;;) {
        int level = INT32_MAX, amount = 0;
        EACH(s, g.seats) if (g.seat[s].in && g.seat[s].paid > under) level = MIN(level, g.seat[s].paid);
        if (level == INT32_MAX) break;
        EACH(s, g.seats) amount += MIN(g.seat[s].paid, level) - MIN(g.seat[s].paid, under);
        award(amount, ranks, level, 1), under = level;
    }
    int prize = g.sabacc_pot;
    g.sabacc_pot = 0, award(prize, ranks, 0, 46);
}

// Each seat's credits at the end, averaged over several falls of the last shift, which is luck that teaches nothing.
static float ending[8];
static void finish(void) {
    enum { FALLS = 6 };
    __typeof__(g) before = g;
    float odds = g.any_time ? 0 : g.shift;
    for (int fall = 0; fall < FALLS && odds; fall++) {
        roll(1), showdown();
        EACH(s, g.seats) ending[s] += odds / FALLS * g.seat[s].credits;
        g = before;
    }
    showdown();
    EACH(s, g.seats) ending[s] += (1 - odds) * g.seat[s].credits;
}

// The rules, the Sabacc pot and each seat's credits are set by the caller. Seat 0 is on the dealer's left.
static void play_hand(void) {
    memset(ending, 0, sizeof ending);
    g.left = g.discarded = g.pot = 0, g.live = g.seats;
    EACH(k, KINDS) EACH(copy, COPIES(VALUES[k])) g.deck[g.left++] = VALUES[k];
    EACH(i, g.seats) {
        Seat *s = &g.seat[i];
        *s = (Seat){.in = 1, .credits = s->credits, .n = g.hand_size};
        EACH(k, KINDS) s->unseen[VALUES[k] + 17] = COPIES(VALUES[k]);
        pay(s, g.ante);
        EACH(c, s->n) s->cards[c] = deal(s);
    }
    for (g.turn = 1;; g.turn++) {
        betting();
        if (g.live == 1) { EACH(s, g.seats) ending[s] = g.seat[s].credits + g.seat[s].in * g.pot; return; }
        if (drawing() || g.turn == g.max_turns) { finish(); return; }
        if (!g.any_time) roll(g.shift);
    }
}
