// The family of simple policies in benchmarks/exploits.py, which says what each setting means.
#pragma once
#include "rivals.h"

enum {
    STANDS_AT, CALLS_AT, WAITS, BETS_AT, SIZE, RAISES_AT, BLUFFS, BLUFF_SIZE, BLUFF_RAISES, POUNCES,
    SEES_AT, SEES_BIG_AT, SEES_EARLY, BIG_PRICE, BIG_ANTES, RAISES_BIG, RERAISES_AT, BLUFF_RERAISES,
    BUILDS_UNDER, SETTINGS
};
enum { MOST_SIMPLE_WAGERS = 4 };

typedef struct {
    float settings[SETTINGS];
} Simple;

static Move simple_bets(int me, const float *settings, int distance) {
    int due = to_see(me), wait = turns_to_wait(), pot = table.hand_pot + due;
    float price = (float)due / pot;
    bool big = price > settings[BIG_PRICE] || due >= settings[BIG_ANTES] * rules.ante, any_settled = false;
    for (int seat = 0; seat < table.seat_count; seat++)
        any_settled |= is_rival(seat, me) && is_settled(&table.seats[seat].tell);
    int made = table.seats[me].tell.now, most = made < MOST_SIMPLE_WAGERS ? most_bet(me) : 0;
    if (wait > settings[WAITS] && most && due < settings[BUILDS_UNDER] * rules.ante) return (Move){WAGER, 3};
    if (wait <= settings[WAITS]) {
        bool wary = big && !settings[RAISES_BIG], may_bluff = !wary && !(settings[POUNCES] && any_settled);
        bool value = distance >= (wary ? 23 : settings[due ? RAISES_AT : BETS_AT]);
        float bluffs = may_bluff ? settings[made ? BLUFF_RERAISES : due ? BLUFF_RAISES : BLUFFS] : 0;
        bool wagers = value ? !made || distance >= settings[RERAISES_AT] : random_fraction() < bluffs;
        if (wagers && most) return (Move){WAGER, min(max(in_chips(settings[value ? SIZE : BLUFF_SIZE] * pot), 3), most)};
        if (value) return plain(SEE);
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
