/* What all kernels work on. Loops count in size_t, as the compiler can't vectorise an int under -fwrapv. */
#ifndef NIPPON_LAYERS_H
#define NIPPON_LAYERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "format.h"

#define INLINE static inline __attribute__((always_inline))
#define FIRST_SHIFT __builtin_ctz(ON * FIRST_WEIGHT_ONE / ACTIVATION_ONE) /* from a sum to its activation */
#define HEAD_SHIFT __builtin_ctz(WEIGHT_ONE)

enum {
    ACTIVATION_TOP = ACTIVATION_LIMIT * ACTIVATION_ONE - 1,
    MOST_HEADS = 5, /* a value for each of four seats, and the mover's policy */
    DOTS_AT_ONCE = 4,
    NEIGHBOURS = 3, /* that the mixer reads: the seat itself, the next, and the one before */
};

/* What a unit adds to the heads: a weight for the seat's own activation, and one for the mean of the others'. */
typedef struct {
    int16_t value[HEAD_WIDTH][2], policy[HEAD_WIDTH][2];
} HeadWeights;

/* What two units of a value head, side by side, add to the mixer. */
typedef int16_t MixerWeights[HEAD_WIDTH][2];

typedef struct {
    size_t width;
    const int16_t *first;      /* [INPUTS + 1][width]: the last row is the bias */
    const HeadWeights *heads;  /* [width] */
    const MixerWeights *mixer; /* [NEIGHBOURS][HEAD_WIDTH / 2] */
    const int32_t *value_bias, *policy_bias;
    int32_t largest[INPUTS]; /* of the magnitudes in each row of `first` */
} Layers;

/* The first layer's sums for some inputs. */
typedef struct {
    int16_t inputs[INPUTS];
    int16_t sums[]; /* [width] */
} Accumulator;

typedef struct {
    int16_t by_input[INPUTS];
    uint16_t inputs[INPUTS + WIDTH_STEP]; /* those that have changed, and room to write past the end */
    const uint16_t *end;
} Changes;

typedef int16_t Units[MAX_WIDTH];
typedef uint32_t Pairs[MAX_WIDTH]; /* each of a seat's units, and the mean of the others' */
typedef int16_t HeadUnits[HEAD_WIDTH];

typedef struct {
    const char *name;
    /* Work out `to` and its activations from the inputs that differ from those of `from`, which may be `to`.
     * False if a sum is too large to keep: the activations are right even so, but `to` must be cleared. */
    bool (*update)(const Layers *layers, const int16_t *inputs, const Accumulator *from, Accumulator *to,
                   int16_t *units);
    /* Each seat's value head, then the mover's policy head. Their sums wrap around, should the weights be wild. */
    void (*run_heads)(const Layers *layers, Units *units, int seats, int mover, HeadUnits *heads);
    /* A further layer for each seat, over its value head and those of its neighbours in turn order. */
    void (*mix)(const Layers *layers, HeadUnits *heads, int seats, HeadUnits *mixed);
    /* A head's products with the chosen rows of `weights`. Both lists are padded to a multiple of DOTS_AT_ONCE. */
    void (*dots)(const int16_t *head, const int16_t *weights, const uint8_t *rows, size_t count, int32_t *products);
} Kernels;

INLINE int32_t clamp(int32_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : value;
}

INLINE int neighbour(int seat, int which, int seats) {
    int next = seat + 1 < seats ? seat + 1 : 0, previous = seat ? seat - 1 : seats - 1;
    return which == 0 ? seat : which == 1 ? next : previous;
}

/* Fill in `largest`. */
INLINE void measure_weights(Layers *layers) {
    for (size_t input = 0; input < INPUTS; input++) {
        int32_t largest = 0;
        for (size_t unit = 0; unit < layers->width; unit++) {
            int32_t magnitude = __builtin_abs(layers->first[input * layers->width + unit]);
            largest = magnitude > largest ? magnitude : largest;
        }
        layers->largest[input] = largest;
    }
}

/* Set it to inputs that are all 0. */
INLINE void clear_accumulator(const Layers *layers, Accumulator *accumulator) {
    memset(accumulator->inputs, 0, sizeof accumulator->inputs);
    memcpy(accumulator->sums, layers->first + INPUTS * layers->width, layers->width * sizeof(int16_t));
}

/* The sums and activations from unit `first` on, worked out in 32 bits. False if a sum is too large to keep. */
INLINE bool add_changes(const Layers *layers, const Changes *changes, const int16_t *from, int16_t *to, int16_t *units,
                        size_t first) {
    const size_t width = layers->width;
    int32_t sums[MAX_WIDTH], too_large = 0;
    for (size_t unit = first; unit < width; unit++) sums[unit] = from[unit];
    for (const uint16_t *input = changes->inputs; input < changes->end; input++) {
        const int16_t *weights = layers->first + *input * width, change = changes->by_input[*input];
        for (size_t unit = first; unit < width; unit++) sums[unit] += change * weights[unit];
    }
    for (size_t unit = first; unit < width; unit++) {
        too_large |= (sums[unit] <= INT16_MIN) | (sums[unit] >= INT16_MAX);
        to[unit] = (int16_t)sums[unit];
    }
    for (size_t unit = first; unit < width; unit++) units[unit] = clamp(sums[unit] >> FIRST_SHIFT, 0, ACTIVATION_TOP);
    return !too_large;
}

/* The last unit is always 1, so that what reads the head needs no bias. */
INLINE void activate_head(const int32_t *restrict sums, int16_t *restrict head) {
    for (size_t unit = 0; unit < HEAD_WIDTH; unit++)
        head[unit] = (int16_t)clamp(sums[unit] >> HEAD_SHIFT, 0, INT16_MAX);
    head[HEAD_WIDTH - 1] = ACTIVATION_ONE;
}

#endif
