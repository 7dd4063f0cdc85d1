// What the network is told and may do: master/outlook.py, reading.py and choices.py again.
enum { INPUTS = 112, ALWAYS_1 = 57, OUTLOOK = 10, BETS = 8, TRAITS = BETS + 4 + OUTLOOK, MOST_CHOICES = MOST_CARDS + 4 };
static float STRENGTH[ARRAY_RANK + 1], TOTALS[1024], NEXT[1024], NEXT_BOMB[1024];
#define AT(table, t) table[(t) + 512]

static void prepare_odds(void) {
    static const float top[] = {.35, .39, .44, .5, .58, .66, .75, .84, .94};
    for (int r = 2; r < ARRAY_RANK; r++) STRENGTH[r] = r >= 30 ? top[r / 2 - 15] : .14 + r / 2 * .013;
    STRENGTH[ARRAY_RANK] = 1;
    for (int t = -23; t <= 23; t++) AT(TOTALS, t) = STRENGTH[2 * abs(t)];
    for (int t = -480; t < 480; t++) EACH(k, KINDS) {
        float s = AT(TOTALS, t + VALUES[k]), p = COPIES(VALUES[k]) / 76.f;
        AT(NEXT, t) += p * s, AT(NEXT_BOMB, t) += p * (s == 0);
    }
}
static inline float next_strength(const int *cards, int n, int skip, int kept) {
    int w = wanted(cards, n, skip);
    return AT(NEXT, kept) + (w == 99 ? 0 : COPIES(w) / 76.f * (1 - AT(TOTALS, 5)));
}
static inline void outlook(const int *cards, int n, float *o) {
    int t = total(cards, n), r = rank(cards, n);
    float shifted = 0, bomb = 0, mend = next_strength(cards, n, -1, t);
    EACH(i, n) {
        float s = next_strength(cards, n, i, t - cards[i]);
        shifted += s, bomb += AT(NEXT_BOMB, t - cards[i]), mend = MAX(mend, s);
    }
    o[0] = STRENGTH[r], o[1] = r >= 46, o[2] = r == ARRAY_RANK, o[3] = !r, o[4] = r >= 42, o[5] = r >= 36;
    o[6] = shifted / n, o[7] = bomb / n, o[8] = mend, o[9] = MAX(mend, o[0]);
}
static int count_unseen(int me, float *p) {
    int all = 0;
    EACH(k, KINDS) all += g.seat[me].unseen[VALUES[k] + 17];
    EACH(k, KINDS) p[k] = all ? (float)g.seat[me].unseen[VALUES[k] + 17] / all : COPIES(VALUES[k]) / 76.f;
    return all;
}
static inline float lg(float x) { return x ? logf(1 + MIN(x, 400)) / 3 : 0; }
static inline float clip(float x) { return MAX(-1.5f, MIN(x, 1.5f)); }
#define PUT(...) { float some[] = {__VA_ARGS__}; memcpy(x, some, sizeof some); x += sizeof some / sizeof(float); }

static float *put_tell(float *x, int me, int who) {
    Seat *s = &g.seat[who];
    Tell *t = &s->tell;
    float ante = g.ante, turn = g.turn;
    int got = g.seat[me].got[who], lost = g.seat[me].lost[who], gain = got - lost, stood = t->move == STAND;
    int shaken = stood && t->shaken, known = shaken && g.live == 2;
    PUT(stood && !shaken, shaken, t->move == DRAW, t->move == SWITCH, t->shaken, MIN(t->stands, 4) / 4.f,
        t->move == SWITCH ? t->shed / 15.f : 0, MIN(s->n, 6) / 3.f - 1, MIN(t->switches, 2) / 2.f,
        clip(t->wagers / turn), t->checks / turn, clip(t->sees / turn), lg(t->heat / ante), lg(t->last / ante),
        lg(4 * t->size), t->now > 0, t->now > 1, t->checked, t->before > 0, lg(t->seen / ante), !s->credits,
        known && gain > 2, known && gain >= -3 && gain <= 0, known && gain < -7, clip(got / 15.f), clip(lost / 15.f),
        MIN(t->wagers, 3) / 3.f);
    return x;
}
static int reach(int me) {
    int most = 0;
    RIVALS(r, me) most = MAX(most, g.seat[r].paid + g.seat[r].credits);
    return MAX(0, MIN(g.seat[me].credits, most - g.seat[me].paid) - to_see(me));
}
static int pot_seen(int me) {
    int level = g.seat[me].paid + to_see(me), pot = to_see(me);
    EACH(s, g.seats) pot += MIN(g.seat[s].paid, level);
    return pot;
}

