// The most that a master lets itself wager: bots/master/caps.py again. It never looks at the cards.
#pragma once
#include "table.h"

enum { MOST_OWN_WAGERS = 3, MOST_TABLE_WAGERS = 2, MOST_WITH_ANSWERS = 4, ANSWER_TIMES = 2 };
enum { EARLY_POTS = 2, LATE_POTS = 5, EARLY_ANTES = 2, LAST_EARLY_ANTES = 6, STACK_PARTS = 8 };

// The seat of a master that has no cap at all, or -1. It teaches the others to meet big bets, as it mixes bluffs in well.
static int bold_seat = -1;

static int table_cap(int me) {
    const Seat *seat = &table.seats[me];
    if (table.wagers >= MOST_TABLE_WAGERS) return 0;
    int due = to_see(me);
    if (!turns_to_wait()) return max(max(2 * rules.ante, due), in_chips(seat->credits / STACK_PARTS));
    int antes = turns_to_wait() == 1 && !rules.field ? LAST_EARLY_ANTES : EARLY_ANTES;
    return max(antes * rules.ante - seat->paid - due, due > rules.ante ? due : 0);
}

static bool is_heads_up(void) { return table.seat_count == 2 && !rules.field; }

static int wager_cap(int me) {
    if (me == bold_seat) return INT32_MAX;
    int pots = turns_to_wait() ? EARLY_POTS : LATE_POTS;
    if (is_heads_up()) return table.seats[me].tell.now < MOST_OWN_WAGERS ? in_chips(pots * pot_after_seeing(me)) : 0;
    if (table.wagers >= MOST_WITH_ANSWERS) return 0;
    bool may_open = table.bettor < 0 && turns_to_wait() <= 1;
    bool may_answer = table.big_bettor >= 0 && (may_open || table.bettor == table.big_bettor);
    return max(table_cap(me), may_answer ? ANSWER_TIMES * table.seats[table.big_bettor].tell.most : 0);
}
