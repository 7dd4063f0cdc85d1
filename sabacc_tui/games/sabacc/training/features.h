// What the network is told: bots/master/features.py again, function for function.
#pragma once
#include "caps.h"

enum { INPUTS = 133, CONSTANT_INPUT = 57 };

static inline float squash(float number) { return number ? logf(1 + fminf(number, 400)) / 3 : 0; }

// Like each `put_` function, it returns the place after those that it filled.
static inline float *put(float *inputs, const float *numbers, int count) {
    memcpy(inputs, numbers, count * sizeof *numbers);
    return inputs + count;
}

static float *put_cards(float *inputs, int me) {
    const Cards *cards = &table.seats[me].cards;
    int sum = total(cards), held = rank(cards), distance = held / 2;
    float chances[VALUE_COUNT], best = 0, outs = 0;
    bool chasing = false;
    next_card(me, chances);
    for (int skipped = -1; skipped < cards->count; skipped++) {
        if (skipped >= 0 && skipped < cards->locked) continue;
        Outlook mean = expected_outlook(without(*cards, skipped), chances);
        best = fmaxf(best, mean.strength);
        outs = fmaxf(outs, mean.sabacc);
        chasing |= completes_array(cards, skipped) != NO_CARD;
    }
    Outlook own = outlook(cards);
    float numbers[] = {
        2 * own.strength - 1, own.sabacc, own.array, own.bombed, own.great, own.good,
        6 * own.shifted - 2, 3 * own.shifted_bomb - 1, 6 * best - 2, 10 * outs, chasing,
        held > SABACC_RANK, distance >= 22, distance >= 20, distance >= 19,
        sum < 0, clamp(max(abs(sum) - 23, 0) / 10.f, 1.5),
    };
    return put(inputs, numbers, LENGTH(numbers));
}

static float *put_stakes(float *inputs, int me) {
    float due = to_see(me), pot = pot_after_seeing(me), behind = credits_behind(me), ante = rules.ante;
    float fine = min(penalty(pot), table.seats[me].credits - due), shift = rules.shift_chance;
    int wait = turns_to_wait();
    float numbers[] = {
        table.phase == BETTING, due > 0, 2 * due / pot, squash(due / ante), squash(pot / ante),
        squash(behind / ante), squash(4 * behind / pot), !behind, due / (due + behind + 1),
        squash(table.sabacc_pot / ante), squash(4 * table.sabacc_pot / pot), fine / pot, rules.pot_penalty,
        3 * shift - 1, !shift, rules.any_time && shift, rules.hand_size == 1, rules.hand_size == 3,
        rules.bet_limit ? 1 / (1 + rules.bet_limit / pot) : 0,
        !wait, wait == 1, wait == 2, min(wait, 8) / 4.f, min(max(table.turn - rules.call_turn, 0), 4) / 3.f,
        table.turn == rules.max_turns, table.turn == 1, powf(1 - shift, wait + 1),
    };
    return put(inputs, numbers, LENGTH(numbers));
}

static float *put_table(float *inputs, int me, int rival) {
    int level = table.seats[me].paid + to_see(me);
    float rivals = table.seats_in - 1, settled = 0, unsettled = 0, keen = 0, later = 0, waiting = 0, all_in = 0;
    for (int number = 0; number < table.seat_count; number++) {
        if (!is_rival(number, me)) continue;
        const Seat *seat = &table.seats[number];
        settled += is_settled(&seat->tell);
        unsettled += is_unsettled(&seat->tell);
        keen += seat->tell.biggest > 0;
        later += number > me;
        waiting += seat->credits && seat->paid < level;
        all_in += !seat->credits;
    }
    float numbers[] = {
        rivals == 1, 1 / rivals, rivals / 4, table.seat_count > 2, !later, later / 4, rival > me,
        settled / 2, keen / 2, waiting / 4, all_in / 2, unsettled / 2, min(table.wagers, 4) / 2.f,
    };
    return put(inputs, numbers, LENGTH(numbers));
}

