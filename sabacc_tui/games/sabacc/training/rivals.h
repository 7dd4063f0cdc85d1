// Sparring partners: seven of the baselines, and a near copy of `regular`.
#pragma once
#include "table.h"

// LOCKLESS is a master that passes whenever it could lock.
typedef enum { MASTER, LOCKLESS, THRESHOLD, STACK, STATION, SWITCHER, SHOVER, TRAPPER, RANDOM, REGULAR, SIMPLE, BOT_COUNT } Bot;
static const char *const BOT_NAMES[BOT_COUNT] = {
    "master", "lockless", "threshold", "stack", "station", "switcher", "shover", "trapper", "random", "regular", "simple",
};

static Move plain(MoveKind kind) { return (Move){kind, 0}; }

// Cut to what is legal, and made at most once a turn.
static Move wager_once(int me, float amount) {
    int most = most_bet(me);
    return table.seats[me].tell.now || !most ? plain(SEE) : (Move){WAGER, min(max(in_chips(amount), 3), most)};
}

static float by_strength(const Cards *cards) { return STRENGTH[rank(cards)]; }

static float by_distance(const Cards *cards) {
    int held = rank(cards);
    return !held ? -10 : held == ARRAY_RANK ? 25 : held / 2;
}

static float by_promise(const Cards *cards) {
    int array_values = 0;
    for (int place = 0; place < cards->count; place++)
        if (in_array(cards->values[place])) array_values |= 1 << cards->values[place];
    bool chasing = cards->count <= 3 && __builtin_popcount(array_values) == 2;
    return fmaxf(by_strength(cards), chasing ? .42 : abs(total(cards)) <= 31 ? .26 : .15);
}

// A hand that loses to the rank on show is worth little.
static inline float discount(const Cards *cards, int shown) { return shown && rank(cards) < shown ? .15 : 1; }

// The move with the best mean worth, one card ahead.
static inline Move best_draw(int me, float (*worth)(const Cards *), bool may_stand, int shown) {
    const Cards *cards = &table.seats[me].cards;
    Move best = plain(STAND);
    float most = may_stand ? worth(cards) * discount(cards, shown) : -99, chances[VALUE_COUNT];
    next_card(me, chances);
    for (int skipped = -1; skipped < cards->count; skipped++) {
        if (skipped >= 0 && skipped < cards->locked) continue;
        Cards next = without(*cards, skipped);
        next.count++;
        float mean = 0;
        for (int kind = 0; kind < VALUE_COUNT; kind++) {
            next.values[next.count - 1] = VALUES[kind];
            mean += chances[kind] * worth(&next) * discount(&next, shown);
        }
        if (mean > most) {
            most = mean;
            best = (Move){skipped < 0 ? DRAW : SWITCH, skipped};
        }
    }
    return best;
}

static Move regular_locks(int me) {
    const Cards *cards = &table.seats[me].cards;
    Move best = plain(PASS);
    bool finished = by_strength(cards) * discount(cards, best_on_show(me)) >= .745;
    if (!rules.shift_chance || !(finished || is_last_turn())) return best;
    float most = is_last_turn() ? after_shift(cards, rules.redeals).strength : -1;
    for (int place = cards->locked; place < cards->count; place++) {
        Cards locked = with_lock(*cards, place);
        float strength = after_shift(&locked, rules.redeals).strength;
        if (strength > most) {
            most = strength;
            best = (Move){LOCK, place};
        }
    }
    return best;
}

static Move regular_draws(int me) {
    const Cards *cards = &table.seats[me].cards;
    int shown = best_on_show(me);
    Move best = turns_to_wait() ? best_draw(me, by_promise, true, shown) : best_draw(me, by_strength, true, shown);
    bool content = by_strength(cards) >= .64 - .08 * (table.turn - rules.call_turn) && rank(cards) >= shown;
    return best.kind == STAND && content ? plain(CALL) : best;
}

static Move regular_wager(int me, float share_of_pot, float share_of_stack) {
    float amount = fminf(table.hand_pot * share_of_pot, fmaxf(table.seats[me].credits * share_of_stack, 2 * rules.ante));
    return (Move){WAGER, min(max(in_chips(amount), rules.ante), most_bet(me))};
}

