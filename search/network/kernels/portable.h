/* The kernels in plain C. All others must give the same bits. */
#include "layers.h"

static void start_portable(const Layers *layers, Accumulator *accumulator) {
    memset(accumulator->inputs, 0, sizeof accumulator->inputs);
    for (int unit = 0; unit < layers->width; unit++) accumulator->sums[unit] = first_bias(layers)[unit];
}

static void update_portable(const Layers *layers, const int16_t *inputs, const Accumulator *from, Accumulator *to,
                            int16_t *units) {
    const int width = layers->width;
    memmove(to, from, sizeof(Accumulator) + width * sizeof(int32_t));
    for (int input = 0; input < INPUTS; input++) {
        int16_t change = clamp(inputs[input], -INPUT_TOP, INPUT_TOP) - to->inputs[input];
        if (!change) continue;
        to->inputs[input] += change;
        for (int unit = 0; unit < width; unit++) to->sums[unit] += change * layers->first[input * width + unit];
    }
    for (int unit = 0; unit < width; unit++) units[unit] = clamp(to->sums[unit] >> FIRST_SHIFT, 0, ACTIVATION_TOP);
}

static void run_head_portable(const Head *head, const int16_t *pairs, int width, int16_t *out) {
    int32_t sums[HEAD_WIDTH];
    memcpy(sums, head->bias, sizeof sums);
    for (int unit = 0; unit < width; unit++) {
        const int16_t *weights = head->weights + 2 * HEAD_WIDTH * unit, own = pairs[2 * unit], mean = pairs[2 * unit + 1];
        if (!own && !mean) continue;
        for (int index = 0; index < HEAD_WIDTH; index++)
            sums[index] = (int32_t)((uint32_t)sums[index] + own * weights[2 * index] + mean * weights[2 * index + 1]);
    }
    activate_head(sums, out);
}

static void run_heads_portable(const Layers *layers, Units *units, int seats, int mover, HeadUnits *heads) {
    int16_t total[MAX_WIDTH], pairs[2 * MAX_WIDTH];
    add_up_seats(units, seats, layers->width, total);
    for (int seat = 0; seat < seats; seat++) {
        pair_with_others(units[seat], total, seats, layers->width, pairs);
        run_head_portable(&layers->value, pairs, layers->width, heads[seat]);
        if (seat == mover) run_head_portable(&layers->policy, pairs, layers->width, heads[seats]);
    }
}

static void dots_portable(const int16_t *head, const int16_t *weights, const uint8_t *rows, int count,
                          int32_t *products) {
    for (int index = 0; index < count; index++) {
        uint32_t sum = 0;
        for (int unit = 0; unit < HEAD_WIDTH; unit++) sum += head[unit] * weights[rows[index] * HEAD_WIDTH + unit];
        products[index] = (int32_t)sum;
    }
}

static const Kernels kernels_portable = {"portable", start_portable, update_portable, run_heads_portable, dots_portable};
