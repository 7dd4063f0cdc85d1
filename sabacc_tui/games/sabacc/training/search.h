// The searches that run all through training, each for the simple policy of its family that wins most from the master.
// Every hand tries a new blend of settings, so its result counts towards all of them at once.
#pragma once
#include "simple.h"

enum { MOST_OPTIONS = 8, MOST_SEARCHES = 300 };

typedef struct {
    int count;
    float values[MOST_OPTIONS];
} Options;

static const Options OPTIONS[SETTINGS] = {
    [STANDS_AT] = {6, {15, 17, 18, 19, 20, 21}},
    [CALLS_AT] = {5, {0, 18, 20, 22, 23}},
    [WAITS] = {4, {0, 1, 2, 50}},
    [BETS_AT] = {6, {15, 18, 20, 21, 22, 23}},
    [SIZE] = {7, {0, .3, .6, 1, 2, 5, 100}},
    [RAISES_AT] = {5, {18, 20, 22, 23, 25}},
    [BLUFFS] = {4, {0, .1, .3, 1}},
    [BLUFF_SIZE] = {7, {0, .3, .6, 1, 2, 5, 100}},
    [BLUFF_RAISES] = {4, {0, .1, .3, 1}},
    [POUNCES] = {2, {0, 1}},
    [SEES_AT] = {8, {0, 12, 16, 18, 20, 21, 22, 23}},
    [SEES_BIG_AT] = {8, {0, 12, 16, 18, 20, 21, 22, 23}},
    [SEES_EARLY] = {5, {0, .2, .3, .4, .5}},
    [BIG_PRICE] = {5, {.12, .18, .26, .35, .45}},
    [BIG_ANTES] = {4, {2, 4, 8, 100}},
    [RAISES_BIG] = {2, {0, 1}},
    [RERAISES_AT] = {4, {20, 22, 23, 25}},
    [BLUFF_RERAISES] = {3, {0, .3, 1}},
    [BUILDS_UNDER] = {5, {0, 1, 2, 5, 11}},
};

// Where a search starts, and a bit for each setting that it holds there.
// Left free in training, most would drift to folding every hand, which teaches nothing.
typedef struct {
    Simple start;
    int held;
} Family;

// Each size has a value bettor of its own, or the master would learn to pay off whichever size the search had left.
enum {
    VALUE_BETTOR_HOLDS = 1 << STANDS_AT | 1 << CALLS_AT | 1 << WAITS | 1 << SIZE | 1 << BLUFFS | 1 << BLUFF_SIZE
                         | 1 << BLUFF_RAISES | 1 << POUNCES | 1 << SEES_EARLY | 1 << BIG_ANTES | 1 << BLUFF_RERAISES
};

enum { HOLDS_ALL = (1 << SETTINGS) - 1 };
enum { BLUFF_RAISER_HOLDS = 1 << WAITS | 1 << BLUFF_RAISES | 1 << BLUFF_SIZE | 1 << SEES_EARLY };

static const Family FAMILIES[] = {
    // rock
    {{{18, 18, 1, 23, 5, 23, 0, .3, 0, 0, 22, 22, .3, .35, 100, 1, 25, 0, 0}}, 1 << BETS_AT | 1 << BLUFFS | 1 << SEES_EARLY},
    // value at the least wager, again and again
    {{{18, 0, 1, 22, 0, 22, 0, .6, 0, 1, 18, 22, .3, .26, 100, 1, 22, 0, 0}}, VALUE_BETTOR_HOLDS | 1 << RERAISES_AT},
    // value at .3
    {{{18, 0, 50, 22, .3, 22, 0, .6, 0, 1, 18, 22, .3, .26, 100, 0, 25, 0, 0}}, VALUE_BETTOR_HOLDS},
    // value at .6
    {{{18, 0, 50, 22, .6, 22, 0, .6, 0, 1, 18, 22, .3, .26, 100, 0, 25, 0, 0}}, VALUE_BETTOR_HOLDS},
    // value at 1
    {{{18, 0, 50, 22, 1, 22, 0, .6, 0, 1, 18, 22, .3, .26, 100, 0, 25, 0, 0}}, VALUE_BETTOR_HOLDS},
    // value at 2
    {{{18, 0, 50, 23, 2, 22, 0, .6, 0, 1, 18, 22, .3, .26, 100, 0, 25, 0, 0}}, VALUE_BETTOR_HOLDS},
    // value at 5
    {{{18, 0, 50, 23, 5, 23, 0, .6, 0, 1, 18, 22, .3, .26, 100, 0, 25, 0, 0}}, VALUE_BETTOR_HOLDS},
    // value all in
    {{{18, 0, 50, 23, 100, 23, 0, .6, 0, 1, 18, 22, .3, .26, 100, 0, 25, 0, 0}}, VALUE_BETTOR_HOLDS},
    // bully
    {{{19, 0, 50, 20, 1, 22, 1, 1, .3, 0, 20, 22, .3, .35, 100, 1, 25, 0, 0}}, 1 << WAITS | 1 << BLUFFS},
    // size reader
    {{{19, 18, 2, 21, 1, 22, .1, 1, .3, 0, 18, 23, .3, .26, 4, 0, 25, 0, 0}}, 1 << SEES_EARLY | 1 << RAISES_BIG},
    // bluff catcher
    {{{15, 0, 50, 22, 1, 18, 0, 5, 0, 1, 16, 0, .3, .18, 2, 0, 25, 0, 0}}, 1 << SEES_BIG_AT | 1 << SEES_EARLY},
    // station
    {{{20, 0, 50, 22, 1, 22, .3, 1, 0, 1, 0, 0, .3, .45, 2, 1, 25, 0, 0}}, 1 << SEES_AT | 1 << SEES_EARLY},
    // raiser
    {{{17, 0, 50, 22, 1, 18, 0, 1, 0, 1, 16, 18, .3, .18, 2, 0, 25, 0, 0}},
     1 << WAITS | 1 << RAISES_AT | 1 << SEES_AT | 1 << SEES_EARLY},
    // bluff raiser
    {{{19, 0, 50, 22, .6, 22, 0, 1, 1, 1, 0, 22, .3, .26, 8, 1, 25, 0, 0}}, BLUFF_RAISER_HOLDS},
    // late bluff raiser
    {{{18, 18, 1, 23, 2, 22, 0, 2, 1, 1, 20, 21, .3, .45, 8, 1, 25, 0, 0}}, BLUFF_RAISER_HOLDS},
    // big bluff raiser
    {{{18, 18, 2, 23, 2, 18, 0, 5, 1, 1, 20, 21, .2, .45, 8, 0, 25, 0, 0}}, BLUFF_RAISER_HOLDS},
    // bluff re-raiser
    {{{18, 18, 50, 22, 1, 22, 1, 1, 0, 1, 18, 21, .3, .26, 100, 1, 23, 1, 0}}, 1 << WAITS | 1 << BLUFFS | 1 << BLUFF_RERAISES},
    // pot builder who then bluffs
    {{{20, 0, 0, 21, 100, 21, 1, 100, 0, 0, 20, 22, .2, .26, 100, 1, 22, 0, 5}}, 1 << WAITS | 1 << BLUFFS | 1 << BUILDS_UNDER},
    // pot builder who then bets for value
    {{{18, 0, 0, 22, 100, 22, 0, 100, 0, 0, 20, 22, .2, .26, 100, 1, 22, 0, 5}}, 1 << WAITS | 1 << BLUFFS | 1 << BUILDS_UNDER},
    // any
    {{{19, 18, 2, 22, .3, 23, 0, .3, 1, 1, 21, 16, .2, .18, 4, 0, 25, 0, 0}}, 0},
};
enum { FAMILY_COUNT = LENGTH(FAMILIES) };

