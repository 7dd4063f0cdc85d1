// Cards by their values alone, and what they are worth: rules/cards.py and bots/master/outlook.py again.
#pragma once
#include "basics.h"

enum { DECK_SIZE = 76, VALUE_COUNT = 23, MOST_CARDS = 20, NO_CARD = 99 };
static const int VALUES[VALUE_COUNT] = {-17, -15, -14, -13, -11, -8, -2, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
// A rank is 0 for a bomb-out, and otherwise twice the distance from 0, and 1 more for a plus.
enum { SABACC_RANK = 46, ARRAY_RANK = 48 };

// The locked cards come first.
typedef struct {
    int count, locked, values[MOST_CARDS];
} Cards;

static inline int copies(int value) { return value > 0 ? 4 : 2; }
static inline int loose_count(const Cards *cards) { return cards->count - cards->locked; }

static inline int total(const Cards *cards) {
    int sum = 0;
    for (int place = 0; place < cards->count; place++) sum += cards->values[place];
    return sum;
}

static inline Cards locked_part(Cards cards) {
    cards.count = cards.locked;
    return cards;
}

// What a switch of the card at this place keeps. A draw, at place -1, keeps them all.
static inline Cards without(Cards cards, int place) {
    if (place >= 0) cards.values[place] = cards.values[--cards.count];
    return cards;
}

static inline Cards with_lock(Cards cards, int place) {
    int value = cards.values[place];
    cards.values[place] = cards.values[cards.locked];
    cards.values[cards.locked++] = value;
    return cards;
}

static inline bool in_array(int value) { return value == 0 || value == 2 || value == 3; }

// The value that makes an Idiot's Array of the cards, once the one at `skipped` (or none, at -1) has gone.
static inline int completes_array(const Cards *cards, int skipped) {
    if (cards->count - (skipped >= 0) != 2) return NO_CARD;
    int first = cards->values[skipped == 0], second = cards->values[skipped < 0 || skipped == 2 ? 1 : 2];
    return first != second && in_array(first) && in_array(second) ? 5 - first - second : NO_CARD;
}

static inline int rank_of_total(int sum) { return !sum || abs(sum) > 23 ? 0 : 2 * abs(sum) + (sum > 0); }

static inline int rank(const Cards *cards) {
    bool array = cards->count == 3 && completes_array(cards, 2) == cards->values[2];
    return array ? ARRAY_RANK : rank_of_total(total(cards));
}

// Roughly how often each rank beats one rival.
static float STRENGTH[ARRAY_RANK + 1];

// Means over the hands that new cards from a full deck would make.
typedef struct {
    float strength, sabacc, bomb;
} Prospect;

enum { FARTHEST = 400 };
// By the number of new cards, and then the total that they are added to. Arrays are left out.
static Prospect PROSPECTS[MOST_CARDS][2 * FARTHEST + 1];

static inline void add_prospect(Prospect *sum, Prospect part, float weight) {
    sum->strength += weight * part.strength;
    sum->sabacc += weight * part.sabacc;
    sum->bomb += weight * part.bomb;
}

static inline Prospect certain(int held) { return (Prospect){STRENGTH[held], held >= SABACC_RANK, !held}; }

static void prepare_odds(void) {
    static const float from_15[] = {.35, .39, .44, .5, .58, .66, .75, .84, .94};
    for (int held = 2; held < ARRAY_RANK; held++)
        STRENGTH[held] = held >= 30 ? from_15[held / 2 - 15] : .14 + held / 2 * .013;
    STRENGTH[ARRAY_RANK] = 1;
    for (int sum = -FARTHEST; sum <= FARTHEST; sum++) PROSPECTS[0][FARTHEST + sum] = certain(rank_of_total(sum));
    for (int fresh = 1; fresh < MOST_CARDS; fresh++)
        for (int slot = 0; slot <= 2 * FARTHEST; slot++)
            for (int kind = 0; kind < VALUE_COUNT; kind++) {
                Prospect next = PROSPECTS[fresh - 1][max(0, min(slot + VALUES[kind], 2 * FARTHEST))];
                add_prospect(&PROSPECTS[fresh][slot], next, (float)copies(VALUES[kind]) / DECK_SIZE);
            }
}

// After one new card, in place of the one at `skipped`, or as well as them all at -1. `sum` is their total.
static inline Prospect after_card(const Cards *cards, int sum, int skipped) {
    Prospect prospect = PROSPECTS[1][FARTHEST + sum - (skipped < 0 ? 0 : cards->values[skipped])];
    int wanted = completes_array(cards, skipped);
    if (wanted != NO_CARD) {
        float chance = (float)copies(wanted) / DECK_SIZE;
        prospect.strength += chance * (1 - STRENGTH[rank_of_total(5)]);
        prospect.sabacc += chance;
    }
    return prospect;
}

static Prospect after_shift(const Cards *cards, bool redeals) {
    int loose = loose_count(cards), sum = total(cards);
    if (!loose) return certain(rank(cards));
    if (redeals && loose > 1) {
        Cards safe = locked_part(*cards);
        return PROSPECTS[loose][FARTHEST + total(&safe)];
    }
    Prospect mean = {0};
    for (int place = cards->locked; place < cards->count; place++)
        add_prospect(&mean, after_card(cards, sum, place), 1.f / loose);
    return mean;
}

// The mean strength after the best draw, or switch of an unlocked card.
static float after_mending(const Cards *cards) {
    int sum = total(cards);
    float best = after_card(cards, sum, -1).strength;
    for (int place = cards->locked; place < cards->count; place++)
        best = fmaxf(best, after_card(cards, sum, place).strength);
    return best;
}

enum { OUTLOOK_PARTS = 10 };
// It takes no account of locks.
typedef union {
    struct {
        float strength, sabacc, array, bombed, great, good, shifted, shifted_bomb, improved, promise;
    };
    float parts[OUTLOOK_PARTS];
} Outlook;

static inline Outlook outlook(const Cards *cards) {
    int sum = total(cards), held = rank(cards);
    Prospect shifted = {0};
    float improved = after_card(cards, sum, -1).strength;
    for (int place = 0; place < cards->count; place++) {
        Prospect switched = after_card(cards, sum, place);
        add_prospect(&shifted, switched, 1.f / cards->count);
        improved = fmaxf(improved, switched.strength);
    }
    return (Outlook){{
        .strength = STRENGTH[held],
        .sabacc = held >= SABACC_RANK,
        .array = held == ARRAY_RANK,
        .bombed = !held,
        .great = held / 2 >= 21,
        .good = held / 2 >= 18,
        .shifted = shifted.strength,
        .shifted_bomb = shifted.bomb,
        .improved = improved,
        .promise = fmaxf(improved, STRENGTH[held]),
    }};
}

// The outlook of each hand that one more card can make of these. It is asked for so often that answers are kept.
static const Outlook *outlooks_after_card(Cards kept) {
    enum { SLOT_BITS = 15 };
    static struct {
        uint64_t key;
        Outlook outlooks[VALUE_COUNT];
    } slots[1 << SLOT_BITS];
    // A sum, as the order of the cards makes no difference.
    uint64_t key = scramble(NO_CARD);
    for (int place = 0; place < kept.count; place++) key += scramble(scramble(kept.values[place] + NO_CARD));
    int slot = key >> (64 - SLOT_BITS);
    if (slots[slot].key != key) {
        slots[slot].key = key;
        kept.count++;
        for (int kind = 0; kind < VALUE_COUNT; kind++) {
            kept.values[kept.count - 1] = VALUES[kind];
            slots[slot].outlooks[kind] = outlook(&kept);
        }
    }
    return slots[slot].outlooks;
}

// The mean outlook after one more card, given the chance of each of VALUES.
static Outlook expected_outlook(Cards kept, const float *chances) {
    const Outlook *outlooks = outlooks_after_card(kept);
    Outlook mean = {0};
    for (int kind = 0; kind < VALUE_COUNT; kind++)
        for (int part = 0; part < OUTLOOK_PARTS; part++) mean.parts[part] += chances[kind] * outlooks[kind].parts[part];
    return mean;
}
