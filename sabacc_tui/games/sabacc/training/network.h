// Two hidden layers, their gradient, and Adam. Rows whose input is 0 are skipped.
#pragma once
#include "choices.h"
#include "features.h"

enum { WIDE = 128, NARROW = 64, OUTPUTS = 64 };
// The outputs: a weight on each trait for the policy, the same for the gain in credits, the value, the chance of winning.
enum { POLICY = 0, GAINS = TRAITS, VALUE = 2 * TRAITS, WINS };
// The critic corrects the value with what a seat can't know, which steadies training. It is never saved.
enum { SECRETS = 24, CRITIC_INPUTS = SECRETS + NARROW, CRITIC_WIDTH = 48 };

// One input is always 1, and the later layers have a last row for their bias.
typedef struct __attribute__((aligned(64))) {
    float first[INPUTS][WIDE], second[WIDE + 1][NARROW], third[NARROW + 1][OUTPUTS];
    float critic_first[CRITIC_INPUTS][CRITIC_WIDTH], critic_second[CRITIC_WIDTH];
} Network;
enum { WEIGHTS = sizeof(Network) / sizeof(float), SAVED_WEIGHTS = WEIGHTS - (CRITIC_INPUTS + 1) * CRITIC_WIDTH };

typedef struct {
    float inputs[INPUTS], wide[WIDE + 1], narrow[NARROW + 1], outputs[OUTPUTS];
} Activations;

// `averaged` follows `network` slowly, and is the one that is saved.
static Network network, averaged, gradient;
// Since the last update: how many decisions there were, and in how many each hidden unit fired.
static float decisions_seen, firings[WIDE + NARROW];

enum { LANES = 16 };
typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
// With its sizes known at each use, a layer's loops unroll into registers.
#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE int nonzero_rows(const float *inputs, int count, int *rows) {
    int found = 0;
    for (int row = 0; row < count; row++) {
        rows[found] = row;
        found += inputs[row] != 0;
    }
    return found;
}

ALWAYS_INLINE void forward(const float *inputs, int count, const float *weights, int width, float *outputs) {
    Vector sums[WIDE / LANES] = {0};
    int rows[INPUTS + WIDE], found = nonzero_rows(inputs, count, rows);
    for (int next = 0; next < found; next++)
        for (int part = 0; part < width / LANES; part++)
            sums[part] += inputs[rows[next]] * ((const Vector *)(weights + rows[next] * width))[part];
    for (int part = 0; part < width / LANES; part++) ((Vector *)outputs)[part] = sums[part];
}

// Also sets the 1 that the next layer's bias is multiplied by.
ALWAYS_INLINE void rectify(float *units, int width) {
    for (int unit = 0; unit < width; unit++) units[unit] = fmaxf(units[unit], 0);
    units[width] = 1;
}

// From the slope at a layer's outputs, adds to the slopes of its weights, and gives that at its inputs if asked.
ALWAYS_INLINE void backward(const float *inputs, int count, const float *weights, float *weight_slopes, int width,
                            const float *output_slopes, float *input_slopes) {
    int rows[INPUTS + WIDE], found = nonzero_rows(inputs, count, rows);
    Vector slopes[WIDE / LANES];
    for (int part = 0; part < width / LANES; part++) slopes[part] = ((const Vector *)output_slopes)[part];
    for (int next = 0; next < found; next++) {
        int row = rows[next];
        float input = inputs[row], sum = 0;
        for (int part = 0; part < width / LANES; part++) ((Vector *)(weight_slopes + row * width))[part] += input * slopes[part];
        if (!input_slopes) continue;
        for (int unit = 0; unit < width; unit++) sum += weights[row * width + unit] * output_slopes[unit];
        input_slopes[row] = sum;
    }
}

static void evaluate(const Network *weights, Activations *at) {
    forward(at->inputs, INPUTS, (const float *)weights->first, WIDE, at->wide);
    rectify(at->wide, WIDE);
    forward(at->wide, WIDE + 1, (const float *)weights->second, NARROW, at->narrow);
    rectify(at->narrow, NARROW);
    forward(at->narrow, NARROW + 1, (const float *)weights->third, OUTPUTS, at->outputs);
}

// `slopes` says which way each output should move, and how much that matters.
static void backpropagate(const Activations *at, const float *slopes) {
    for (int unit = 0; unit < WIDE; unit++) firings[unit] += at->wide[unit] > 0;
    for (int unit = 0; unit < NARROW; unit++) firings[WIDE + unit] += at->narrow[unit] > 0;
    decisions_seen++;
    float narrow[NARROW + 1] = {0}, wide[WIDE + 1] = {0};
    backward(at->narrow, NARROW + 1, (float *)network.third, (float *)gradient.third, OUTPUTS, slopes, narrow);
    backward(at->wide, WIDE + 1, (float *)network.second, (float *)gradient.second, NARROW, narrow, wide);
    backward(at->inputs, INPUTS, (float *)network.first, (float *)gradient.first, WIDE, wide, NULL);
}

