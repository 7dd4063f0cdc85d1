// Actor-critic: turns the decisions of a finished hand into a gradient.
#pragma once
#include "players.h"

// The lambda of TD(lambda): the part of an outcome that comes from beyond the seat's next decision.
static const float LOOK_BEYOND = .6;

// What a decision led to, in its own units: a blend of the seat's later expectations and the hand's end.
// A value must not lean on one in much larger units, as that magnifies its errors until training diverges.
static float outcome(const Decision *decision, bool for_value) {
    float left = 1, credits = 0;
    for (const Decision *next = decision + 1; next < decisions + decision_count; next++) {
        if (next->seat != decision->seat) continue;
        float ratio = for_value ? fminf(decision->unit / next->unit, 1) : 1;
        float beyond = (1 - (1 - LOOK_BEYOND) * ratio * ratio) * fminf(next->likelihood, 1);
        credits += left * (1 - beyond) * (next->credits + next->unit * next->expected);
        left *= beyond;
    }
    return (credits + left * mean_ending[decision->seat] - decision->credits) / decision->unit;
}

static void add_policy_slopes(const Decision *decision, float advantage, float entropy, float *slopes) {
    const Choices *choices = &decision->choices;
    const float *chances = decision->chances;
    // Bets need mixing more than draws and locks do.
    MoveKind first = choices->list[0].move.kind;
    float mixing = first == STAND || first == PASS ? entropy / 5 : entropy;
    // Big pots are rare, but most of what a rival can win is won in them.
    float weight = fminf(sqrtf(decision->unit / rules.ante / 12), 3);
    float logs[MOST_CHOICES], mean_log = 0, allowed = 0;
    for (int at = 0; at < choices->count; at++) {
        logs[at] = logf(chances[at] + 1e-12f);
        mean_log += chances[at] * logs[at];
        allowed += choices->list[at].allowed;
    }
    for (int at = 0; at < choices->count; at++) {
        if (!choices->list[at].allowed) continue;
        float push = advantage * ((at == decision->chosen) - chances[at]) - mixing * chances[at] * (logs[at] - mean_log);
        // A faint pull towards every move, so that none is given up for good.
        push += mixing * .02f * (1 - allowed * chances[at]);
        for (int trait = 0; trait < TRAITS; trait++) slopes[trait] += SHARPNESS * weight * push * choices->list[at].traits[trait];
    }
}

static void add_gain_slopes(const Decision *decision, float advantage, float *slopes) {
    const float *traits = decision->choices.list[decision->chosen].traits;
    float error = bounded(advantage - weigh(decision->activations.outputs + GAINS, traits));
    for (int trait = 0; trait < TRAITS; trait++) slopes[trait] += error * traits[trait];
}

// From the last decision back, as each outcome leans on later expectations. Returns how many there were.
static int learn_from_hand(float entropy) {
    int count = decision_count;
    for (int at = count - 1; at >= 0; at--) {
        Decision *decision = &decisions[at];
        const float *outputs = decision->activations.outputs;
        float slopes[OUTPUTS] = {0}, value = outcome(decision, true), value_weight = explorer < 0;
        decision->expected = train_critic(&decision->activations, decision->secrets, value, value_weight);
        float advantage = outcome(decision, false) - decision->expected;
        if (task == LEARNING_WORTH) add_gain_slopes(decision, advantage, slopes + GAINS);
        else add_policy_slopes(decision, bounded(advantage), entropy, slopes + POLICY);
        slopes[VALUE] = value_weight * .5f * bounded(value - outputs[VALUE]);
        slopes[WINS] = 2 * (decision->showdown_share - 1 / (1 + expf(-outputs[WINS])));
        backpropagate(&decision->activations, slopes);
    }
    decision_count = 0;
    return count;
}
