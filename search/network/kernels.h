/* The network's integer arithmetic: a portable version, and an AVX2 one that gives the same bits.
 * Sums wrap around in both, so no weights can make them differ or overflow. Widths are multiples of 32. */
#ifndef NIPPON_KERNELS_H
#define NIPPON_KERNELS_H

#include <stdint.h>

#define HEAD_WIDTH 32
#define ACTIVATION_SHIFT 3   /* from a sum in 2048ths to an activation in 256ths */
#define ACTIVATION_TOP 2047

/* Bring `sums` from the inputs `known` to the inputs `inputs`. Few inputs change from one position to the next. */
typedef void (*UpdateKernel)(int16_t *sums, int16_t *known, const int16_t *inputs, const int16_t *weights,
                             int input_count, int width);
/* Add a dense layer to `out[HEAD_WIDTH]`. `weights` is laid out as [count / 2][HEAD_WIDTH][2]. */
typedef void (*DenseKernel)(int32_t *out, const int16_t *in, const int16_t *weights, int count);

typedef struct {
    UpdateKernel update;
    DenseKernel dense;
} Kernels;

static inline int16_t clip_input(int16_t input) { return input < -127 ? -127 : input > 127 ? 127 : input; }

static void update_portable(int16_t *sums, int16_t *known, const int16_t *inputs, const int16_t *weights,
                            int input_count, int width) {
    for (int input = 0; input < input_count; input++) {
        int change = clip_input(inputs[input]) - known[input];
        if (!change) continue;
        known[input] += change;
        for (int unit = 0; unit < width; unit++)
            sums[unit] = (int16_t)(sums[unit] + change * weights[input * width + unit]);
    }
}

static void dense_portable(int32_t *out, const int16_t *in, const int16_t *weights, int count) {
    for (int pair = 0; pair < count; pair += 2, weights += 2 * HEAD_WIDTH)
        for (int unit = 0; unit < HEAD_WIDTH; unit++) {
            int32_t sum = in[pair] * weights[2 * unit] + in[pair + 1] * weights[2 * unit + 1];
            out[unit] = (int32_t)((uint32_t)out[unit] + (uint32_t)sum);
        }
}

#if defined(__x86_64__)
#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))
#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))
#define STORE(address, vector) _mm256_storeu_si256((__m256i *)(address), vector)
#define MOST_INPUTS 512

/* Keeps `vectors` registers of sums while it goes through the changes. */
static inline __attribute__((always_inline)) AVX2 void add_changes(int16_t *sums, const int16_t *weights, int width,
                                                                   const int16_t *changes, const int *changed,
                                                                   int count, int vectors) {
    __m256i held[8];
    for (int v = 0; v < vectors; v++) held[v] = LOAD(sums + 16 * v);
    for (int index = 0; index < count; index++) {
        const int16_t *row = weights + changed[index] * width;
        __m256i change = _mm256_set1_epi16(changes[changed[index]]);
        for (int v = 0; v < vectors; v++)
            held[v] = _mm256_add_epi16(held[v], _mm256_mullo_epi16(change, LOAD(row + 16 * v)));
    }
    for (int v = 0; v < vectors; v++) STORE(sums + 16 * v, held[v]);
}

static AVX2 void update_avx2(int16_t *sums, int16_t *known, const int16_t *inputs, const int16_t *weights,
                             int input_count, int width) {
    int16_t changes[MOST_INPUTS];
    int changed[MOST_INPUTS + 8], count = 0, unit = 0;
    for (int first = 0; first < input_count; first += 32) {
        __m256i same[2];
        for (int half = 0; half < 2; half++) {
            int at = first + 16 * half;
            __m256i now = _mm256_min_epi16(LOAD(inputs + at), _mm256_set1_epi16(127));
            now = _mm256_max_epi16(now, _mm256_set1_epi16(-127));
            same[half] = _mm256_cmpeq_epi16(now, LOAD(known + at));
            STORE(changes + at, _mm256_sub_epi16(now, LOAD(known + at)));
            STORE(known + at, now);
        }
        __m256i bytes = _mm256_permute4x64_epi64(_mm256_packs_epi16(same[0], same[1]), 0xD8);
        uint64_t differing = ~(uint32_t)_mm256_movemask_epi8(bytes) & 0xFFFFFFFFu;
        int *next = changed + count;
        count += __builtin_popcountll(differing);
        do { /* eight at a time, past the end if need be, as the number can't be predicted */
            for (int index = 0; index < 8; index++, differing &= differing - 1)
                *next++ = first + __builtin_ctzll(differing | 1ULL << 32);
        } while (differing);
    }
    for (; unit + 128 <= width; unit += 128) add_changes(sums + unit, weights + unit, width, changes, changed, count, 8);
    for (; unit < width; unit += 32) add_changes(sums + unit, weights + unit, width, changes, changed, count, 2);
}

static AVX2 void dense_avx2(int32_t *out, const int16_t *in, const int16_t *weights, int count) {
    __m256i held[HEAD_WIDTH / 8];
    for (int v = 0; v < HEAD_WIDTH / 8; v++) held[v] = LOAD(out + 8 * v);
    for (int pair = 0; pair < count; pair += 2, weights += 2 * HEAD_WIDTH) {
        int32_t both;
        memcpy(&both, in + pair, sizeof both);
        for (int v = 0; v < HEAD_WIDTH / 8; v++)
            held[v] = _mm256_add_epi32(held[v], _mm256_madd_epi16(_mm256_set1_epi32(both), LOAD(weights + 16 * v)));
    }
    for (int v = 0; v < HEAD_WIDTH / 8; v++) STORE(out + 8 * v, held[v]);
}
#endif

static inline Kernels choose_kernels(int portable) {
#if defined(__x86_64__)
    if (!portable && __builtin_cpu_supports("avx2")) return (Kernels){update_avx2, dense_avx2};
#endif
    return (Kernels){update_portable, dense_portable};
}

/* The rest is small, and plain enough for a compiler to vectorise. */

static inline void activate(int16_t *restrict active, int16_t *restrict total, const int16_t *restrict sums, int width) {
    for (int unit = 0; unit < width; unit++) {
        int16_t value = sums[unit] >> ACTIVATION_SHIFT;
        active[unit] = value < 0 ? 0 : value > ACTIVATION_TOP ? ACTIVATION_TOP : value;
        total[unit] += active[unit];
    }
}

static inline void mean_of_others(int16_t *restrict mean, const int16_t *restrict total, const int16_t *restrict own,
                                  int others, int width) {
    uint16_t share = 65535 / others;
    for (int unit = 0; unit < width; unit++)
        mean[unit] = (int16_t)(((uint32_t)(uint16_t)(total[unit] - own[unit] + 1) * share) >> 16);
}

static inline void activate_head(int16_t *restrict active, const int32_t *restrict sums, int shift) {
    for (int unit = 0; unit < HEAD_WIDTH; unit++) {
        int32_t value = sums[unit] >> shift;
        active[unit] = (int16_t)(value < 0 ? 0 : value > INT16_MAX ? INT16_MAX : value);
    }
}

static inline int32_t dot(const int16_t *a, const int16_t *b) {
    uint32_t sum = 0;
    for (int unit = 0; unit < HEAD_WIDTH; unit++) sum += (uint32_t)(a[unit] * b[unit]);
    return (int32_t)sum;
}

#endif
