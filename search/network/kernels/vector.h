/* The kernels over vectors of any width. A file that includes this one first defines, for its instruction set:
 *
 *   ISA, TARGET              a name, and the functions' attributes
 *   Shorts, Ints             vectors of 16-bit and of 32-bit lanes
 *   MOST_VECTORS             of first-layer units whose sums fit into the registers: a multiple of WIDTH_STEP lanes
 *   splat_pair(bits)         two 16-bit numbers, repeated
 *   clamp_shorts(a, lo, hi)
 *   zip_low, zip_high(a, b)  half of the lanes of a and b, in pairs
 *   narrow(low, high)        with saturation, into the order that the lanes had before they were zipped
 *   add_products(sum, a, b)  to each 32-bit lane, the two products of its halves
 *   nonzero(vectors)         a bit for each of the WIDTH_STEP lanes from this address on
 *   store_sums(out, four)    the sum of the lanes of each of four vectors
 */
#include "members.h"

#define JOINED(name, isa) name##_##isa
#define NAMED_FOR(name, isa) JOINED(name, isa)
#define NAMED(name) NAMED_FOR(name, ISA)
#define QUOTED(isa) #isa
#define NAME_OF(isa) QUOTED(isa)
#define LANES (int)(sizeof(Shorts) / sizeof(int16_t))
#define HEAD_VECTORS (2 * HEAD_WIDTH / LANES) /* of Ints */
#define LOAD(Type, address) ({ Type loaded; memcpy(&loaded, address, sizeof loaded); loaded; })
#define STORE(address, vector) ({ __typeof__(vector) stored = vector; memcpy(address, &stored, sizeof stored); })
#define UNROLLED _Pragma("GCC unroll 12") for

static TARGET void NAMED(start)(const Layers *layers, Accumulator *accumulator) {
    memset(accumulator->inputs, 0, sizeof accumulator->inputs);
    for (int unit = 0; unit < layers->width; unit += LANES) {
        Shorts bias = LOAD(Shorts, first_bias(layers) + unit);
        STORE(accumulator->sums + unit, add_products((Ints){0}, zip_low(bias, bias), splat_pair(1)));
        STORE(accumulator->sums + unit + LANES / 2, add_products((Ints){0}, zip_high(bias, bias), splat_pair(1)));
    }
}

/* The units from `unit` on, as many as fill `vectors`. Their sums stay in registers, and take two changes at a time. */
INLINE TARGET void NAMED(update_units)(const Layers *layers, const uint16_t *changes, const uint16_t *changed,
                                       const uint16_t *end, const Accumulator *from, Accumulator *to, int16_t *units,
                                       size_t unit, int vectors) {
    const size_t width = layers->width;
    Ints low[MOST_VECTORS], high[MOST_VECTORS];
    UNROLLED (int v = 0; v < vectors; v++) {
        low[v] = LOAD(Ints, from->sums + unit + v * LANES);
        high[v] = LOAD(Ints, from->sums + unit + v * LANES + LANES / 2);
    }
    for (const int16_t *weights = layers->first + unit; changed < end; changed += 2) {
        const int16_t *one = weights + changed[0] * width, *other = weights + changed[1] * width;
        Shorts both = splat_pair(changes[changed[0]] | (uint32_t)changes[changed[1]] << 16);
        UNROLLED (int v = 0; v < vectors; v++) {
            Shorts a = LOAD(Shorts, one + v * LANES), b = LOAD(Shorts, other + v * LANES);
            low[v] = add_products(low[v], zip_low(a, b), both);
            high[v] = add_products(high[v], zip_high(a, b), both);
        }
    }
    UNROLLED (int v = 0; v < vectors; v++) {
        STORE(to->sums + unit + v * LANES, low[v]);
        STORE(to->sums + unit + v * LANES + LANES / 2, high[v]);
        Shorts active = narrow(low[v] >> FIRST_SHIFT, high[v] >> FIRST_SHIFT);
        STORE(units + unit + v * LANES, clamp_shorts(active, 0, ACTIVATION_TOP));
    }
}

static TARGET void NAMED(update)(const Layers *layers, const int16_t *inputs, const Accumulator *from, Accumulator *to,
                                 int16_t *units) {
    _Alignas(Shorts) uint16_t changes[INPUTS + 1];
    uint16_t changed[INPUTS + 8], *end = changed;
    UNROLLED (int first = 0; first < INPUTS; first += WIDTH_STEP) {
        Shorts differences[WIDTH_STEP / LANES];
        UNROLLED (int v = 0; v < WIDTH_STEP / LANES; v++) {
            int input = first + v * LANES;
            Shorts now = clamp_shorts(LOAD(Shorts, inputs + input), -INPUT_TOP, INPUT_TOP);
            differences[v] = now - LOAD(Shorts, from->inputs + input);
            STORE(changes + input, differences[v]);
            STORE(to->inputs + input, now);
        }
        end = append_members(end, nonzero(differences), first);
    }
    *end = INPUTS, changes[INPUTS] = 0; /* should their number be odd, the last change is paired with none */

    int unit = 0;
    for (; unit + MOST_VECTORS * LANES <= layers->width; unit += MOST_VECTORS * LANES)
        NAMED(update_units)(layers, changes, changed, end, from, to, units, unit, MOST_VECTORS);
    for (; unit < layers->width; unit += WIDTH_STEP)
        NAMED(update_units)(layers, changes, changed, end, from, to, units, unit, WIDTH_STEP / LANES);
}

