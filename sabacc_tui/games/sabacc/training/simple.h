// The family of simple policies in benchmarks/exploits.py, which says what each setting means, and their evolution.
#pragma once
#include "rivals.h"

enum {
    STANDS_AT, CALLS_AT, WAITS, BETS_AT, SIZE, RAISES_AT, BLUFFS, BLUFF_SIZE, BLUFF_RAISES, POUNCES,
    SEES_AT, SEES_BIG_AT, SEES_EARLY, BIG_PRICE, BIG_ANTES, RAISES_BIG, SETTINGS
};

typedef struct {
    float settings[SETTINGS];
    // The antes that it has lately won from masters, and in how many hands.
    float won, hands;
} Simple;

enum { POOL_SIZE = 32, POOL_COUNT = 3 };
static const int POOL_SEATS[POOL_COUNT] = {2, 3, 5};
// One pool for each of those sizes of table, with the best first.
static Simple pools[POOL_COUNT][POOL_SIZE];

static Simple *pool_for(int seats) { return pools[seats == 2 ? 0 : seats == 3 ? 1 : 2]; }

static float random_setting(int setting) {
    switch (setting) {
    case STANDS_AT: return ONE_OF(15, 17, 18, 19, 20, 21);
    case CALLS_AT: return ONE_OF(0, 18, 20, 22, 23);
    case WAITS: return ONE_OF(0, 0, 1, 2, 50);
    case BETS_AT: return ONE_OF(15, 18, 20, 21, 22, 23);
    case RAISES_AT: return ONE_OF(18, 20, 22, 23, 25);
    case SIZE:
    case BLUFF_SIZE: return ONE_OF(.3, .6, 1, 2, 5, 100);
    case BLUFFS:
    case BLUFF_RAISES: return ONE_OF(0, 0, 0, .1, .3, 1);
    case POUNCES:
    case RAISES_BIG: return ONE_OF(0, 1);
    case SEES_EARLY: return ONE_OF(0, .2, .3, .4, .5);
    case BIG_PRICE: return ONE_OF(.12, .18, .26, .35, .45);
    case BIG_ANTES: return ONE_OF(2, 4, 8, 100);
    default: return ONE_OF(0, 12, 16, 18, 20, 21, 22, 23);
    }
}

static Simple random_simple(void) {
    Simple policy = {0};
    for (int setting = 0; setting < SETTINGS; setting++) policy.settings[setting] = random_setting(setting);
    return policy;
}

static Move simple_bets(int me, const float *settings, int distance) {
    int due = to_see(me), wait = turns_to_wait(), pot = table.hand_pot + due;
    float price = (float)due / pot;
    bool big = price > settings[BIG_PRICE] || due >= settings[BIG_ANTES] * rules.ante, any_settled = false;
    for (int seat = 0; seat < table.seat_count; seat++)
        any_settled |= is_rival(seat, me) && is_settled(&table.seats[seat].tell);
    if (wait <= settings[WAITS]) {
        bool wary = big && !settings[RAISES_BIG], may_bluff = !wary && !(settings[POUNCES] && any_settled);
        if (distance >= (wary ? 23 : settings[due ? RAISES_AT : BETS_AT])) return wager_once(me, settings[SIZE] * pot);
        if (may_bluff && most_bet(me) && !table.seats[me].tell.now && random_fraction() < settings[due ? BLUFF_RAISES : BLUFFS])
            return wager_once(me, settings[BLUFF_SIZE] * pot);
    }
    bool cheap = wait && price <= settings[SEES_EARLY];
    return plain(cheap || distance >= settings[big ? SEES_BIG_AT : SEES_AT] ? SEE : FOLD);
}

static Move simple_moves(int me, const Simple *policy) {
    int distance = rank(&table.seats[me].cards) / 2;
    if (table.phase == LOCKING) return regular_locks(me);
    if (table.phase == BETTING) return simple_bets(me, policy->settings, distance);
    if (distance < policy->settings[STANDS_AT]) return best_draw(me, by_strength, false, 0);
    return plain(distance >= policy->settings[CALLS_AT] ? CALL : STAND);
}

// Antes a hand, pulled down while there are few hands to go by.
static float cautious_winnings(const Simple *policy) { return (policy->won - 600) / (policy->hands + 100); }

static int by_winnings(const void *one, const void *other) {
    float lead = cautious_winnings(other) - cautious_winnings(one);
    return (lead > 0) - (lead < 0);
}

// The quarter that win least give way to variants of those that win most, and to one newcomer.
static void evolve(Simple *pool) {
    qsort(pool, POOL_SIZE, sizeof *pool, by_winnings);
    for (int place = 0; place < POOL_SIZE; place++) {
        Simple *policy = &pool[place];
        policy->won *= .9;
        policy->hands *= .9;
        if (place < POOL_SIZE * 3 / 4) continue;
        const Simple *parent = &pool[random_below(POOL_SIZE / 2)];
        *policy = random_simple();
        if (place == POOL_SIZE - 1) continue;
        for (int setting = 0; setting < SETTINGS; setting++)
            if (!one_in(5)) policy->settings[setting] = parent->settings[setting];
    }
}

static void start_pool(Simple *pool) {
    // Where evolution starts, besides random policies: a rock, a bully, one that reads sizes, and two that catch bluffs.
    static const Simple starts[] = {
        {.settings = {18, 18, 1, 23, 5, 23, 0, .3, 0, 0, 22, 22, 0, .35, 100, 1}},
        {.settings = {19, 0, 50, 20, 1, 22, 1, 1, .3, 0, 20, 22, .3, .35, 100, 1}},
        {.settings = {19, 18, 2, 21, 1, 22, .1, 1, .3, 0, 18, 23, .3, .26, 4, 0}},
        {.settings = {15, 0, 50, 22, 1, 18, 0, 5, 0, 1, 16, 0, .3, .18, 2, 0}},
        {.settings = {19, 18, 2, 22, .3, 23, 0, .3, 1, 1, 21, 16, .2, .18, 4, 0}},
    };
    for (int place = 0; place < POOL_SIZE; place++) pool[place] = place < LENGTH(starts) ? starts[place] : random_simple();
}
