// The moves worth weighing, each described by its traits: bots/master/choices.py again.
#pragma once
#include "caps.h"

static const float SIZES[] = {.1, .4, 1, 2, 5};
enum { WAGER_SIZES = LENGTH(SIZES) + 1, LOCK_PARTS = 6, MOST_CHOICES = MOST_CARDS + 4 };
enum {
    IS_FOLD, IS_SEE, IS_WAGER, IS_STAND = IS_WAGER + WAGER_SIZES, IS_CALL, IS_DRAW, IS_SWITCH, IS_PASS, IS_LOCK,
    DRAW_CHANGES, TOPS_SHOWN = DRAW_CHANGES + OUTLOOK_PARTS, LOCK_CHANGES, TRAITS = LOCK_CHANGES + LOCK_PARTS
};
enum { MOST_STALLING = 2, LOCKING_DISTANCE = 10 };

typedef struct {
    Move move;
    bool allowed;
    float traits[TRAITS];
} Choice;

typedef struct {
    int count;
    Choice list[MOST_CHOICES];
} Choices;

// Returns the traits, for more to be filled in.
static float *offer(Choices *choices, Move move, int kind, bool allowed) {
    Choice *choice = &choices->list[choices->count++];
    *choice = (Choice){.move = move, .allowed = allowed};
    choice->traits[kind] = 1;
    return choice->traits;
}

static void list_bets(Choices *choices, int me) {
    int pot = pot_after_seeing(me), least = max(rules.ante, to_see(me)), cap = wager_cap(me), last = 0;
    int most = min(min(most_bet(me), credits_behind(me)), max(100 * rules.ante, 10 * pot));
    if (to_see(me)) offer(choices, (Move){FOLD, 0}, IS_FOLD, true);
    offer(choices, (Move){SEE, 0}, IS_SEE, true);
    for (int size = 0; size < WAGER_SIZES; size++) {
        int amount = size < LENGTH(SIZES) ? min(max(in_chips(SIZES[size] * pot + .01f), least), most) : most;
        if (last < cap && cap < amount) amount = cap;
        if (amount <= last) continue;
        offer(choices, (Move){WAGER, amount}, IS_WAGER + size, amount <= cap);
        last = amount;
    }
}

static void describe_new_card(float *traits, int me, int skipped, const float *chances) {
    const Cards *cards = &table.seats[me].cards;
    Cards next = without(*cards, skipped);
    Outlook before = outlook(cards), after = expected_outlook(next, chances);
    for (int part = 0; part < OUTLOOK_PARTS; part++) traits[DRAW_CHANGES + part] = 4 * (after.parts[part] - before.parts[part]);
    int shown = best_on_show(me), held = rank(cards);
    next.count++;
    for (int kind = 0; shown && kind < VALUE_COUNT; kind++) {
        next.values[next.count - 1] = VALUES[kind];
        traits[TOPS_SHOWN] += 4 * chances[kind] * ((rank(&next) >= shown) - (held >= shown));
    }
}

static void list_draws(Choices *choices, int me) {
    const Cards *cards = &table.seats[me].cards;
    offer(choices, (Move){STAND, 0}, IS_STAND, table.turn < rules.call_turn + MOST_STALLING);
    if (!turns_to_wait()) offer(choices, (Move){CALL, 0}, IS_CALL, true);
    if (!can_draw(me)) return;
    float chances[VALUE_COUNT];
    next_card(me, chances);
    describe_new_card(offer(choices, (Move){DRAW, 0}, IS_DRAW, true), me, -1, chances);
    for (int place = cards->locked; place < cards->count; place++)
        describe_new_card(offer(choices, (Move){SWITCH, place}, IS_SWITCH, true), me, place, chances);
}

static void list_locks(Choices *choices, int me) {
    const Cards *cards = &table.seats[me].cards;
    Prospect before = after_shift(cards, rules.redeals);
    bool allowed = is_last_turn() || rank(cards) / 2 >= LOCKING_DISTANCE;
    offer(choices, (Move){PASS, 0}, IS_PASS, true);
    for (int place = cards->locked; place < cards->count; place++) {
        Cards locked = with_lock(*cards, place);
        Prospect after = after_shift(&locked, rules.redeals);
        float changes[LOCK_PARTS] = {
            4 * (after.strength - before.strength), 4 * (after.sabacc - before.sabacc), 4 * (after.bomb - before.bomb),
            4 * (after_mending(&locked) - after_mending(cards)), !loose_count(&locked), abs(cards->values[place]) / 15.f,
        };
        memcpy(offer(choices, (Move){LOCK, place}, IS_LOCK, allowed) + LOCK_CHANGES, changes, sizeof changes);
    }
}

static void list_choices(Choices *choices, int me) {
    choices->count = 0;
    if (table.phase == BETTING) list_bets(choices, me);
    else if (table.phase == DRAWING) list_draws(choices, me);
    else list_locks(choices, me);
}
