/* Runs the kernels that a processor offers beside the portable ones, on random numbers, and prints the name of each
 * that gave the same bits. With -DEMULATE_AVX512, SIMDe stands in for the instructions. */
#include <stdio.h>
#include <stdlib.h>

#ifdef EMULATE_AVX512
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* SIMDe lacks this one: the lanes whose bits are set, packed together, and then zeros. */
static __m512i compress_shorts(uint32_t set, __m512i lanes) {
    union { __m512i whole; int16_t lane[32]; } from = {lanes}, to = {_mm512_setzero_si512()};
    for (int index = 0, count = 0; index < 32; index++)
        if (set >> index & 1) to.lane[count++] = from.lane[index];
    return to.whole;
}
#undef _mm512_maskz_compress_epi16
#define _mm512_maskz_compress_epi16 compress_shorts

#include "portable.h"
#define TARGET
#include "avx2.h"
#define TARGET
#include "avx512.h"

enum { MOST_KERNELS = 1 };

static int offer_kernels(const Kernels **offered) {
    offered[0] = &kernels_avx512;
    return 1;
}
#else
#include "kernels.h"
#endif

enum { SEATS = MOST_HEADS - 1, ROUNDS = 12, PRICES = 256, MOST_DOTS = 24 };

typedef struct {
    bool fits[SEATS];
    Units units[SEATS];
    HeadUnits heads[MOST_HEADS], mixed[SEATS];
    int32_t products[MOST_DOTS];
} Results;

static int random_up_to(int largest) { return rand() % (2 * largest + 1) - largest; }

static int16_t *random_shorts(int count, int largest) {
    int16_t *values = malloc(count * sizeof(int16_t));
    for (int index = 0; index < count; index++) values[index] = random_up_to(largest);
    values[rand() % count] = -largest - 1;
    return values;
}

static int32_t *random_bias(int largest) {
    int32_t *bias = malloc(HEAD_WIDTH * sizeof(int32_t));
    for (int unit = 0; unit < HEAD_WIDTH; unit++) bias[unit] = random_up_to(ACTIVATION_ONE * largest);
    return bias;
}

/* The same seed gives every kernel the same inputs: none, a few or all of them change from round to round. */
static void run(const Kernels *kernels, const Layers *layers, const int16_t *prices, unsigned seed, Results *results) {
    const int changes[] = {0, 1, 2, 7, 60, 8 * INPUTS};
    Accumulator *accumulators[2];
    int16_t inputs[INPUTS] = {0};
    srand(seed);
    memset(results, 0, ROUNDS * sizeof(Results));
    for (int index = 0; index < 2; index++) {
        accumulators[index] = malloc(sizeof(Accumulator) + layers->width * sizeof(int16_t));
        clear_accumulator(layers, accumulators[index]);
    }
    for (Results *result = results; result < results + ROUNDS; result++) {
        int seats = 2 + rand() % (SEATS - 1), mover = rand() % seats, dots = rand() % (MOST_DOTS + 1);
        uint8_t rows[MOST_DOTS];
        for (int seat = 0; seat < seats; seat++) {
            int from = rand() % 2, to = rand() % 2;
            for (int left = changes[rand() % 6]; left; left--) {
                int input = rand() % INPUTS;
                inputs[input] = random_up_to(rand() % 16 ? 2 * ON : INT16_MAX);
            }
            int16_t *units = result->units[seat];
            result->fits[seat] = kernels->update(layers, inputs, accumulators[from], accumulators[to], units);
            if (!result->fits[seat]) clear_accumulator(layers, accumulators[to]);
        }
        kernels->run_heads(layers, result->units, seats, mover, result->heads);
        kernels->mix(layers, result->heads, seats, result->mixed);
        for (int index = 0; index < MOST_DOTS; index++) rows[index] = rand() % PRICES;
        kernels->dots(result->heads[seats], prices, rows, dots, result->products);
        for (int padding = dots; padding < MOST_DOTS; padding++) result->products[padding] = 0;
    }
    for (int index = 0; index < 2; index++) free(accumulators[index]);
}

static int agrees(const Kernels *kernels) {
    static Results own[ROUNDS], portable[ROUNDS];
    for (int width = WIDTH_STEP; width <= MAX_WIDTH; width += WIDTH_STEP)
        for (int largest = 63; largest <= INT16_MAX; largest = 8 * largest + 7) {
            Layers layers = {width, random_shorts((INPUTS + 1) * width, largest),
                             (HeadWeights *)random_shorts(width * sizeof(HeadWeights) / sizeof(int16_t), largest),
                             (MixerWeights *)random_shorts(NEIGHBOURS * HEAD_WIDTH * HEAD_WIDTH, largest),
                             random_bias(largest), random_bias(largest), {0}};
            measure_weights(&layers);
            const int16_t *prices = random_shorts(PRICES * HEAD_WIDTH, largest);
            run(kernels, &layers, prices, width + largest, own);
            run(&kernels_portable, &layers, prices, width + largest, portable);
            if (memcmp(own, portable, sizeof own)) {
                fprintf(stderr, "%s differs with %d units and weights up to %d\n", kernels->name, width, largest);
                return 0;
            }
        }
    return 1;
}

int main(void) {
    const Kernels *offered[MOST_KERNELS];
    for (int index = 0, count = offer_kernels(offered); index < count; index++) {
        if (!agrees(offered[index])) return 1;
        puts(offered[index]->name);
    }
    return 0;
}
