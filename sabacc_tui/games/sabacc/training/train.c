// Trains the card game's master against itself and the sparring partners. train.sh runs it.
#include "hunt.h"
#include "learning.h"

static const char USAGE[] =
    "train play FROM|- TO SEED BATCHES RATE LAST_RATE ENTROPY LAST_ENTROPY   learn to play, from a network or from nothing\n"
    "train harden FROM TO SEED BATCHES RATE LAST_RATE ENTROPY LAST_ENTROPY   learn more, against what hunts find meanwhile\n"
    "train worth PLAY FROM TO SEED BATCHES RATE LAST_RATE                    learn what PLAY's moves are worth\n"
    "train report FROM HANDS                                                 print rough figures\n"
    "train hunt FROM SEATS SEED HANDS                                        search for a policy that beats it, from leads.txt\n"
    "train trace FROM HANDS                                                  print hands for a test to replay\n";

enum { BATCH_DECISIONS = 4096, BATCHES_A_ROUND = 8000 };

// A number that moves evenly from the first batch to the last.
typedef struct {
    float first, last;
} Schedule;

static float scheduled(Schedule schedule, float done) { return schedule.first + done * (schedule.last - schedule.first); }

static void save_and_report(const char *path, int batch) {
    Network latest = network;
    network = averaged;
    save_network(path);
    printf("after %d batches\n", batch);
    if (task == LEARNING_PLAY) report(6000);
    network = latest;
}

static void train(Task wanted, const char *path, int batches, Schedule rate, Schedule entropy) {
    int leads = 0;
    for (int batch = 1; batch <= batches; batch++) {
        float done = (float)batch / batches;
        task = wanted;
        for (int learnt = 0; learnt < BATCH_DECISIONS; learnt += learn_from_hand(scheduled(entropy, done))) spar();
        update_weights(scheduled(rate, done));
        // The last round has no hunt, as nothing would be learnt from it.
        if (hardening && batch % BATCHES_A_ROUND == 1 && batch + BATCHES_A_ROUND < batches) leads = start_training_hunt();
        if (batch % BATCHES_A_ROUND && batch < batches) continue;
        if (leads) finish_training_hunt(leads);
        leads = 0;
        save_and_report(path, batch);
    }
}

static void print_numbers(const char *name, const float *numbers, int count) {
    printf("%s", name);
    for (int at = 0; at < count; at++) printf(" %g", numbers[at]);
    puts("");
}

static void print_decision(const Decision *decision) {
    const Choice *chosen = &decision->choices.list[decision->chosen];
    bool names_card = chosen->move.kind == SWITCH || chosen->move.kind == LOCK;
    int amount = names_card ? table.seats[decision->seat].cards.values[chosen->move.amount] : chosen->move.amount;
    printf("move %d %d\n", chosen->move.kind, amount);
    print_numbers("traits", chosen->traits, TRAITS);
    print_numbers("features", decision->activations.inputs, INPUTS);
    print_numbers("outputs", decision->activations.outputs, OUTPUTS);
    printf("wagers");
    for (const Choice *choice = decision->choices.list; choice < decision->choices.list + decision->choices.count; choice++)
        if (choice->move.kind == WAGER && choice->allowed) printf(" %d", choice->move.amount);
    puts("");
}

static void trace(int hands) {
    tracing = true;
    observer = print_decision;
    for (int hand = 0; hand < hands; hand++) {
        set_usual_table(ONE_OF(2, 2, 3, 5));
        table.sabacc_pot = 0;
        vary_rules();
        vary_stakes();
        if (one_in(4)) set_cloud_city();
        printf("rules %d %d %d %d %d %d %d %d %d %.0f\n", rules.hand_size, rules.call_turn, rules.max_turns, rules.bet_limit,
               rules.pot_penalty, rules.any_time, rules.field, rules.redeals, rules.call_penalty, rules.shift_chance * 60);
        printf("stakes %d %d", rules.ante, table.sabacc_pot);
        for (int seat = 0; seat < table.seat_count; seat++) printf(" %d", table.seats[seat].credits);
        puts("");
        play_hand();
    }
}

static void prepare(const char *path, int seed) {
    random_state = seed;
    prepare_odds();
    start_network();
    if (strcmp(path, "-")) load_network(path);
    for (int size = 0; size < SIZE_COUNT; size++)
        for (int family = 0; family < FAMILY_COUNT; family++) add_search(&searches_by_size[size], FAMILIES[family]);
}

int main(int count, char **words) {
    const char *command = count > 1 ? words[1] : "";
    hardening = !strcmp(command, "harden");
    if ((!strcmp(command, "play") || hardening) && count == 10) {
        prepare(words[2], atoi(words[4]));
        if (hardening) add_known_leads();
        Schedule rate = {atof(words[6]), atof(words[7])}, entropy = {atof(words[8]), atof(words[9])};
        train(LEARNING_PLAY, words[3], atoi(words[5]), rate, entropy);
    } else if (!strcmp(command, "worth") && count == 9) {
        prepare(words[2], atoi(words[5]));
        fixed_network = network;
        load_network(words[3]);
        train(LEARNING_WORTH, words[4], atoi(words[6]), (Schedule){atof(words[7]), atof(words[8])}, (Schedule){0, 0});
    } else if (!strcmp(command, "report") && count == 4) {
        prepare(words[2], 0);
        report(atoi(words[3]));
    } else if (!strcmp(command, "hunt") && count == 6 && atoi(words[3]) >= 2 && atoi(words[3]) <= MOST_SEATS) {
        prepare(words[2], atoi(words[4]));
        add_known_leads();
        print_leads(atoi(words[3]), atoi(words[5]));
    } else if (!strcmp(command, "trace") && count == 4) {
        prepare(words[2], 0);
        trace(atoi(words[3]));
    } else {
        fputs(USAGE, stderr);
        return 2;
    }
}