// Only very deep stacks reach this bound.
static inline float bounded(float error) { return clamp(error, 10); }

// Moves the critic towards what came of a decision, and returns what it had expected.
static float train_critic(const Activations *at, const float *secrets, float outcome, float weight) {
    float inputs[CRITIC_INPUTS], hidden[CRITIC_WIDTH + 1], slopes[CRITIC_WIDTH], expected = at->outputs[VALUE];
    put(put(inputs, secrets, SECRETS), at->narrow, NARROW);
    forward(inputs, CRITIC_INPUTS, (float *)network.critic_first, CRITIC_WIDTH, hidden);
    rectify(hidden, CRITIC_WIDTH);
    for (int unit = 0; unit < CRITIC_WIDTH; unit++) expected += hidden[unit] * network.critic_second[unit];
    float error = weight * bounded(outcome - expected);
    for (int unit = 0; unit < CRITIC_WIDTH; unit++) {
        gradient.critic_second[unit] += error * hidden[unit];
        slopes[unit] = hidden[unit] > 0 ? error * network.critic_second[unit] : 0;
    }
    backward(inputs, CRITIC_INPUTS, NULL, (float *)gradient.critic_first, CRITIC_WIDTH, slopes, NULL);
    return expected;
}

// Noisy gradients silence most units for good, unless one that seldom fires has its bias raised.
static void revive_units(float rate) {
    for (int unit = 0; unit < WIDE + NARROW; unit++) {
        float *bias = unit < WIDE ? &network.first[CONSTANT_INPUT][unit] : &network.second[WIDE][unit - WIDE];
        *bias += 10 * rate * fmaxf(.25f - firings[unit] / decisions_seen, 0);
        firings[unit] = 0;
    }
    decisions_seen = 0;
}

// One step of Adam, with a warm-up and weight decay. A weight stays within what the file can hold.
static void update_weights(float rate) {
    static int updates;
    static float momentum[WEIGHTS], variance[WEIGHTS];
    float *weights = (float *)&network, *slopes = (float *)&gradient, *averages = (float *)&averaged;
    updates++;
    float correction = 1 - powf(.998, updates), blend = fmaxf(1.f / updates, .001);
    rate *= fminf(updates / 200.f, 1);
    revive_units(rate);
    for (int at = 0; at < WEIGHTS; at++) {
        momentum[at] += .1f * (slopes[at] - momentum[at]);
        variance[at] += .002f * (slopes[at] * slopes[at] - variance[at]);
        slopes[at] = 0;
        float step = momentum[at] / (sqrtf(variance[at] / correction) + 1e-3f) - .02f * weights[at];
        weights[at] = clamp(weights[at] + rate * step, 7.9);
        averages[at] += blend * (weights[at] - averages[at]);
    }
}

static FILE *open_or_exit(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (file) return file;
    perror(path);
    exit(1);
}

// The file is the weights in order, as little-endian 16-bit counts of 1/4096.
static void save_network(const char *path) {
    FILE *file = open_or_exit(path, "wb");
    for (int at = 0; at < SAVED_WEIGHTS; at++) {
        int weight = lrintf(((float *)&averaged)[at] * 4096);
        fputc(weight & 255, file);
        fputc(weight >> 8 & 255, file);
    }
    fclose(file);
}

// A start that draws for strength and bets small: from pure chance it would learn only to fold.
static void start_network(void) {
    for (int at = 0; at < WEIGHTS; at++) ((float *)&network)[at] = (random_fraction() - .5f) * .3f;
    for (int unit = 0; unit < CRITIC_WIDTH; unit++) network.critic_second[unit] /= 10;
    for (int row = 0; row <= NARROW; row++)
        for (int output = 0; output < OUTPUTS; output++) network.third[row][output] /= 15;
    static const float leanings[TRAITS] = {
        [IS_FOLD] = -.5, [IS_SEE] = .5, [IS_WAGER] = 0, 0, -.3, -.8, -1.5, -2, [IS_CALL] = .3,
        [DRAW_CHANGES] = 4, [DRAW_CHANGES + 6] = 2, [DRAW_CHANGES + 9] = 2, [TOPS_SHOWN] = 2,
        [IS_LOCK] = -.5, [LOCK_CHANGES] = 1, [LOCK_CHANGES + 3] = 2,
    };
    memcpy(network.third[NARROW] + POLICY, leanings, sizeof leanings);
}

static void load_network(const char *path) {
    FILE *file = open_or_exit(path, "rb");
    uint8_t bytes[SAVED_WEIGHTS + 1][2];
    if (fread(bytes, 2, SAVED_WEIGHTS + 1, file) != SAVED_WEIGHTS) {
        fprintf(stderr, "%s is not a network of this shape.\n", path);
        exit(1);
    }
    for (int at = 0; at < SAVED_WEIGHTS; at++) ((float *)&network)[at] = (int16_t)(bytes[at][0] | bytes[at][1] << 8) / 4096.f;
    fclose(file);
}