// The antes won lately, and in how many hands.
typedef struct {
    float won, hands;
} Tally;

typedef struct {
    Family family;
    // What its trials have won, and what its surest policy has.
    Tally all, surest;
    // For each option, what it has won beyond the search's mean at the time.
    Tally tallies[SETTINGS][MOST_OPTIONS];
} Search;

// Roughly how far one hand's result is from the mean, in antes.
static const float SWING = 20;

// The searches at one size of table: one for each family, and then one for each lead that a hunt has found.
typedef struct {
    Search list[MOST_SEARCHES];
    int count;
} Searches;

// The hands after which a result counts for about a third as much.
static float memory(const Searches *searches) { return 2500 * searches->count; }

static float mean_won(Tally tally) { return tally.won / (tally.hands + 100); }

static void add_search(Searches *searches, Family family) {
    Search search = {.family = family};
    for (int setting = 0; setting < SETTINGS; setting++)
        for (int option = 0; option < OPTIONS[setting].count; option++)
            if (OPTIONS[setting].values[option] != family.start.settings[setting])
                search.tallies[setting][option] = (Tally){-1500, 1000};
    if (searches->count < MOST_SEARCHES) searches->list[searches->count++] = search;
}

static void add_lead(Searches *searches, Simple lead) { add_search(searches, (Family){lead, HOLDS_ALL}); }

// Near enough to a standard normal.
static float random_error(void) { return 2 * (random_fraction() + random_fraction() + random_fraction()) - 3; }

// A guess at the true mean, some standard errors from that seen.
static float hope(Tally tally, float errors) { return mean_won(tally) + errors * SWING / sqrtf(tally.hands + 100); }

// While exploring, each option is tried as often as it might be the best (Thompson sampling). Otherwise, the surest.
static Simple propose(const Search *search, bool exploring) {
    Simple policy = search->family.start;
    for (int setting = 0; setting < SETTINGS; setting++) {
        if (search->family.held & 1 << setting) continue;
        float best = -1e9;
        for (int option = 0; option < OPTIONS[setting].count; option++) {
            float guess = hope(search->tallies[setting][option], exploring ? random_error() : -1);
            if (guess < best) continue;
            best = guess;
            policy.settings[setting] = OPTIONS[setting].values[option];
        }
    }
    return policy;
}

static void add_result(Tally *tally, float won, bool played, float memory) {
    tally->won += played * won - tally->won / memory;
    tally->hands += played - tally->hands / memory;
}

static void note_result(Search *search, const Simple *policy, float won, float memory) {
    float beyond = won - mean_won(search->all);
    add_result(&search->all, won, true, memory);
    for (int setting = 0; setting < SETTINGS; setting++)
        for (int option = 0; option < OPTIONS[setting].count; option++) {
            bool played = OPTIONS[setting].values[option] == policy->settings[setting];
            add_result(&search->tallies[setting][option], beyond, played, memory);
        }
}

static float random_option(int setting) { return OPTIONS[setting].values[random_below(OPTIONS[setting].count)]; }

static Simple random_simple(void) {
    Simple policy;
    for (int setting = 0; setting < SETTINGS; setting++) policy.settings[setting] = random_option(setting);
    return policy;
}