/* The value heads of `values` seats and, unless `movers` is null, the policy head, in one pass over the active units. */
INLINE TARGET void NAMED(run_together)(const Layers *layers, const uint16_t *active, const uint16_t *end,
                                       int16_t (*pairs)[2 * MAX_WIDTH], int values, HeadUnits *value_heads,
                                       const int16_t *movers, int16_t *policy_head) {
    Ints value[2][HEAD_VECTORS], policy[HEAD_VECTORS];
    UNROLLED (int v = 0; v < HEAD_VECTORS; v++) {
        UNROLLED (int seat = 0; seat < values; seat++) value[seat][v] = LOAD(Ints, layers->value.bias + v * LANES / 2);
        policy[v] = LOAD(Ints, layers->policy.bias + v * LANES / 2);
    }
    for (; active != end; active++) {
        size_t pair = 2 * (size_t)*active, row = HEAD_WIDTH * pair;
        UNROLLED (int seat = 0; seat < values; seat++) {
            Shorts both = splat_pair(LOAD(uint32_t, pairs[seat] + pair));
            UNROLLED (int v = 0; v < HEAD_VECTORS; v++)
                value[seat][v] = add_products(value[seat][v], both, LOAD(Shorts, layers->value.weights + row + v * LANES));
        }
        if (!policy_head) continue;
        Shorts both = splat_pair(LOAD(uint32_t, movers + pair));
        UNROLLED (int v = 0; v < HEAD_VECTORS; v++)
            policy[v] = add_products(policy[v], both, LOAD(Shorts, layers->policy.weights + row + v * LANES));
    }
    int32_t sums[HEAD_WIDTH];
    UNROLLED (int seat = 0; seat < values; seat++) {
        UNROLLED (int v = 0; v < HEAD_VECTORS; v++) STORE(sums + v * LANES / 2, value[seat][v]);
        activate_head(sums, value_heads[seat]);
    }
    if (!policy_head) return;
    UNROLLED (int v = 0; v < HEAD_VECTORS; v++) STORE(sums + v * LANES / 2, policy[v]);
    activate_head(sums, policy_head);
}

/* About four units in ten are 0 for every seat, and are skipped. Three heads fill the registers of AVX2. */
static TARGET void NAMED(run_heads)(const Layers *layers, Units *units, int seats, int mover, HeadUnits *heads) {
    const int width = layers->width & -WIDTH_STEP; /* so that the compiler adds no loops for a remainder */
    _Alignas(Shorts) int16_t total[MAX_WIDTH], pairs[MOST_HEADS - 1][2 * MAX_WIDTH];
    uint16_t active[MAX_WIDTH + 8], *end = active;
    HeadUnits policy;
    add_up_seats(units, seats, width, total);
    for (int first = 0; first < width; first += WIDTH_STEP) {
        Shorts totals[WIDTH_STEP / LANES];
        UNROLLED (int v = 0; v < WIDTH_STEP / LANES; v++) totals[v] = LOAD(Shorts, total + first + v * LANES);
        end = append_members(end, nonzero(totals), first);
    }
    for (int seat = 0; seat < seats; seat++) pair_with_others(units[seat], total, seats, width, pairs[seat]);
    NAMED(run_together)(layers, active, end, pairs, 2, heads, pairs[mover], policy);
    if (seats == 3) NAMED(run_together)(layers, active, end, pairs + 2, 1, heads + 2, NULL, NULL);
    if (seats == 4) NAMED(run_together)(layers, active, end, pairs + 2, 2, heads + 2, NULL, NULL);
    memcpy(heads[seats], policy, sizeof policy);
}

static TARGET void NAMED(dots)(const int16_t *head, const int16_t *weights, const uint8_t *rows, int count,
                               int32_t *products) {
    Shorts units[HEAD_WIDTH / LANES];
    UNROLLED (int v = 0; v < HEAD_WIDTH / LANES; v++) units[v] = LOAD(Shorts, head + v * LANES);
    for (int first = 0; first < count; first += DOTS_AT_ONCE) {
        Ints sums[DOTS_AT_ONCE];
        UNROLLED (int index = 0; index < DOTS_AT_ONCE; index++) {
            const int16_t *row = weights + rows[first + index] * HEAD_WIDTH;
            sums[index] = (Ints){0};
            UNROLLED (int v = 0; v < HEAD_WIDTH / LANES; v++)
                sums[index] = add_products(sums[index], units[v], LOAD(Shorts, row + v * LANES));
        }
        store_sums(products + first, sums);
    }
}

static const Kernels NAMED(kernels) = {NAME_OF(ISA), NAMED(start), NAMED(update), NAMED(run_heads), NAMED(dots)};

#undef ISA
#undef TARGET
#undef MOST_VECTORS
#undef Shorts
#undef Ints
#undef splat_pair
#undef clamp_shorts
#undef zip_low
#undef zip_high
#undef narrow
#undef add_products
#undef nonzero
#undef store_sums
