// Who sits where, and how a master decides and keeps its decisions to learn from.
#pragma once
#include "hand.h"
#include "network.h"
#include "simple.h"

// As in bots/master/.
static const float SHARPNESS = 2, RAREST = .04;
// How often the explorer makes any move at all, allowed or not.
static const float STRAYING = .3;

typedef enum { PLAYING, LEARNING_PLAY, LEARNING_WORTH } Task;

typedef struct {
    Activations activations;
    Choices choices;
    float chances[MOST_CHOICES], secrets[SECRETS];
    int seat, credits, chosen;
    // `likelihood` is how likely the policy was to make this move, over how likely it was with straying.
    float unit, likelihood, showdown_share, expected;
} Decision;

enum { MOST_DECISIONS = 2000 };
static Decision decisions[MOST_DECISIONS];
static int decision_count;

static Task task;
// While worth is learnt, this copy plays.
static Network fixed_network;
static Bot bots[MOST_SEATS];
static Simple policies[MOST_SEATS];
// The seat that strays, or -1.
static int explorer = -1;
// If set, it hears every move that a master makes.
static void (*observer)(const Decision *);

static float weigh(const float *weights, const float *traits) {
    float sum = 0;
    for (int trait = 0; trait < TRAITS; trait++) sum += weights[trait] * traits[trait];
    return sum;
}

static float share_of_showdown(int me, const Cards *hands) {
    int mine = rank(&hands[me]), ties = 1;
    for (int seat = 0; seat < table.seat_count; seat++) {
        if (!is_rival(seat, me)) continue;
        int theirs = rank(&hands[seat]);
        if (theirs > mine) return 0;
        ties += theirs == mine;
    }
    return mine ? 1.f / ties : 0;
}

// A shift on copies of the hands. A redeal takes its cards from the deck without removing them.
static void imagine_shift(Cards *hands) {
    int *moving[MOST_SEATS], count = 0;
    for (int seat = 0; seat < table.seat_count; seat++) {
        Cards *cards = &hands[seat];
        if (!table.seats[seat].in || !loose_count(cards)) continue;
        if (!rules.redeals) moving[count++] = &cards->values[cards->locked + random_below(loose_count(cards))];
        else if (table.deck_size)
            for (int place = cards->locked; place < cards->count; place++)
                cards->values[place] = table.deck[random_below(table.deck_size)];
    }
    for (int turn = 0; turn + 1 < count; turn++) {
        int value = *moving[turn];
        *moving[turn] = *moving[turn + 1];
        *moving[turn + 1] = value;
    }
}

// The seat's share of a showdown held now, after one roll. Learning to guess it teaches the network to read rivals.
static float showdown_share(int me) {
    Cards hands[MOST_SEATS];
    for (int seat = 0; seat < table.seat_count; seat++) hands[seat] = table.seats[seat].cards;
    float chance = rules.any_time ? rules.shift_chance / (2 * table.seats_in) : rules.shift_chance;
    float unshifted = share_of_showdown(me, hands);
    imagine_shift(hands);
    return (1 - chance) * unshifted + chance * share_of_showdown(me, hands);
}

// For the critic: who holds the best rival hand, how good it is, and how that rival plays.
static void note_secrets(Decision *decision) {
    int me = decision->seat, rival = 0;
    float best = 0, pot = pot_after_seeing(me) / decision->unit, lead = 2 * decision->showdown_share - 1;
    for (int seat = 0; seat < table.seat_count; seat++)
        if (is_rival(seat, me) && by_strength(&table.seats[seat].cards) >= best) {
            best = by_strength(&table.seats[seat].cards);
            rival = seat;
        }
    static const float no_settings[SETTINGS];
    const float *settings = bots[rival] == SIMPLE ? policies[rival].settings : no_settings;
    float numbers[SECRETS - BOT_COUNT] = {
        1, lead, lead * pot, 2 * best - 1, best > .7, best > .9, !best, pot, to_see(me) / decision->unit,
        settings[SEES_AT] / 20, settings[SEES_BIG_AT] / 20, settings[BLUFFS], settings[BLUFF_RAISES], squash(settings[SIZE]),
    };
    for (Bot bot = 0; bot < BOT_COUNT; bot++) decision->secrets[bot] = bot == bots[rival];
    put(decision->secrets + BOT_COUNT, numbers, LENGTH(numbers));
}

static void find_chances(Decision *decision) {
    const Choices *choices = &decision->choices;
    float logits[MOST_CHOICES], top = -1e9, sum = 0;
    for (int at = 0; at < choices->count; at++) {
        logits[at] = SHARPNESS * weigh(decision->activations.outputs + POLICY, choices->list[at].traits);
        if (choices->list[at].allowed) top = fmaxf(top, logits[at]);
    }
    for (int at = 0; at < choices->count; at++) {
        float weight = choices->list[at].allowed ? expf(fmaxf(logits[at] - top, -30)) : 0;
        decision->chances[at] = task != LEARNING_PLAY && weight < RAREST ? 0 : weight;
        sum += decision->chances[at];
    }
    for (int at = 0; at < choices->count; at++) decision->chances[at] /= sum;
}

static void choose(Decision *decision) {
    int count = decision->choices.count;
    float left = random_fraction(), straying = decision->seat == explorer ? STRAYING : 0;
    for (int at = 0; at < count && left >= 0; at++) {
        if (decision->chances[at] > 0) decision->chosen = at;
        left -= decision->chances[at];
    }
    if (random_fraction() < straying) decision->chosen = random_below(count);
    float chance = decision->chances[decision->chosen];
    decision->likelihood = chance / ((1 - straying) * chance + straying / count);
}

static Move master_moves(int me) {
    Decision *decision = &decisions[decision_count];
    decision->seat = me;
    decision->credits = table.seats[me].credits;
    decision->unit = credit_unit(me);
    put_features(decision->activations.inputs, me);
    list_choices(&decision->choices, me);
    evaluate(task == LEARNING_WORTH ? &fixed_network : &network, &decision->activations);
    find_chances(decision);
    choose(decision);
    if (observer) observer(decision);
    // Only the explorer learns from a hand with stray moves, or the others would come to expect them.
    // A lockless seat learns all but locks, or the master would learn to prey on its ignorance.
    bool learns = (explorer < 0 || me == explorer) && !(bots[me] == LOCKLESS && table.phase == LOCKING);
    if (task != PLAYING && learns && decision_count < MOST_DECISIONS - 1) {
        if (task == LEARNING_WORTH) evaluate(&network, &decision->activations);
        decision->showdown_share = showdown_share(me);
        note_secrets(decision);
        decision_count++;
    }
    return decision->choices.list[decision->chosen].move;
}

static Move decide(int me) {
    if (bots[me] == MASTER) return master_moves(me);
    if (bots[me] == LOCKLESS) {
        // It thinks even when it will pass, so that it uses the same luck as a master would.
        Move move = master_moves(me);
        return move.kind == LOCK ? plain(PASS) : move;
    }
    return bots[me] == SIMPLE ? simple_moves(me, &policies[me]) : rival_moves(me, bots[me]);
}
