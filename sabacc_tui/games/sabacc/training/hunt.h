// The hunt for a policy that beats a master which stands still.
// A family's search tunes each setting alone, and misses policies that need two changed at once. This tries whole ones.
#pragma once
#include <sys/wait.h>
#include <unistd.h>

#include "measuring.h"

enum { MOST_CANDIDATES = 20000, HANDS_A_TRIAL = 500, TRIALS_A_VARIANT = 6, LEADS_PRINTED = 6 };
enum { TRAINING_HUNT_HANDS = 1400000, TRAINING_HUNT_LEADS = 2 };

typedef struct {
    Simple policy;
    double won, squares;
    int hands;
} Candidate;

static Candidate candidates[MOST_CANDIDATES];
static int candidate_count;

static void add_candidate(Simple policy) {
    for (int at = 0; at < candidate_count; at++)
        if (!memcmp(&candidates[at].policy, &policy, sizeof policy)) return;
    if (candidate_count < MOST_CANDIDATES) candidates[candidate_count++] = (Candidate){policy};
}

// The candidate with the highest mean plus so many standard errors. One that has not played comes first.
static Candidate *best_candidate(float errors) {
    Candidate *best = NULL;
    double highest = -INT32_MAX;
    for (Candidate *candidate = candidates; candidate < candidates + candidate_count; candidate++) {
        if (!candidate->hands) return candidate;
        // A short trial may not yet have met the hand in which a stack goes in, so allow for one.
        double bound = (candidate->won + errors * sqrt(candidate->squares + 100 * 100)) / candidate->hands;
        if (bound <= highest) continue;
        highest = bound;
        best = candidate;
    }
    return best;
}

static void try_candidate(Candidate *candidate, int seats) {
    for (int hand = 0; hand < HANDS_A_TRIAL; hand++) {
        float won = play_among(SIMPLE, MASTER, seats, candidate->hands++, &candidate->policy);
        candidate->won += won;
        candidate->squares += won * won;
    }
}

static Simple variant_of(Simple policy) {
    for (int changes = ONE_OF(1, 2, 2, 3); changes; changes--) {
        int setting = random_below(SETTINGS);
        policy.settings[setting] = random_option(setting);
    }
    return policy;
}

// Each line is a number of seats and the settings of a policy that has done well there against some master.
static void add_known_leads(void) {
    FILE *file = open_or_exit("leads.txt", "r");
    Simple lead;
    for (int seats; fscanf(file, "%d", &seats) == 1; add_lead(searches_for(seats), lead))
        for (int setting = 0; setting < SETTINGS; setting++)
            if (fscanf(file, "%f", &lead.settings[setting]) != 1) exit(1);
    fclose(file);
}

// It starts from every search's policy. Whichever candidate may yet be the best plays on,
// and one that keeps being chosen adds variants of itself.
static void hunt(int seats, int hands) {
    const Searches *searches = searches_for(seats);
    candidate_count = 0;
    for (int at = 0; at < searches->count; at++) add_candidate(propose(&searches->list[at], false));
    for (int trial = 0; trial < hands / HANDS_A_TRIAL; trial++) {
        Candidate *candidate = best_candidate(2);
        try_candidate(candidate, seats);
        if (candidate->hands % (TRIALS_A_VARIANT * HANDS_A_TRIAL) == 0) add_candidate(variant_of(candidate->policy));
    }
    while (!best_candidate(0)->hands) try_candidate(best_candidate(0), seats);
}

// Takes out the surest winner that is left, and prints it with its score on fresh hands.
static Simple take_lead(int seats, int hands) {
    Candidate *best = best_candidate(-1);
    Simple lead = best->policy;
    *best = candidates[--candidate_count];
    printf("%d", seats);
    for (int setting = 0; setting < SETTINGS; setting++) printf(" %g", lead.settings[setting]);
    report_winnings("wins", SIMPLE, MASTER, seats, hands, &lead);
    puts("");
    return lead;
}

static void print_leads(int seats, int hands) {
    hunt(seats, hands);
    printf("%d policies tried\n", candidate_count);
    for (int lead = 0; lead < LEADS_PRINTED; lead++) take_lead(seats, hands / 25);
}

// Hunts in a second process while training goes on. Returns the pipe that its leads will come by.
static int start_training_hunt(void) {
    int ends[2];
    fflush(stdout);
    pid_t child = pipe(ends) ? -1 : fork();
    if (child < 0) {
        perror("hunt");
        exit(1);
    }
    if (child) {
        close(ends[1]);
        return ends[0];
    }
    network = averaged;
    for (int size = 0; size < SIZE_COUNT; size++) {
        hunt(SEARCHED_SEATS[size], TRAINING_HUNT_HANDS);
        for (int count = 0; count < TRAINING_HUNT_LEADS; count++) {
            Simple lead = take_lead(SEARCHED_SEATS[size], TRAINING_HUNT_HANDS / 40);
            if (write(ends[1], &lead, sizeof lead) < 0) exit(1);
        }
    }
    exit(0);
}

// Waits for the hunt, and makes its leads sparring partners.
static void finish_training_hunt(int leads) {
    Simple lead;
    for (int count = 0; read(leads, &lead, sizeof lead) == sizeof lead; count++)
        add_lead(&searches_by_size[count / TRAINING_HUNT_LEADS], lead);
    close(leads);
    wait(NULL);
}
