// The search for the simple policy that wins most from the master. It runs all through training, and again afterwards.
// Every hand tries a new blend of settings, so its result counts towards all sixteen at once.
#pragma once
#include "simple.h"

enum { MOST_OPTIONS = 8 };

typedef struct {
    int count;
    float values[MOST_OPTIONS];
} Options;

static const Options OPTIONS[SETTINGS] = {
    [STANDS_AT] = {6, {15, 17, 18, 19, 20, 21}},
    [CALLS_AT] = {5, {0, 18, 20, 22, 23}},
    [WAITS] = {4, {0, 1, 2, 50}},
    [BETS_AT] = {6, {15, 18, 20, 21, 22, 23}},
    [SIZE] = {6, {.3, .6, 1, 2, 5, 100}},
    [RAISES_AT] = {5, {18, 20, 22, 23, 25}},
    [BLUFFS] = {4, {0, .1, .3, 1}},
    [BLUFF_SIZE] = {6, {.3, .6, 1, 2, 5, 100}},
    [BLUFF_RAISES] = {4, {0, .1, .3, 1}},
    [POUNCES] = {2, {0, 1}},
    [SEES_AT] = {8, {0, 12, 16, 18, 20, 21, 22, 23}},
    [SEES_BIG_AT] = {8, {0, 12, 16, 18, 20, 21, 22, 23}},
    [SEES_EARLY] = {5, {0, .2, .3, .4, .5}},
    [BIG_PRICE] = {5, {.12, .18, .26, .35, .45}},
    [BIG_ANTES] = {4, {2, 4, 8, 100}},
    [RAISES_BIG] = {2, {0, 1}},
};

// Where a search starts, and the settings that it holds there. Left free, most would drift to folding every hand.
typedef struct {
    const char *name;
    Simple start;
    bool held[SETTINGS];
} Family;

static const Family FAMILIES[] = {
    {"rock", {{18, 18, 1, 23, 5, 23, 0, .3, 0, 0, 22, 22, .3, .35, 100, 1}},
     {[BETS_AT] = true, [BLUFFS] = true, [SEES_EARLY] = true}},
    {"early rock", {{20, 0, 50, 23, 1, 23, 0, .3, 0, 0, 18, 22, .3, .26, 100, 0}},
     {[WAITS] = true, [BLUFFS] = true, [SEES_EARLY] = true}},
    {"bully", {{19, 0, 50, 20, 1, 22, 1, 1, .3, 0, 20, 22, .3, .35, 100, 1}},
     {[WAITS] = true, [BLUFFS] = true}},
    {"size reader", {{19, 18, 2, 21, 1, 22, .1, 1, .3, 0, 18, 23, .3, .26, 4, 0}},
     {[SEES_EARLY] = true, [RAISES_BIG] = true}},
    {"bluff catcher", {{15, 0, 50, 22, 1, 18, 0, 5, 0, 1, 16, 0, .3, .18, 2, 0}},
     {[SEES_BIG_AT] = true, [SEES_EARLY] = true}},
    {"station", {{20, 0, 50, 22, 1, 22, .3, 1, 0, 1, 0, 0, .3, .45, 2, 1}},
     {[SEES_AT] = true, [SEES_EARLY] = true}},
    {"raiser", {{17, 0, 50, 22, 1, 18, 0, 1, 0, 1, 16, 18, .3, .18, 2, 0}},
     {[WAITS] = true, [RAISES_AT] = true, [SEES_AT] = true, [SEES_EARLY] = true}},
    {"any", {{19, 18, 2, 22, .3, 23, 0, .3, 1, 1, 21, 16, .2, .18, 4, 0}}, {false}},
};
enum { FAMILY_COUNT = LENGTH(FAMILIES) };

// The antes won lately, and in how many hands.
typedef struct {
    float won, hands;
} Tally;

typedef struct {
    const Family *family;
    Tally all;
    // For each option, what it has won beyond the search's mean at the time.
    Tally tallies[SETTINGS][MOST_OPTIONS];
} Search;

// Roughly how far one hand's result is from the mean, in antes.
static const float SWING = 20;
// The hands after which a result counts for about a third as much.
static const float MEMORY = 20000;

static float mean_won(Tally tally) { return tally.won / (tally.hands + 100); }

static Search start_search(const Family *family) {
    Search search = {.family = family};
    for (int setting = 0; setting < SETTINGS; setting++)
        for (int option = 0; option < OPTIONS[setting].count; option++)
            if (OPTIONS[setting].values[option] != family->start.settings[setting])
                search.tallies[setting][option] = (Tally){-600, 200};
    return search;
}

// Near enough to a standard normal.
static float random_error(void) { return 2 * (random_fraction() + random_fraction() + random_fraction()) - 3; }

// A guess at the true mean, some standard errors from that seen.
static float hope(Tally tally, float errors) { return mean_won(tally) + errors * SWING / sqrtf(tally.hands + 100); }

// While exploring, each option is tried as often as it might be the best (Thompson sampling). Otherwise, the surest.
static Simple propose(const Search *search, bool exploring) {
    Simple policy = search->family->start;
    for (int setting = 0; setting < SETTINGS; setting++) {
        if (search->family->held[setting]) continue;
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

static void add_result(Tally *tally, float won, bool played) {
    tally->won += played * won - tally->won / MEMORY;
    tally->hands += played - tally->hands / MEMORY;
}

static void note_result(Search *search, const Simple *policy, float won) {
    float lead = won - mean_won(search->all);
    add_result(&search->all, won, true);
    for (int setting = 0; setting < SETTINGS; setting++)
        for (int option = 0; option < OPTIONS[setting].count; option++)
            add_result(&search->tallies[setting][option], lead, OPTIONS[setting].values[option] == policy->settings[setting]);
}

static Simple random_simple(void) {
    Simple policy;
    for (int setting = 0; setting < SETTINGS; setting++)
        policy.settings[setting] = OPTIONS[setting].values[random_below(OPTIONS[setting].count)];
    return policy;
}
