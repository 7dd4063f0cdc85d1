// One hand from the deal to the showdown: rules/hand.py again, a few hundred times as fast.
#pragma once
#include "caps.h"

// In players.h.
static Move decide(int me);

// With `train trace`, all luck is printed for a test to replay.
static bool tracing;
// Each seat's credits at the end, averaged over several falls of the last shift, which is luck that teaches nothing.
static float mean_ending[MOST_SEATS];

static int pay(Seat *seat, int amount) {
    amount = min(amount, seat->credits);
    seat->credits -= amount;
    seat->paid += amount;
    table.hand_pot += amount;
    return amount;
}

// The seat sees a card that a rival held.
static void notice(Seat *seat, int value) {
    int slot = value - LOWEST_VALUE;
    if (seat->passed[slot]) seat->passed[slot]--;
    else if (seat->unseen[slot]) seat->unseen[slot]--;
}

static void show_to_rivals(int me, int value) {
    for (int seat = 0; seat < table.seat_count; seat++)
        if (is_rival(seat, me)) notice(&table.seats[seat], value);
}

// Nobody can place any card now but those that lie face up.
static void forget_cards(void) {
    int8_t unseen[VALUE_SPAN] = {0};
    for (int kind = 0; kind < VALUE_COUNT; kind++) unseen[VALUES[kind] - LOWEST_VALUE] = copies(VALUES[kind]);
    for (int place = 0; place < table.discard_count; place++) unseen[table.discards[place] - LOWEST_VALUE]--;
    for (int seat = 0; seat < table.seat_count; seat++) {
        const Cards *cards = &table.seats[seat].cards;
        for (int place = 0; place < cards->locked; place++) unseen[cards->values[place] - LOWEST_VALUE]--;
    }
    for (int seat = 0; seat < table.seat_count; seat++) memcpy(table.seats[seat].unseen, unseen, sizeof unseen);
}

static void reshuffle(void) {
    memcpy(table.deck, table.discards, sizeof table.deck);
    table.deck_size = table.discard_count;
    table.discard_count = 0;
    for (int seat = 0; seat < table.seat_count; seat++) {
        int8_t *unseen = memset(table.seats[seat].unseen, 0, VALUE_SPAN);
        for (int place = 0; place < table.deck_size; place++) unseen[table.deck[place] - LOWEST_VALUE]++;
    }
}

static int deal(int me) {
    if (!table.deck_size) reshuffle();
    int place = random_below(table.deck_size), value = table.deck[place];
    table.deck[place] = table.deck[--table.deck_size];
    int8_t *unseen = &table.seats[me].unseen[value - LOWEST_VALUE];
    if (*unseen) --*unseen;
    if (tracing) printf("deal%d %d\n", me + 1, value);
    return value;
}

static void redeal(const int *exposed, int count) {
    for (int turn = 0; turn < count; turn++) {
        const Cards *cards = &table.seats[exposed[turn]].cards;
        for (int place = cards->locked; place < cards->count; place++) table.deck[table.deck_size++] = cards->values[place];
    }
    forget_cards();
    for (int turn = 0; turn < count; turn++) {
        Cards *cards = &table.seats[exposed[turn]].cards;
        for (int place = cards->locked; place < cards->count; place++) cards->values[place] = deal(exposed[turn]);
    }
}

static void pass_cards(const int *exposed, int count) {
    int places[MOST_SEATS], lost[MOST_SEATS];
    for (int turn = 0; turn < count; turn++) {
        const Cards *cards = &table.seats[exposed[turn]].cards;
        places[turn] = cards->locked + random_below(loose_count(cards));
        lost[turn] = cards->values[places[turn]];
        if (tracing) printf("shift%d %d\n", exposed[turn] + 1, lost[turn]);
    }
    for (int turn = 0; turn < count; turn++) {
        int me = exposed[turn], giver = exposed[(turn + 1) % count], taker = exposed[(turn + count - 1) % count];
        int got = lost[(turn + 1) % count];
        Seat *seat = &table.seats[me];
        seat->cards.values[places[turn]] = got;
        notice(seat, got);
        seat->passed[lost[turn] - LOWEST_VALUE]++;
        seat->got[me] += got;
        seat->lost[giver] += got;
        seat->lost[me] += lost[turn];
        seat->got[taker] += lost[turn];
    }
}

