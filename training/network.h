// Two hidden layers, their gradient, and Adam. Rows whose input is 0 are skipped.
// The outputs: a weight on each trait for the policy, the same for the gain in credits, the value, and the chance of winning.
enum { WIDE = 128, NARROW = 64, OUTPUTS = 48, GAINS = TRAITS, VALUE = 2 * TRAITS, WINS };
typedef float Lanes __attribute__((vector_size(64), aligned(4), may_alias));
// One input is always 1, and the later layers have a last row for their bias.
// The critic corrects the value with what a seat can't know, which steadies training. It is never saved.
enum { SECRETS = 24, CLUES = NARROW + SECRETS, CRITIC = 48 };
typedef struct __attribute__((aligned(64))) {
    float first[INPUTS][WIDE], second[WIDE + 1][NARROW], third[NARROW + 1][OUTPUTS], critic[CLUES][CRITIC], verdict[CRITIC];
} Network;
enum { WEIGHTS = sizeof(Network) / sizeof(float), SAVED = WEIGHTS - (CLUES + 1) * CRITIC };
static Network net, frozen, slope, momentum, spread, average;
typedef struct { float x[INPUTS], wide[WIDE + 1], narrow[NARROW + 1], out[OUTPUTS], clues[CLUES], critic[CRITIC + 1]; } Thought;
#define INLINE static inline __attribute__((always_inline))

INLINE int active(const float *x, int n, int *rows) {
    int count = 0;
    EACH(i, n) rows[count] = i, count += x[i] != 0;
    return count;
}
INLINE void layer(const float *x, int n, const float *weights, int width, float *y, int hidden) {
    Lanes sum[WIDE / 16] = {0};
    int rows[WIDE + 2], count = active(x, n, rows);
    EACH(k, count) EACH(j, width / 16) sum[j] += x[rows[k]] * ((const Lanes *)(weights + rows[k] * width))[j];
    EACH(j, width / 16) ((Lanes *)y)[j] = sum[j];
    if (hidden) { EACH(j, width) y[j] = MAX(y[j], 0); y[width] = 1; }
}
static void think(const Network *n, Thought *t) {
    layer(t->x, INPUTS, *n->first, WIDE, t->wide, 1);
    layer(t->wide, WIDE + 1, *n->second, NARROW, t->narrow, 1);
    layer(t->narrow, NARROW + 1, *n->third, OUTPUTS, t->out, 0);
}
INLINE void blame(const float *x, int n, const float *weights, float *slopes, int width, const float *dy, float *dx) {
    int rows[WIDE + 2], count = active(x, n, rows);
    Lanes d[WIDE / 16];
    EACH(j, width / 16) d[j] = ((const Lanes *)dy)[j];
    EACH(k, count) {
        int i = rows[k];
        float input = x[i], sum = 0;
        EACH(j, width / 16) ((Lanes *)(slopes + i * width))[j] += input * d[j];
        if (dx) { EACH(j, width) sum += weights[i * width + j] * dy[j]; dx[i] = sum; }
    }
}
// Moves the critic towards what came of a step, and returns what it had expected.
static float criticise(Thought *t, float outcome, float weight) {
    float value = t->out[VALUE], wish[CRITIC];
    memcpy(t->clues + SECRETS, t->narrow, NARROW * sizeof(float));
    layer(t->clues, CLUES, *net.critic, CRITIC, t->critic, 1);
    EACH(j, CRITIC) value += t->critic[j] * net.verdict[j];
    float miss = weight * MAX(-10, MIN(outcome - value, 10));
    EACH(j, CRITIC) slope.verdict[j] += miss * t->critic[j], wish[j] = t->critic[j] > 0 ? miss * net.verdict[j] : 0;
    blame(t->clues, CLUES, *net.critic, *slope.critic, CRITIC, wish, NULL);
    return value;
}
static float fired[WIDE + NARROW], lessons;
static void learn(const Thought *t, const float *wish) {
    EACH(j, WIDE) fired[j] += t->wide[j] > 0;
    EACH(j, NARROW) fired[WIDE + j] += t->narrow[j] > 0;
    lessons++;
    float narrow[NARROW + 1] = {0}, wide[WIDE + 1] = {0};
    blame(t->narrow, NARROW + 1, *net.third, *slope.third, OUTPUTS, wish, narrow);
    blame(t->wide, WIDE + 1, *net.second, *slope.second, NARROW, narrow, wide);
    blame(t->x, INPUTS, *net.first, *slope.first, WIDE, wide, NULL);
}
static void step(float rate) {
    static int steps;
    float *w = (float *)&net, *d = (float *)&slope, *m = (float *)&momentum, *v = (float *)&spread, *a = (float *)&average;
    steps++;
    float settled = 1 - powf(.998, steps), blend = fmaxf(1.f / steps, .001);
    rate *= fminf(steps / 200.f, 1);
    // Noisy gradients silence most units for good, unless one that seldom fires has its bias raised.
    EACH(j, WIDE + NARROW) {
        float *bias = j < WIDE ? &net.first[ALWAYS_1][j] : &net.second[WIDE][j - WIDE];
        *bias += 10 * rate * fmaxf(.25f - fired[j] / lessons, 0), fired[j] = 0;
    }
    lessons = 0;
    EACH(i, WEIGHTS) {
        m[i] += .1f * (d[i] - m[i]), v[i] += .002f * (d[i] * d[i] - v[i]), d[i] = 0;
        w[i] += rate * (m[i] / (sqrtf(v[i] / settled) + 1e-3f) - .02f * w[i]);
        w[i] = MAX(-7.9f, MIN(w[i], 7.9f));
        a[i] += blend * (w[i] - a[i]);
    }
}
// The file is the weights in order, as little-endian 16-bit counts of 1/4096.
static void save(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) perror(path), exit(1);
    EACH(i, SAVED) { int w = lrintf(((float *)&average)[i] * 4096); fputc(w & 255, file), fputc(w >> 8 & 255, file); }
    fclose(file);
}
static void load(const char *path) {
    EACH(i, WEIGHTS) ((float *)&net)[i] = (chance() - .5f) * .3f;
    EACH(j, CRITIC) net.verdict[j] /= 10;
    if (!strcmp(path, "-")) {
        EACH(i, NARROW + 1) EACH(j, OUTPUTS) net.third[i][j] /= 15;
        // A start that draws for strength and bets small: from pure chance it would learn only to fold.
        static const float start[TRAITS] = {-.5, .5, 0, 0, -.3, -.8, -1.5, -2, 0, .3, 0, 0, 4, 0, 0, 0, 0, 0, 2, 0, 0, 2};
        memcpy(net.third[NARROW], start, sizeof start);
        return;
    }
    FILE *file = fopen(path, "rb");
    if (!file) perror(path), exit(1);
    EACH(i, SAVED) { int low = fgetc(file); ((float *)&net)[i] = (int16_t)(low | fgetc(file) << 8) / 4096.f; }
    fclose(file);
}
