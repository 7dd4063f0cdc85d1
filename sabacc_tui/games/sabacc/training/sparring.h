// The tables that a master is trained at: their sizes, rules, stacks and rivals.
#pragma once
#include "players.h"
#include "search.h"

enum { USUAL_ANTE = 3, USUAL_STACK = 300 };

enum { SIZE_COUNT = 3 };
static const int SEARCHED_SEATS[SIZE_COUNT] = {2, 3, 5};
static Searches searches_by_size[SIZE_COUNT];
// Set once it can play, to care less for winning from weak rivals and more for losing to none.
static bool hardening;

static Searches *searches_for(int seats) { return &searches_by_size[seats == 2 ? 0 : seats == 3 ? 1 : 2]; }

// Leaves the Sabacc pot as it is.
static void set_usual_table(int seats) {
    rules = (Rules){.ante = USUAL_ANTE, .hand_size = 2, .call_turn = 5, .max_turns = 12, .shift_chance = 1 / 3.f};
    table.seat_count = seats;
    explorer = bold_seat = -1;
    for (int seat = 0; seat < seats; seat++) table.seats[seat].credits = USUAL_STACK;
}

static float antes_won(int seat) { return (mean_ending[seat] - USUAL_STACK) / USUAL_ANTE; }

static void vary_stakes(void) {
    if (one_in(5)) rules.bet_limit = ONE_OF(3, 6, 15, 15, 30, 60);
    if (one_in(3)) rules.ante = ONE_OF(6, 9, 15, 30);
    if (one_in(3)) table.sabacc_pot = rules.ante * ONE_OF(2, 5, 10, 20, 50, 150);
    if (one_in(3)) return;
    float deepest = ONE_OF(300, 300, 600, 600, 900, 3000);
    for (int seat = 0; seat < table.seat_count; seat++) table.seats[seat].credits = 3 + in_chips(deepest * random_fraction());
}

static void vary_turns(void) {
    rules.call_turn = ONE_OF(1, 1, 2, 3, 3, 4, 7, 10);
    rules.max_turns = rules.call_turn + ONE_OF(0, 1, 3, 7, 11);
}

static void vary_rules(void) {
    rules.hand_size = ONE_OF(1, 2, 2, 3);
    rules.pot_penalty = one_in(4);
    rules.any_time = one_in(4);
    rules.field = one_in(4);
    rules.redeals = one_in(6);
    rules.call_penalty = one_in(6);
    if (one_in(2)) rules.shift_chance = ONE_OF(0, 0, 0, .1, 1 / 6., .5, .75, 1);
    if (one_in(3)) vary_turns();
}

static void set_cloud_city(void) {
    rules.field = rules.redeals = rules.call_penalty = true;
    rules.shift_chance = 1 / 6.f;
    table.sabacc_pot += rules.ante * table.seat_count;
}

// Returns whether the rules and the stacks are the usual ones.
static bool set_random_table(void) {
    set_usual_table(ONE_OF(2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 5, 5, 5, 5, 5, 5, 5, 6 + random_below(3)));
    table.sabacc_pot = USUAL_ANTE * ONE_OF(0, 0, 0, 1, 1, 2, 3, 6);
    float pick = random_fraction();
    if (pick < .6) return true;
    if (pick < .8) {
        if (one_in(2)) set_usual_table(2);
        set_cloud_city();
        if (one_in(5)) vary_turns();
    } else if (pick < .93) vary_rules();
    if (pick >= .76) vary_stakes();
    return false;
}

static Bot random_rival(void) {
    // The coach prices moves against sound players, as a blunder that fools a poor one is still a blunder.
    // A few others show it the huge bets that those never make.
    if (task == LEARNING_WORTH) return one_in(6) ? ONE_OF(SIMPLE, TRAPPER) : ONE_OF(MASTER, MASTER, REGULAR);
    // The baselines never lock, so they have little to teach about the field.
    // A lockless master teaches that a seat which locks nothing may still be strong.
    if (rules.field && !one_in(10)) return ONE_OF(MASTER, MASTER, LOCKLESS, LOCKLESS, LOCKLESS, LOCKLESS, REGULAR, SIMPLE);
    if (hardening && table.seat_count > 2 && !one_in(3)) return SIMPLE;
    if (table.seat_count > 2 && !one_in(10)) return ONE_OF(REGULAR, SIMPLE, SIMPLE, SIMPLE);
    if (random_fraction() < .6) return ONE_OF(MASTER, MASTER, SIMPLE, SIMPLE, SIMPLE);
    return ONE_OF(THRESHOLD, STACK, STACK, STACK, STACK, STACK, STACK, STACK, STATION, SWITCHER, SHOVER, SHOVER, SHOVER,
                  SHOVER, TRAPPER, RANDOM, RANDOM, REGULAR, REGULAR, REGULAR);
}

// An ante more won makes a search 12 times as likely, or 150 in hardening, so that the master works on what it does worst.
// Met evenly, the many bluffers that lose to it would teach it to pay off the few honest bettors that win.
static Search *random_search(void) {
    Search *chosen = NULL;
    float sum = 0;
    Searches *searches = searches_for(table.seat_count);
    for (Search *search = searches->list; search < searches->list + searches->count; search++) {
        float weight = expf((hardening ? 5 : 2.5f) * clamp(hope(search->surest, 1), 10));
        sum += weight;
        if (random_fraction() * sum <= weight) chosen = search;
    }
    return chosen;
}

// All of a table's searches forget together, so that one which has been left aside comes to be tried again.
static void note_surest(const Search *played, float won) {
    Searches *searches = searches_for(table.seat_count);
    for (Search *search = searches->list; search < searches->list + searches->count; search++)
        add_result(&search->surest, won, search == played, memory(searches));
}

// Plays one hand at a random table.
static void spar(void) {
    bool usual = set_random_table(), mixed = one_in(task == LEARNING_WORTH ? 2 : 6);
    int learner = random_below(table.seat_count), intruder = (learner + 1) % table.seat_count;
    bool bold = task == LEARNING_PLAY && one_in(8);
    if (bold) bold_seat = intruder;
    Bot rival = bold ? MASTER : random_rival();
    for (int seat = 0; seat < table.seat_count; seat++) {
        bots[seat] = seat == learner ? MASTER : mixed ? random_rival() : rival;
        if (bots[seat] == SIMPLE) policies[seat] = one_in(4 * table.seat_count) ? random_simple() : propose(random_search(), false);
    }
    // A search scores its policy alone among masters.
    Search *search = !mixed && rival == SIMPLE ? random_search() : NULL;
    bool exploring = one_in(2) && search && search->family.held != HOLDS_ALL;
    if (search) {
        for (int seat = 0; seat < table.seat_count; seat++) bots[seat] = seat == intruder ? SIMPLE : MASTER;
        policies[intruder] = propose(search, exploring);
    }
    if (task == LEARNING_WORTH && !one_in(3)) explorer = learner;
    play_hand();
    if (!search || !usual) return;
    if (exploring) note_result(search, &policies[intruder], antes_won(intruder), memory(searches_for(table.seat_count)));
    else note_surest(search, antes_won(intruder));
}
