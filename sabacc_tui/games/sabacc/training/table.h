// The state of the one table, and the questions that can be asked of it. Seat 0 is on the dealer's left.
#pragma once
#include "cards.h"

enum { MOST_SEATS = 8, LOWEST_VALUE = -17, VALUE_SPAN = 33 };
typedef enum { NO_MOVE, STAND, DRAW, SWITCH, CALL, FOLD, SEE, WAGER, PASS, LOCK } MoveKind;
typedef enum { BETTING, DRAWING, LOCKING } Phase;

// SEE is a check when nothing is owed. `amount` is the credits of a wager, or the place of a card to switch or lock.
typedef struct {
    MoveKind kind;
    int amount;
} Move;

// As Tell in bots/master/reading.py.
typedef struct {
    MoveKind move;
    int discarded, stands, switches, wagers, checks, sees, now, before, biggest, most, last, seen;
    bool shifted, checked;
    float size;
} Tell;

typedef struct {
    bool in;
    int credits, paid;
    Cards cards;
    Tell tell;
    // By value: the cards that this seat can't place, and those that shifts have taken from it.
    int8_t unseen[VALUE_SPAN], passed[VALUE_SPAN];
    // By seat: the values that this seat knows it to have got and lost by shifts, since its last draw-phase move.
    int got[MOST_SEATS], lost[MOST_SEATS];
} Seat;

// Ties always split: sudden demise comes to nearly the same on average.
typedef struct {
    int ante, hand_size, call_turn, max_turns, bet_limit;
    bool pot_penalty, any_time, field, redeals, call_penalty;
    float shift_chance;
} Rules;

typedef struct {
    int seat_count, seats_in, turn, hand_pot, sabacc_pot;
    Phase phase;
    // Who made this turn's last wager and who has called, or -1, and how many wagers this turn has had.
    int bettor, caller, wagers;
    // The seat that went over the table's cap, while it stays in, or -1.
    int big_bettor;
    int deck_size, discard_count;
    int8_t deck[DECK_SIZE], discards[DECK_SIZE];
    Seat seats[MOST_SEATS];
} Table;

static Rules rules;
static Table table;

static inline bool is_rival(int seat, int me) { return seat != me && table.seats[seat].in; }
static inline bool is_settled(const Tell *tell) { return tell->move == STAND && !tell->shifted; }
static inline bool is_unsettled(const Tell *tell) { return tell->move == STAND && tell->shifted; }
static inline int turns_to_wait(void) { return max(rules.call_turn - table.turn, 0); }
static inline bool is_last_turn(void) { return table.caller >= 0 || table.turn == rules.max_turns; }
static inline int penalty(int hand_pot) { return rules.pot_penalty ? hand_pot : rules.ante; }

static int owed(int me) {
    int most = 0;
    for (int seat = 0; seat < table.seat_count; seat++) most = max(most, table.seats[seat].paid);
    return most - table.seats[me].paid;
}

static int to_see(int me) { return min(owed(me), table.seats[me].credits); }

static bool rivals_can_bet(int me) {
    for (int seat = 0; seat < table.seat_count; seat++)
        if (is_rival(seat, me) && table.seats[seat].credits) return true;
    return false;
}

static int most_bet(int me) {
    if (!rivals_can_bet(me)) return 0;
    int spare = table.seats[me].credits - to_see(me);
    return rules.bet_limit ? min(spare, rules.bet_limit) : spare;
}

static bool can_draw(int me) { return table.deck_size + table.discard_count && table.seats[me].cards.count < MOST_CARDS - 1; }

// What seeing plays for.
static int pot_after_seeing(int me) {
    int pot = to_see(me), level = table.seats[me].paid + pot;
    for (int seat = 0; seat < table.seat_count; seat++) pot += min(table.seats[seat].paid, level);
    return pot;
}

// What can be bet and matched after seeing.
static int credits_behind(int me) {
    int deepest = 0;
    for (int seat = 0; seat < table.seat_count; seat++)
        if (is_rival(seat, me)) deepest = max(deepest, table.seats[seat].paid + table.seats[seat].credits);
    return max(0, min(table.seats[me].credits, deepest - table.seats[me].paid) - to_see(me));
}

// The best rank that a rival has locked whole, or 0.
static int best_on_show(int me) {
    int best = 0;
    for (int seat = 0; seat < table.seat_count; seat++)
        if (is_rival(seat, me) && !loose_count(&table.seats[seat].cards)) best = max(best, rank(&table.seats[seat].cards));
    return best;
}

// Fills in the chance of each of VALUES, for all that this seat knows.
static void next_card(int me, float *chances) {
    const int8_t *unseen = table.seats[me].unseen;
    int all = 0;
    for (int slot = 0; slot < VALUE_SPAN; slot++) all += unseen[slot];
    for (int kind = 0; kind < VALUE_COUNT; kind++)
        chances[kind] = all ? (float)unseen[VALUES[kind] - LOWEST_VALUE] / all : (float)copies(VALUES[kind]) / DECK_SIZE;
}
