/* What all kernels work on, and the small loops that they share. Each kernel's compiler options vectorise those. */
#ifndef NIPPON_LAYERS_H
#define NIPPON_LAYERS_H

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
};

typedef struct {
    const int16_t *weights; /* [width][HEAD_WIDTH][2]: for a seat's own unit, and for the mean of the others' */
    const int32_t *bias;
} Head;

typedef struct {
    int width;
    const int16_t *first; /* [INPUTS + 1][width]: the last row is the bias */
    Head value, policy;
} Layers;

/* The first layer's sums for some inputs. They can't overflow. The order of the sums is the kernel's own affair. */
typedef struct {
    int16_t inputs[INPUTS];
    int32_t sums[]; /* [width] */
} Accumulator;

typedef int16_t Units[MAX_WIDTH];
typedef int16_t HeadUnits[HEAD_WIDTH];

typedef struct {
    const char *name;
    /* Set the accumulator to inputs that are all 0. */
    void (*start)(const Layers *layers, Accumulator *accumulator);
    /* Work out `to` and its activations from the inputs that differ from those of `from`, which may be `to`. */
    void (*update)(const Layers *layers, const int16_t *inputs, const Accumulator *from, Accumulator *to,
                   int16_t *units);
    /* Each seat's value head, then the mover's policy head. Their sums wrap around, should the weights be wild. */
    void (*run_heads)(const Layers *layers, Units *units, int seats, int mover, HeadUnits *heads);
    /* A head's products with the chosen rows of `weights`. Both lists are padded to a multiple of DOTS_AT_ONCE. */
    void (*dots)(const int16_t *head, const int16_t *weights, const uint8_t *rows, int count, int32_t *products);
} Kernels;

INLINE int32_t clamp(int32_t value, int32_t low, int32_t high) { return value < low ? low : value > high ? high : value; }

INLINE const int16_t *first_bias(const Layers *layers) { return layers->first + INPUTS * layers->width; }

INLINE void add_up_seats(Units *units, int seats, int width, int16_t *restrict total) {
    for (int unit = 0; unit < width; unit++) total[unit] = units[0][unit] + units[1][unit];
    for (int seat = 2; seat < seats; seat++)
        for (int unit = 0; unit < width; unit++) total[unit] += units[seat][unit];
}

/* What a head reads: each of a seat's units, and beside it the others' mean, rounded down. */
INLINE void pair_with_others(const int16_t *restrict own, const int16_t *restrict total, int seats, int width,
                             int16_t *restrict pairs) {
    uint16_t share = UINT16_MAX / (seats - 1);
    for (int unit = 0; unit < width; unit++) {
        pairs[2 * unit] = own[unit];
        pairs[2 * unit + 1] = (int16_t)((uint32_t)(uint16_t)(total[unit] - own[unit] + 1) * share >> 16);
    }
}

/* The last unit is always 1, so that what reads the head needs no bias. */
INLINE void activate_head(const int32_t *restrict sums, int16_t *restrict head) {
    for (int unit = 0; unit < HEAD_WIDTH; unit++)
        head[unit] = (int16_t)(unit == HEAD_WIDTH - 1 ? ACTIVATION_ONE : clamp(sums[unit] >> HEAD_SHIFT, 0, INT16_MAX));
}

#endif
