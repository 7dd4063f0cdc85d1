// Rough figures to steer training by.
// The published figures come from benchmarks/, which plays the game itself.
#pragma once
#include "sparring.h"

// The antes that one bot wins in a hand at a table of another. The Sabacc pot carries over.
static float play_among(Bot one, Bot others, int seats, int hand, const Simple *policy) {
    task = PLAYING;
    if (!hand) table.sabacc_pot = 0;
    set_usual_table(seats);
    for (int seat = 0; seat < seats; seat++) bots[seat] = seat == hand % seats ? one : others;
    if (policy) policies[hand % seats] = *policy;
    play_hand();
    return antes_won(hand % seats);
}

// Prints antes a hand, with a 95% interval.
static void print_mean(const char *name, double sum, double squares, int count) {
    double mean = sum / count;
    printf("  %s %.2f ± %.2f", name, mean, 1.96 * sqrt((squares / count - mean * mean) / count));
}

static void report_winnings(const char *name, Bot one, Bot others, int seats, int hands, const Simple *policy) {
    double sum = 0, squares = 0;
    for (int hand = 0; hand < hands; hand++) {
        float won = play_among(one, others, seats, hand, policy);
        sum += won;
        squares += won * won;
    }
    print_mean(name, sum, squares, hands);
}

// Heads-up under Cloud City, with the same luck from both seats.
static void report_locking(int deals) {
    double sum = 0, squares = 0;
    for (int deal = 0; deal < deals; deal++) {
        uint64_t luck = random_state;
        float won = 0;
        for (int seat = 0; seat < 2; seat++) {
            random_state = luck;
            table.sabacc_pot = 0;
            set_usual_table(2);
            set_cloud_city();
            bots[seat] = MASTER;
            bots[!seat] = LOCKLESS;
            play_hand();
            won += (antes_won(seat) - antes_won(!seat)) / 4;
        }
        sum += won;
        squares += won * won;
    }
    print_mean("lockless", sum, squares, deals);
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
    for (int hand = 0; hand < hands; hand++) play_among(MASTER, MASTER, seats, hand, NULL);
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
    for (Bot bot = THRESHOLD; bot < REGULAR; bot++) report_winnings(BOT_NAMES[bot], MASTER, bot, 2, hands / 2, NULL);
    report_locking(hands);
    for (int size = 0; size < SIZE_COUNT; size++) {
        int seats = SEARCHED_SEATS[size];
        printf("\n%d seats:", seats);
        report_winnings("regular", MASTER, REGULAR, seats, hands, NULL);
        report_tells(seats, hands / 8);
        const Searches *searches = searches_for(seats);
        if (!searches->list->surest.hands) continue;
        printf("  searches win");
        for (int at = 0; at < searches->count; at++) printf(" %.1f", mean_won(searches->list[at].surest));
    }
    float nights = hands / 100, lasting = 0, pots = 0;
    for (int night = 0; night < nights; night++) lasting += night_lasts(11, &pots);
    printf("\nnights with nobody broke before hand 12: %.0f%%  mean pot %.0f antes\n", 100 * lasting / nights,
           pots / nights / USUAL_ANTE);
    fflush(stdout);
}