static float *put_tell(float *inputs, int me, int whose) {
    const Seat *seat = &table.seats[whose];
    const Tell *tell = &seat->tell;
    float ante = rules.ante, turn = table.turn;
    int got = table.seats[me].got[whose], lost = table.seats[me].lost[whose], gain = got - lost;
    bool known = is_unsettled(tell) && table.seats_in == 2 && !rules.redeals;
    float numbers[] = {
        is_settled(tell), is_unsettled(tell), tell->move == DRAW, tell->move == SWITCH, tell->shifted,
        min(tell->stands, 4) / 4.f, tell->move == SWITCH ? tell->discarded / 15.f : 0,
        min(seat->cards.count, 6) / 3.f - 1, min(tell->switches, 2) / 2.f,
        clamp(tell->wagers / turn, 1.5), tell->checks / turn, clamp(tell->sees / turn, 1.5),
        squash(tell->biggest / ante), squash(tell->last / ante), squash(4 * tell->size),
        tell->now > 0, tell->now > 1, tell->checked, tell->before > 0, squash(tell->seen / ante), !seat->credits,
        known && gain > 2, known && gain >= -3 && gain <= 0, known && gain < -7,
        clamp(got / 15.f, 1.5), clamp(lost / 15.f, 1.5), min(tell->wagers, 3) / 3.f,
    };
    return put(inputs, numbers, LENGTH(numbers));
}

static float *put_round(float *inputs, int me, int rival) {
    int level = table.seats[me].paid + to_see(me);
    float matched = 0, checked = 0;
    for (int seat = 0; seat < table.seat_count; seat++) {
        if (!is_rival(seat, me)) continue;
        matched += table.wagers && seat != table.bettor && table.seats[seat].paid >= level;
        checked += table.seats[seat].tell.checked;
    }
    float numbers[] = {table.phase == BETTING && !turns_to_wait() && rival < me, matched / 2, checked / 4};
    return put(inputs, numbers, LENGTH(numbers));
}

static float *put_field(float *inputs, int me, int rival) {
    const Cards *mine = &table.seats[me].cards, *theirs = &table.seats[rival].cards;
    Cards on_show = locked_part(*theirs);
    int shown = best_on_show(me), held = rank(mine);
    bool locking = table.phase == LOCKING;
    float lockers = 0;
    for (int seat = 0; seat < table.seat_count; seat++) lockers += is_rival(seat, me) && table.seats[seat].cards.locked;
    float numbers[] = {
        rules.field, rules.redeals, rules.call_penalty, locking, locking && is_last_turn(),
        (float)mine->locked / mine->count, !loose_count(mine),
        rules.field || rules.redeals ? 3 * after_shift(mine, rules.redeals).strength - 1 : 0,
        (float)theirs->locked / theirs->count, !loose_count(theirs), theirs->locked && loose_count(theirs) == 1,
        STRENGTH[rank(&on_show)], clamp(abs(total(&on_show)) / 23.f, 1.5), lockers / 2,
        STRENGTH[shown], shown && held > shown, held < shown,
    };
    return put(inputs, numbers, LENGTH(numbers));
}

static int most_threatening(int me) {
    int rival = -1, worst = -1;
    for (int seat = 0; seat < table.seat_count; seat++) {
        if (!is_rival(seat, me)) continue;
        const Tell *tell = &table.seats[seat].tell;
        // Each sign outweighs all those after it.
        int threat = 256 * (seat == table.bettor) + 8 * table.seats[seat].cards.locked + 4 * (tell->biggest > 0) +
                     2 * is_settled(tell) + (tell->move != STAND);
        if (threat > worst) {
            worst = threat;
            rival = seat;
        }
    }
    return rival;
}

static void put_features(float *inputs, int me) {
    int rival = most_threatening(me);
    inputs = put_cards(inputs, me);
    inputs = put_stakes(inputs, me);
    inputs = put_table(inputs, me, rival);
    *inputs++ = 1;
    inputs = put_tell(inputs, me, rival);
    inputs = put_tell(inputs, me, me);
    inputs = put_round(inputs, me, rival);
    inputs = put_field(inputs, me, rival);
    *inputs = is_heads_up() || table.big_bettor >= 0 || me == bold_seat;
}

// The credits that the network counts as 1.
static float credit_unit(int me) {
    int pot = pot_after_seeing(me);
    return pot + .1f * min(credits_behind(me), 100 * rules.ante + pot) + .2f * table.sabacc_pot;
}