// Fills the inputs, and returns the credits that the network counts as 1.
static float sense(int me, float *x) {
    Seat *s = &g.seat[me];
    int due = to_see(me), t = total(s->cards, s->n), r = rank(s->cards, s->n), chasing = 0;
    float o[OUTLOOK], p[KINDS], best = 0, outs = 0, ante = g.ante, pot = pot_seen(me), behind = reach(me);
    outlook(s->cards, s->n, o), count_unseen(me, p);
    for (int skip = -1; skip < s->n; skip++) {
        int kept = t - (skip < 0 ? 0 : s->cards[skip]), w = wanted(s->cards, s->n, skip);
        float mean = 0, hits = 0;
        EACH(k, KINDS) {
            int array = VALUES[k] == w;
            mean += p[k] * (array ? 1 : AT(TOTALS, kept + VALUES[k]));
            hits += p[k] * (array || abs(kept + VALUES[k]) == 23);
        }
        best = MAX(best, mean), outs = MAX(outs, hits), chasing |= w != 99;
    }
    PUT(2 * o[0] - 1, o[1], o[2], o[3], o[4], o[5], 6 * o[6] - 2, 3 * o[7] - 1, 6 * best - 2, 10 * outs, chasing,
        r >= 47, r >= 44, r >= 40, r >= 38, t < 0, clip(MAX(abs(t) - 23, 0) / 10.f));
    int rival = -1, threat = -1, settled = 0, keen = 0, later = 0, waiting = 0, all_in = 0, shaken = 0;
    RIVALS(i, me) {
        Seat *q = &g.seat[i];
        int firm = q->tell.move == STAND && !q->tell.shaken;
        int danger = 8 * (i == g.bettor) + 4 * (q->tell.heat > 0) + 2 * firm + (q->tell.move != STAND);
        if (danger > threat) threat = danger, rival = i;
        settled += firm, keen += q->tell.heat > 0, later += i > me, all_in += !q->credits;
        waiting += q->credits && q->paid < s->paid + due, shaken += q->tell.move == STAND && !firm;
    }
    int wait = MAX(g.call_turn - g.turn, 0), rivals = g.live - 1;
    float fine = MIN(g.pot_penalty ? pot : ante, s->credits - due);
    PUT(g.betting, due > 0, 2 * due / pot, lg(due / ante), lg(pot / ante), lg(behind / ante), lg(4 * behind / pot),
        !behind, due / (due + behind + 1), lg(g.sabacc_pot / ante), lg(4 * g.sabacc_pot / pot), fine / pot,
        g.pot_penalty, 3 * g.shift - 1, !g.shift, g.any_time && g.shift, (g.hand_size == 1), (g.hand_size == 3),
        g.limit ? 1 / (1 + g.limit / pot) : 0, !wait, wait == 1, wait == 2, MIN(wait, 8) / 4.f,
        MIN(MAX(g.turn - g.call_turn, 0), 4) / 3.f, g.turn == g.max_turns, g.turn == 1, powf(1 - g.shift, wait + 1),
        rivals == 1, 1.f / rivals, rivals / 4.f, g.seats > 2, !later, later / 4.f, rival > me, settled / 2.f,
        keen / 2.f, waiting / 4.f, all_in / 2.f, shaken / 2.f, MIN(g.wagers, 4) / 2.f, 1);
    put_tell(put_tell(x, me, rival), me, me);
    return pot + .1f * MIN(behind, 100 * ante + pot) + .2f * g.sabacc_pot;
}

typedef struct { Move move; int proper; float traits[TRAITS]; } Choice;
static Choice *offer(Choice *c, int kind, int amount, int trait, int proper) {
    *c = (Choice){{kind, amount}, proper};
    c->traits[trait] = 1;
    return c;
}

static int bet_choices(int me, Choice *c) {
    Seat *s = &g.seat[me];
    int n = 0, due = to_see(me), pot = pot_seen(me), r = rank(s->cards, s->n), last = 0;
    int most = MIN(MIN(most_bet(me), reach(me)), MAX(100 * g.ante, 10 * pot));
    float proper = r >= 44 && g.turn >= g.call_turn ? most : r >= 38 ? 2 * pot : MIN(pot, s->credits / 3.f - due);
    if (g.seats > 2) {
        int late = g.turn >= g.call_turn, opening = !g.wagers && (late || r >= 40), raising = g.wagers == 1 && late && r >= 42;
        float modest = late ? MAX(2 * g.ante, s->credits / (r >= 46 ? 16 : 32)) : g.ante;
        proper = MIN(proper, opening || raising ? modest : 0);
    }
    if (due) offer(c + n++, FOLD, 0, 0, 1);
    offer(c + n++, SEE, 0, 1, 1);
    EACH(i, 6) {
        int amount = i == 5 ? most : MIN(MAX(chips((float[]){0, .4f, 1, 2, 5}[i] * pot + .01f), g.ante), most);
        if (last < chips(proper) && chips(proper) < amount && g.seats > 2) amount = chips(proper);
        if (amount > last) offer(c + n++, WAGER, amount, 2 + i, amount <= proper && s->tell.now < 3), last = amount;
    }
    return n;
}

static int draw_choices(int me, Choice *c) {
    Seat *s = &g.seat[me];
    int n = 0, cards[MOST_CARDS];
    float now[OUTLOOK], o[OUTLOOK], p[KINDS];
    offer(c + n++, STAND, 0, BETS, g.turn < g.call_turn + 2);
    if (g.turn >= g.call_turn) offer(c + n++, CALL, 0, BETS + 1, 1);
    if (!can_draw(me)) return n;
    outlook(s->cards, s->n, now), count_unseen(me, p);
    for (int skip = -1; skip < s->n; skip++) {
        float *traits = offer(c + n++, skip < 0 ? DRAW : SWITCH, skip, BETS + 2 + (skip >= 0), 1)->traits + BETS + 4;
        memcpy(cards, s->cards, sizeof cards);
        EACH(k, KINDS) {
            cards[skip < 0 ? s->n : skip] = VALUES[k];
            outlook(cards, s->n + (skip < 0), o);
            EACH(j, OUTLOOK) traits[j] += 4 * p[k] * (o[j] - now[j]);
        }
    }
    return n;
}
