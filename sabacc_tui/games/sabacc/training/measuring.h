// Rough figures to steer training by, and the long search for a policy that beats the master.
// The published figures come from benchmarks/, which plays the game itself.
#pragma once
#include "sparring.h"

// The antes a hand that one bot wins at a table of another. The Sabacc pot carries over.
static float winnings(Bot one, Bot others, int seats, int hands, Simple *policy) {
    float won = 0;
    task = PLAYING;
    table.sabacc_pot = 0;
    for (int hand = 0; hand < hands; hand++) {
        set_usual_table(seats);
        for (int seat = 0; seat < seats; seat++) {
            bots[seat] = seat == hand % seats ? one : others;
            policies[seat] = policy;
        }
        play_hand();
        won += antes_won(hand % seats);
    }
    return won / hands;
}

// Wagers by their size in antes, and those made before a call is possible.
static struct {
    float by_size[USUAL_STACK], sabaccs_by_size[USUAL_STACK], all, early, early_20_or_better;
} wagers;

static void count_wager(const Decision *decision) {
    Move move = decision->choices.list[decision->chosen].move;
    int held = rank(&table.seats[decision->seat].cards);
    if (move.kind != WAGER) return;
    wagers.all++;
    wagers.by_size[move.amount / USUAL_ANTE]++;
    wagers.sabaccs_by_size[move.amount / USUAL_ANTE] += held >= SABACC_RANK;
    wagers.early += turns_to_wait() > 0;
    wagers.early_20_or_better += turns_to_wait() && held / 2 >= 20;
}

static void report_tells(int seats, int hands) {
    memset(&wagers, 0, sizeof wagers);
    observer = count_wager;
    winnings(MASTER, MASTER, seats, hands, NULL);
    observer = NULL;
    float biggest = 0, sabaccs = 0;
    for (int size = USUAL_STACK - 1; size && biggest < wagers.all / 20; size--) {
        biggest += wagers.by_size[size];
        sabaccs += wagers.sabaccs_by_size[size];
    }
    printf("  tells %.0f%% %.0f%%", 100 * sabaccs / biggest, 100 * wagers.early_20_or_better / wagers.early);
}

// Whether five masters all still have credits after this many hands. The deal moves left.
static bool night_lasts(int hands, float *pots) {
    set_usual_table(5);
    table.sabacc_pot = 0;
    for (int seat = 0; seat < 5; seat++) bots[seat] = MASTER;
    for (int hand = 0; hand < hands; hand++) {
        play_hand();
        if (!hand) *pots += table.hand_pot;
        int first = table.seats[0].credits;
        for (int seat = 0; seat < 5; seat++) {
            table.seats[seat].credits = seat < 4 ? table.seats[seat + 1].credits : first;
            if (!table.seats[seat].credits) return false;
        }
    }
    return true;
}

static void report(int hands) {
    printf("heads-up:");
    for (Bot bot = THRESHOLD; bot < SIMPLE; bot++) printf("  %s %.1f", BOT_NAMES[bot], winnings(MASTER, bot, 2, hands, NULL));
    for (int pool = 0; pool < POOL_COUNT; pool++) {
        int seats = POOL_SEATS[pool];
        printf("\n%d seats:  regular %.2f", seats, winnings(MASTER, REGULAR, seats, hands, NULL));
        printf("  best simple wins %.2f", winnings(SIMPLE, MASTER, seats, hands / 2, pools[pool]));
        report_tells(seats, hands / 4);
    }
    float nights = hands / 50, lasting = 0, pots = 0;
    for (int night = 0; night < nights; night++) lasting += night_lasts(11, &pots);
    printf("\nnights with nobody broke before hand 12: %.0f%%  mean pot %.0f antes\n", 100 * lasting / nights,
           pots / nights / USUAL_ANTE);
    fflush(stdout);
}

// Evolution against a master that stands still. It prints leads for benchmarks/exploits.py.
static void hunt(int seats, int generations) {
    enum { HANDS = 400, FINALISTS = 4, FINAL_HANDS = 8000 };
    Simple *pool = pool_for(seats);
    for (int generation = 0; generation < generations; generation++) {
        for (Simple *policy = pool; policy < pool + POOL_SIZE; policy++) {
            policy->won += HANDS * winnings(SIMPLE, MASTER, seats, HANDS, policy);
            policy->hands += HANDS;
        }
        evolve(pool);
    }
    for (Simple *policy = pool; policy < pool + FINALISTS; policy++) {
        printf("%d seats: ", seats);
        for (int setting = 0; setting < SETTINGS; setting++) printf("%g, ", policy->settings[setting]);
        printf("wins %.2f\n", winnings(SIMPLE, MASTER, seats, FINAL_HANDS, policy));
    }
}