static void shift(void) {
    int exposed[MOST_SEATS], count = 0;
    for (int seat = 0; seat < table.seat_count; seat++)
        if (table.seats[seat].in && loose_count(&table.seats[seat].cards)) exposed[count++] = seat;
    if (count < (rules.redeals ? 1 : 2)) return;
    if (rules.redeals) redeal(exposed, count);
    else pass_cards(exposed, count);
    for (int turn = 0; turn < count; turn++) {
        table.seats[exposed[turn]].tell.shifted = true;
        table.seats[exposed[turn]].tell.biggest = 0;
    }
}

static void roll(float chance) {
    bool shifts = random_fraction() < chance;
    if (tracing) printf("roll %d\n", shifts);
    if (shifts) shift();
}

static void roll_after_a_move(void) {
    if (rules.any_time && table.seats_in > 1) roll(rules.shift_chance / (2 * table.seats_in));
}

static void play_bet(int me, Move move) {
    Seat *seat = &table.seats[me];
    Tell *tell = &seat->tell;
    int due = owed(me);
    if (move.kind == WAGER) {
        if (table.big_bettor < 0 && move.amount > table_cap(me)) table.big_bettor = me;
        tell->most = max(tell->most, move.amount);
        tell->size = (float)move.amount / (table.hand_pot + due);
        tell->last = move.amount;
        tell->biggest = max(tell->biggest, move.amount);
        tell->wagers++;
        tell->now++;
        table.wagers++;
        table.bettor = me;
        pay(seat, due + move.amount);
    } else if (!due) {
        tell->checks++;
        tell->checked = true;
    } else if (move.kind == FOLD) {
        seat->in = false;
        table.seats_in--;
        if (me == table.big_bettor) table.big_bettor = -1;
    } else {
        tell->sees++;
        tell->seen = max(tell->seen, pay(seat, due));
    }
}

static void refund_unmatched(void) {
    int top = 0, second_most = 0;
    for (int seat = 0; seat < table.seat_count; seat++)
        if (table.seats[seat].paid > table.seats[top].paid) top = seat;
    for (int seat = 0; seat < table.seat_count; seat++)
        if (seat != top) second_most = max(second_most, table.seats[seat].paid);
    pay(&table.seats[top], second_most - table.seats[top].paid);
}

static void betting_phase(void) {
    table.phase = BETTING;
    table.bettor = -1;
    table.wagers = 0;
    for (int seat = 0; seat < table.seat_count; seat++) {
        Tell *tell = &table.seats[seat].tell;
        tell->before = tell->now;
        tell->now = 0;
        tell->checked = false;
    }
    int left = table.seat_count;
    for (int me = 0; left-- && table.seats_in > 1; me = (me + 1) % table.seat_count) {
        if (!table.seats[me].in || !table.seats[me].credits || !(owed(me) || rivals_can_bet(me))) continue;
        Move move = decide(me);
        play_bet(me, move);
        if (move.kind == WAGER) left = table.seat_count - 1;
        roll_after_a_move();
    }
    refund_unmatched();
}

static void play_draw(int me, Move move) {
    Cards *cards = &table.seats[me].cards;
    Tell *tell = &table.seats[me].tell;
    if (move.kind == CALL ? turns_to_wait() : !can_draw(me)) move.kind = STAND;
    if (move.kind == CALL) table.caller = me;
    if (move.kind == DRAW) cards->values[cards->count++] = deal(me);
    if (move.kind == SWITCH) {
        tell->discarded = cards->values[move.amount];
        tell->switches++;
        show_to_rivals(me, tell->discarded);
        cards->values[move.amount] = deal(me);
        table.discards[table.discard_count++] = tell->discarded;
    }
    if (move.kind == STAND) tell->stands = tell->shifted ? 1 : tell->stands + 1;
    else tell->stands = tell->biggest = 0;
    tell->move = move.kind;
    tell->shifted = false;
    for (int seat = 0; seat < table.seat_count; seat++) table.seats[seat].got[me] = table.seats[seat].lost[me] = 0;
}

static void draw_phase(void) {
    for (int me = 0; me < table.seat_count && table.caller < 0; me++) {
        if (!table.seats[me].in) continue;
        Cards *cards = &table.seats[me].cards;
        table.phase = DRAWING;
        play_draw(me, decide(me));
        if (rules.field && loose_count(cards)) {
            table.phase = LOCKING;
            Move move = decide(me);
            if (move.kind == LOCK) {
                show_to_rivals(me, cards->values[move.amount]);
                *cards = with_lock(*cards, move.amount);
            }
        }
        roll_after_a_move();
    }
}

