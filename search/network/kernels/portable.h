/* The kernels in plain C. All others must give the same bits. */
#include "layers.h"

static bool update_portable(const Layers *layers, const int16_t *inputs, const Accumulator *from, Accumulator *to,
                            int16_t *units) {
    Changes changes;
    uint16_t *end = changes.inputs;
    for (size_t input = 0; input < INPUTS; input++) {
        int16_t now = clamp(inputs[input], -INPUT_TOP, INPUT_TOP);
        changes.by_input[input] = now - from->inputs[input];
        to->inputs[input] = now;
    }
    for (size_t input = 0; input < INPUTS; input++) {
        *end = input;
        end += changes.by_input[input] != 0;
    }
    changes.end = end;
    return add_changes(layers, &changes, from->sums, to->sums, units, 0);
}

INLINE void add_unit(int32_t *sums, const int16_t (*weights)[2], int16_t one, int16_t other) {
    for (size_t index = 0; index < HEAD_WIDTH; index++)
        sums[index] = (int32_t)((uint32_t)sums[index] + one * weights[index][0] + other * weights[index][1]);
}

static void run_heads_portable(const Layers *layers, Units *units, int seats, int mover, HeadUnits *heads) {
    int32_t sums[MOST_HEADS][HEAD_WIDTH];
    for (int head = 0; head <= seats; head++)
        memcpy(sums[head], head < seats ? layers->value_bias : layers->policy_bias, sizeof sums[head]);
    for (size_t unit = 0; unit < layers->width; unit++) {
        int total = 0;
        for (int seat = 0; seat < seats; seat++) total += units[seat][unit];
        for (int seat = 0; total && seat < seats; seat++) {
            int16_t own = units[seat][unit], mean = (total - own) / (seats - 1);
            add_unit(sums[seat], layers->heads[unit].value, own, mean);
            if (seat == mover) add_unit(sums[seats], layers->heads[unit].policy, own, mean);
        }
    }
    for (int head = 0; head <= seats; head++) activate_head(sums[head], heads[head]);
}

static void mix_portable(const Layers *layers, HeadUnits *heads, int seats, HeadUnits *mixed) {
    for (int seat = 0; seat < seats; seat++) {
        int32_t sums[HEAD_WIDTH] = {0};
        const MixerWeights *weights = layers->mixer;
        for (int which = 0; which < NEIGHBOURS; which++) {
            const int16_t *head = heads[neighbour(seat, which, seats)];
            for (size_t unit = 0; unit < HEAD_WIDTH; unit += 2) add_unit(sums, *weights++, head[unit], head[unit + 1]);
        }
        activate_head(sums, mixed[seat]);
    }
}

static void dots_portable(const int16_t *head, const int16_t *weights, const uint8_t *rows, size_t count,
                          int32_t *products) {
    for (size_t index = 0; index < count; index++) {
        const int16_t *row = weights + rows[index] * HEAD_WIDTH;
        uint32_t sum = 0;
        for (size_t unit = 0; unit < HEAD_WIDTH; unit++) sum += head[unit] * row[unit];
        products[index] = (int32_t)sum;
    }
}

static const Kernels kernels_portable = {"portable", update_portable, run_heads_portable, mix_portable, dots_portable};
