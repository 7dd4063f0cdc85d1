// Two hidden layers, their gradient, and Adam. Rows whose input is 0 are skipped.
#pragma once
#include "choices.h"
#include "features.h"

enum { WIDE = 128, NARROW = 64, OUTPUTS = 64 };
// The outputs: a weight on each trait for the policy, the same for the gain in credits, the value, the chance of winning.
enum { POLICY = 0, GAINS = TRAITS, VALUE = 2 * TRAITS, WINS };
// The critic corrects the value with what a seat can't know, which steadies training. It is never saved.
enum { SECRETS = 25, CRITIC_INPUTS = SECRETS + NARROW, CRITIC_WIDTH = 48 };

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

// Eight vectors of eight sums fit in the registers of most processors.
enum { LANES = 8, BLOCK = 64 };
typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
// With its sizes known at each use, a layer's loops unroll into registers.
#define ALWAYS_INLINE static inline __attribute__((always_inline))

// Adds a vector times a matrix to `outputs`. Nearly all the work of training is done here.
ALWAYS_INLINE void add_product(const float *inputs, int count, const void *matrix, int width, float *outputs) {
    int rows[INPUTS + WIDE], found = 0, parts = min(width, BLOCK) / LANES;
    for (int row = 0; row < count; row++) {
        rows[found] = row;
        found += inputs[row] != 0;
    }
    for (int start = 0; start < width; start += BLOCK) {
        Vector sums[BLOCK / LANES], *block = (Vector *)(outputs + start);
        for (int part = 0; part < parts; part++) sums[part] = block[part];
        for (int next = 0; next < found; next++) {
            const Vector *row = (const Vector *)((const float *)matrix + rows[next] * width + start);
            for (int part = 0; part < parts; part++) sums[part] += inputs[rows[next]] * row[part];
        }
        for (int part = 0; part < parts; part++) block[part] = sums[part];
    }
}

ALWAYS_INLINE void multiply(const float *inputs, int count, const void *matrix, int width, float *outputs) {
    memset(outputs, 0, width * sizeof *outputs);
    add_product(inputs, count, matrix, width, outputs);
}

// Also sets the 1 that the next layer's bias is multiplied by.
ALWAYS_INLINE void rectify(float *units, int width) {
    for (int unit = 0; unit < width; unit++) units[unit] = fmaxf(units[unit], 0);
    units[width] = 1;
}

static void evaluate(const Network *weights, Activations *at) {
    multiply(at->inputs, INPUTS, weights->first, WIDE, at->wide);
    rectify(at->wide, WIDE);
    multiply(at->wide, WIDE + 1, weights->second, NARROW, at->narrow);
    rectify(at->narrow, NARROW);
    multiply(at->narrow, NARROW + 1, weights->third, OUTPUTS, at->outputs);
}

// The later layers with rows and columns swapped, to carry slopes back through them.
static _Alignas(64) float second_back[NARROW][WIDE], third_back[OUTPUTS][NARROW];

static void transpose_layers(void) {
    for (int unit = 0; unit < NARROW; unit++) {
        for (int row = 0; row < WIDE; row++) second_back[unit][row] = network.second[row][unit];
        for (int output = 0; output < OUTPUTS; output++) third_back[output][unit] = network.third[unit][output];
    }
}

// Decisions join the gradient a bundle at a time, which is several times as fast as one by one.
enum { BUNDLE = 48 };
static _Alignas(64) struct {
    float wide_slopes[BUNDLE][WIDE], narrow_slopes[BUNDLE][NARROW], output_slopes[BUNDLE][OUTPUTS];
    float inputs[INPUTS][BUNDLE], wide[WIDE + 1][BUNDLE], narrow[NARROW + 1][BUNDLE];
    int count;
} bundle;

static void add_bundle(void) {
    for (int row = 0; row < INPUTS; row++) add_product(bundle.inputs[row], BUNDLE, bundle.wide_slopes, WIDE, gradient.first[row]);
    for (int row = 0; row <= WIDE; row++) add_product(bundle.wide[row], BUNDLE, bundle.narrow_slopes, NARROW, gradient.second[row]);
    for (int row = 0; row <= NARROW; row++)
        add_product(bundle.narrow[row], BUNDLE, bundle.output_slopes, OUTPUTS, gradient.third[row]);
    bundle.count = 0;
}

// `slopes` says which way each output should move, and how much that matters.
static void backpropagate(const Activations *at, const float *slopes) {
    for (int unit = 0; unit < WIDE; unit++) firings[unit] += at->wide[unit] > 0;
    for (int unit = 0; unit < NARROW; unit++) firings[WIDE + unit] += at->narrow[unit] > 0;
    decisions_seen++;
    int place = bundle.count++;
    float *narrow = bundle.narrow_slopes[place], *wide = bundle.wide_slopes[place];
    put(bundle.output_slopes[place], slopes, OUTPUTS);
    multiply(slopes, OUTPUTS, third_back, NARROW, narrow);
    for (int unit = 0; unit < NARROW; unit++) narrow[unit] = at->narrow[unit] > 0 ? narrow[unit] : 0;
    multiply(narrow, NARROW, second_back, WIDE, wide);
    for (int unit = 0; unit < WIDE; unit++) wide[unit] = at->wide[unit] > 0 ? wide[unit] : 0;
    for (int row = 0; row < INPUTS; row++) bundle.inputs[row][place] = at->inputs[row];
    for (int row = 0; row <= WIDE; row++) bundle.wide[row][place] = at->wide[row];
    for (int row = 0; row <= NARROW; row++) bundle.narrow[row][place] = at->narrow[row];
    if (bundle.count == BUNDLE) add_bundle();
}

// Only very deep stacks reach this bound.
static inline float bounded(float error) { return clamp(error, 10); }

// Moves the critic towards what came of a decision, and returns what it had expected.
static float train_critic(const Activations *at, const float *secrets, float outcome, float weight) {
    float inputs[CRITIC_INPUTS], hidden[CRITIC_WIDTH + 1], slopes[CRITIC_WIDTH], expected = at->outputs[VALUE];
    put(put(inputs, secrets, SECRETS), at->narrow, NARROW);
    multiply(inputs, CRITIC_INPUTS, network.critic_first, CRITIC_WIDTH, hidden);
    rectify(hidden, CRITIC_WIDTH);
    for (int unit = 0; unit < CRITIC_WIDTH; unit++) expected += hidden[unit] * network.critic_second[unit];
    float error = weight * bounded(outcome - expected);
    for (int unit = 0; unit < CRITIC_WIDTH; unit++) {
        gradient.critic_second[unit] += error * hidden[unit];
        slopes[unit] = hidden[unit] > 0 ? error * network.critic_second[unit] : 0;
    }
    for (int row = 0; row < CRITIC_INPUTS; row++)
        for (int unit = 0; unit < CRITIC_WIDTH; unit++) gradient.critic_first[row][unit] += inputs[row] * slopes[unit];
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
    transpose_layers();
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