// To the best hands that paid up to `level`, or to the Sabacc pot if they rank under `least`.
static void award(int amount, const int *ranks, int level, int least, bool *won) {
    int best = 0, winners[MOST_SEATS], count = 0;
    for (int seat = 0; seat < table.seat_count; seat++)
        if (table.seats[seat].paid >= level) best = max(best, ranks[seat]);
    if (best < least) {
        table.sabacc_pot += amount;
        return;
    }
    for (int seat = 0; seat < table.seat_count; seat++)
        if (table.seats[seat].paid >= level && ranks[seat] == best) winners[count++] = seat;
    for (int turn = 0; turn < count; turn++) {
        table.seats[winners[turn]].credits += (amount / 3 + count - 1 - turn) / count * 3;
        won[winners[turn]] = true;
    }
}

static void fine(int seat) {
    int amount = min(table.seats[seat].credits, penalty(table.hand_pot));
    table.seats[seat].credits -= amount;
    table.sabacc_pot += amount;
}

static void showdown(void) {
    int ranks[MOST_SEATS];
    bool won[MOST_SEATS] = {0};
    for (int seat = 0; seat < table.seat_count; seat++) {
        ranks[seat] = table.seats[seat].in ? rank(&table.seats[seat].cards) : 0;
        if (table.seats[seat].in && !ranks[seat]) fine(seat);
    }
    for (int below = 0;;) {
        int level = INT32_MAX, amount = 0;
        for (int seat = 0; seat < table.seat_count; seat++)
            if (table.seats[seat].in && table.seats[seat].paid > below) level = min(level, table.seats[seat].paid);
        if (level == INT32_MAX) break;
        for (int seat = 0; seat < table.seat_count; seat++)
            amount += min(table.seats[seat].paid, level) - min(table.seats[seat].paid, below);
        award(amount, ranks, level, 1, won);
        below = level;
    }
    if (rules.call_penalty && table.caller >= 0 && ranks[table.caller] && !won[table.caller]) fine(table.caller);
    int prize = table.sabacc_pot;
    table.sabacc_pot = 0;
    award(prize, ranks, 0, SABACC_RANK, won);
}

static void count_ending(float weight) {
    for (int seat = 0; seat < table.seat_count; seat++) mean_ending[seat] += weight * table.seats[seat].credits;
}

// Leaves the table as one true fall of the last die does.
static void finish(void) {
    enum { FALLS = 6 };
    float chance = rules.any_time ? 0 : rules.shift_chance;
    Table before = table;
    showdown();
    count_ending(1 - chance);
    if (!chance) return;
    Table unshifted = table;
    for (int fall = 0; fall < FALLS; fall++) {
        table = before;
        shift();
        showdown();
        count_ending(chance / FALLS);
    }
    if (random_fraction() >= chance) table = unshifted;
}

static void deal_hand(void) {
    table.deck_size = table.discard_count = table.hand_pot = 0;
    table.seats_in = table.seat_count;
    table.caller = table.big_bettor = -1;
    for (int kind = 0; kind < VALUE_COUNT; kind++)
        for (int copy = 0; copy < copies(VALUES[kind]); copy++) table.deck[table.deck_size++] = VALUES[kind];
    for (int seat = 0; seat < table.seat_count; seat++)
        table.seats[seat] = (Seat){.in = true, .credits = table.seats[seat].credits, .cards.count = rules.hand_size};
    forget_cards();
    for (int seat = 0; seat < table.seat_count; seat++) {
        pay(&table.seats[seat], rules.ante);
        for (int place = 0; place < rules.hand_size; place++) table.seats[seat].cards.values[place] = deal(seat);
    }
}

// The rules, the Sabacc pot and each seat's credits are set beforehand.
static void play_hand(void) {
    memset(mean_ending, 0, sizeof mean_ending);
    deal_hand();
    for (table.turn = 1;; table.turn++) {
        betting_phase();
        if (table.seats_in == 1) break;
        draw_phase();
        if (is_last_turn()) {
            finish();
            return;
        }
        if (!rules.any_time) roll(rules.shift_chance);
    }
    for (int seat = 0; seat < table.seat_count; seat++)
        if (table.seats[seat].in) table.seats[seat].credits += table.hand_pot;
    count_ending(1);
}
