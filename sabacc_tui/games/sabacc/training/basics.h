// Small sums, and the one generator that all luck comes from.
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))
// One of the numbers listed, evenly. List a number twice to make it twice as likely.
#define ONE_OF(...) ((float[]){__VA_ARGS__})[random_below(LENGTH(((float[]){__VA_ARGS__})))]

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }
static inline float clamp(float number, float bound) { return fmaxf(-bound, fminf(number, bound)); }
static inline int in_chips(float credits) { return (int)credits / 3 * 3; }

static uint64_t random_state;

static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    return (bits ^ bits >> 27) * 0x94d049bb133111eb;
}

// SplitMix64.
static inline uint32_t random_bits(void) { return scramble(random_state += 0x9e3779b97f4a7c15) >> 32; }
static inline int random_below(int limit) { return (uint64_t)random_bits() * limit >> 32; }
static inline float random_fraction(void) { return (random_bits() >> 8) / 16777216.f; }
static inline bool one_in(int ways) { return !random_below(ways); }