// As `_regular_bets` in bots/levels.py, except that its count of recent bets is taken from the tells.
static Move regular_bets(int me) {
    const Seat *mine = &table.seats[me];
    int due = to_see(me), wait = turns_to_wait(), pressure = 0, richest = 0, lockers = 0;
    float staying = 1 / (1 + due / (4.f * rules.ante)), rivals = 0, pot = pot_after_seeing(me);
    for (int number = 0; number < table.seat_count; number++) {
        if (!is_rival(number, me)) continue;
        const Seat *seat = &table.seats[number];
        bool behind = seat->paid < mine->paid + due && seat->credits;
        rivals += behind ? staying : 1;
        if (behind) pot += staying * min(mine->paid + due - seat->paid, seat->credits);
        pressure += seat->tell.now + (seat->tell.shifted ? 0 : seat->tell.before);
        richest = max(richest, seat->credits);
        lockers += seat->cards.locked > 0;
    }
    float power = (wait ? by_promise(&mine->cards) : by_strength(&mine->cards)) * discount(&mine->cards, best_on_show(me));
    float size = fminf((float)due / max(table.hand_pot - due, 1), 1);
    float threat = rivals + .3f * min(pressure, 2) + 2 * size / (1 + wait) + .7f * lockers;
    float holds = loose_count(&mine->cards) ? powf(1 - rules.shift_chance, wait + 1) : 1, fair_share = 1 / (rivals + 1);
    float equity = holds * powf(power, threat) + (1 - holds) * fair_share * (.75f + .4f * power);
    if (most_bet(me) && table.wagers < 2) {
        bool for_value = (equity - fair_share) / (1 - fair_share) > (due ? .3 : .13) && random_fraction() < .8;
        bool bluffing = !due && wait <= 1 && random_fraction() < .1 / rivals;
        if (for_value || bluffing) return regular_wager(me, ONE_OF(.5, .66, 1), .03);
        if (!due && power >= .655 && wait && random_fraction() < .4) return regular_wager(me, .2, .01);
    }
    if (due <= min(2 * rules.ante, table.hand_pot / 3) && wait && (pressure <= 1 || wait > 1)) return plain(SEE);
    float again = .15f * min(min(due, mine->credits - due), richest);
    float risk = due + again + penalty(table.hand_pot) * (.12f + .3f * holds * !power);
    return plain(equity * pot >= risk ? SEE : FOLD);
}

static Move random_draws(int me) {
    static const MoveKind others[] = {STAND, DRAW, CALL};
    const Cards *cards = &table.seats[me].cards;
    int place = cards->locked + random_below(loose_count(cards) + 2 + !turns_to_wait());
    return place < cards->count ? (Move){SWITCH, place} : plain(others[place - cards->count]);
}

static Move rival_draws(int me, Bot bot) {
    const Cards *cards = &table.seats[me].cards;
    int sum = total(cards), distance = abs(sum);
    switch (bot) {
    case THRESHOLD:
        if (distance < 15 || (distance >= 24 && distance <= 30)) return plain(DRAW);
        return plain(distance == 23 || (distance < 23 && one_in(2)) ? CALL : STAND);
    case STACK:
        if (distance >= 18 && distance <= 23) return plain(CALL);
        return plain(distance < 18 || (distance >= 25 && distance <= 29 && cards->count < 4) ? DRAW : STAND);
    case STATION: return plain(sum < 14 ? DRAW : sum <= 23 ? CALL : STAND);
    case RANDOM: return random_draws(me);
    case REGULAR: return regular_draws(me);
    default: {
        Move best = best_draw(me, by_distance, true, 0);
        return best.kind == STAND ? plain(CALL) : best;
    }
    }
}

static Move rival_bets(int me, Bot bot) {
    int sum = total(&table.seats[me].cards), distance = abs(sum), due = to_see(me), stack = table.seats[me].credits;
    switch (bot) {
    case THRESHOLD:
        if ((distance >= 18 && distance <= 23) || (distance >= 10 && distance <= 17 && one_in(3)))
            return wager_once(me, (1 + random_below(7)) * rules.ante * (distance == 23 ? 5 : 1));
        return plain(distance >= 26 ? FOLD : SEE);
    case STACK:
        if (distance < 17 || distance > 23 || (distance < 23 && 100 * due > 60 * table.hand_pot)) return plain(FOLD);
        return distance >= 18 ? wager_once(me, stack * (distance == 23 ? 40 : 20) / 100) : plain(SEE);
    case STATION: return sum >= 15 && sum <= 23 ? wager_once(me, 9) : plain(SEE);
    case SHOVER: return wager_once(me, stack);
    case TRAPPER:
        if (!turns_to_wait() && distance >= 21 && distance <= 23) return wager_once(me, stack);
        return plain(due <= rules.ante ? SEE : FOLD);
    case RANDOM: {
        Move wager = wager_once(me, ONE_OF(3, 6, 9, 12));
        return wager.kind == WAGER && one_in(due ? 3 : 2) ? wager : plain(one_in(2) ? SEE : FOLD);
    }
    case REGULAR: return regular_bets(me);
    default: return plain(SEE);
    }
}

static Move rival_moves(int me, Bot bot) {
    if (table.phase == LOCKING) return bot == REGULAR ? regular_locks(me) : plain(PASS);
    return table.phase == BETTING ? rival_bets(me, bot) : rival_draws(me, bot);
}
