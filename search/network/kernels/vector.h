/* The kernels over vectors of any width. A file that includes this one first defines, for its instruction set:
 *
 *   ISA, TARGET              a name, and the functions' attributes
 *   Shorts, Ints             vectors of 16-bit and of 32-bit lanes
 *   MOST_VECTORS             of first-layer units whose sums fit into the registers: a multiple of WIDTH_STEP lanes
 *   splat_pair(bits)         two 16-bit numbers, repeated
 *   minimum, maximum(a, b)   of Shorts
 *   high_half(a, factor)     of each product, both being positive
 *   store_pairs(out, a, b)   all lanes of a and b, in pairs and in their order
 *   add_saturating(a, b)
 *   add_products(sum, a, b)  to each 32-bit lane, the two products of its halves
 *   nonzero(vectors)         a bit for each of the WIDTH_STEP lanes from this address on
 *   append, append_few       as in members.h
 *   SEATS_AT_ONCE            whose value heads fit into the registers beside the policy head
 *   store_sums(out, four)    the sum of the lanes of each of four vectors
 */
#define JOINED(name, isa) name##_##isa
#define NAMED_FOR(name, isa) JOINED(name, isa)
#define NAMED(name) NAMED_FOR(name, ISA)
#define QUOTED(isa) #isa
#define NAME_OF(isa) QUOTED(isa)
#define LANES (sizeof(Shorts) / sizeof(int16_t))
#define FEWER_VECTORS (MOST_VECTORS * 2 / 3 / (WIDTH_STEP / LANES) * (WIDTH_STEP / LANES))
#define HEAD_VECTORS (2 * HEAD_WIDTH / LANES) /* of Ints */
#define LOAD(Type, address) ({ Type loaded; memcpy(&loaded, address, sizeof loaded); loaded; })
#define STORE(address, vector) ({ __typeof__(vector) stored = vector; memcpy(address, &stored, sizeof stored); })
#define SPLAT(number) ((Shorts){0} + (int16_t)(number))
#define UNROLLED _Pragma("GCC unroll 12") for

/* The units from `first` on, as many as fill `vectors`. Adding in 16 bits is twice as fast as in 32, so the changes
 * are taken in runs whose total surely fits. False, with nothing written, if one change or a sum is too large. */
INLINE TARGET bool NAMED(try_changes)(const Layers *layers, const Changes *changes, const int16_t *from, int16_t *to,
                                      int16_t *units, size_t first, size_t vectors) {
    const uint16_t *input = changes->inputs, *end = changes->end;
    const int16_t *so_far = from + first;
    _Alignas(Shorts) int16_t between_runs[MOST_VECTORS * LANES];
    Shorts sums[MOST_VECTORS];
    while (true) {
        const uint16_t *start = input;
        UNROLLED (size_t v = 0; v < vectors; v++) sums[v] = (Shorts){0};
        for (int32_t room = INT16_MAX; input < end; input++) {
            const int16_t *weights = layers->first + *input * layers->width + first, change = changes->by_input[*input];
            room -= __builtin_abs(change) * layers->largest[*input];
            if (room < 0) break;
            UNROLLED (size_t v = 0; v < vectors; v++) sums[v] += change * LOAD(Shorts, weights + v * LANES);
        }
        Shorts least = {0}, most = {0};
        UNROLLED (size_t v = 0; v < vectors; v++) {
            sums[v] = add_saturating(sums[v], LOAD(Shorts, so_far + v * LANES));
            least = minimum(least, sums[v]), most = maximum(most, sums[v]);
        }
        Shorts saturated[WIDTH_STEP / LANES] = {(Shorts)((least == INT16_MIN) | (most == INT16_MAX))};
        if (nonzero(saturated)) return false;
        if (input == end) break;
        if (input == start) return false;
        UNROLLED (size_t v = 0; v < vectors; v++) STORE(between_runs + v * LANES, sums[v]);
        so_far = between_runs;
    }
    UNROLLED (size_t v = 0; v < vectors; v++) {
        STORE(to + first + v * LANES, sums[v]);
        STORE(units + first + v * LANES, minimum(maximum(sums[v] >> FIRST_SHIFT, SPLAT(0)), SPLAT(ACTIVATION_TOP)));
    }
    return true;
}

/* Seldom needed, so it stays out of line. */
static TARGET __attribute__((noinline)) bool NAMED(add_changes)(const Layers *layers, const Changes *changes,
                                                                const int16_t *from, int16_t *to, int16_t *units,
                                                                size_t first) {
    return add_changes(layers, changes, from, to, units, first);
}

static TARGET bool NAMED(update)(const Layers *layers, const int16_t *inputs, const Accumulator *from, Accumulator *to,
                                 int16_t *units) {
    _Alignas(Shorts) Changes changes;
    uint16_t *end = changes.inputs;
    for (size_t first = 0; first < INPUTS; first += 2 * WIDTH_STEP) {
        Shorts differences[2 * WIDTH_STEP / LANES];
        UNROLLED (size_t v = 0; v < 2 * WIDTH_STEP / LANES; v++) {
            size_t input = first + v * LANES;
            Shorts now = minimum(maximum(LOAD(Shorts, inputs + input), SPLAT(-INPUT_TOP)), SPLAT(INPUT_TOP));
            differences[v] = now - LOAD(Shorts, from->inputs + input);
            STORE(changes.by_input + input, differences[v]);
            STORE(to->inputs + input, now);
        }
        uint64_t differing = nonzero(differences) | (uint64_t)nonzero(differences + WIDTH_STEP / LANES) << WIDTH_STEP;
        end = append_few(end, differing, first);
    }
    changes.end = end;

    size_t first = 0;
    while (first + MOST_VECTORS * LANES <= layers->width &&
           NAMED(try_changes)(layers, &changes, from->sums, to->sums, units, first, MOST_VECTORS))
        first += MOST_VECTORS * LANES;
    if (first + FEWER_VECTORS * LANES <= layers->width &&
        NAMED(try_changes)(layers, &changes, from->sums, to->sums, units, first, FEWER_VECTORS))
        first += FEWER_VECTORS * LANES;
    while (first < layers->width &&
           NAMED(try_changes)(layers, &changes, from->sums, to->sums, units, first, WIDTH_STEP / LANES))
        first += WIDTH_STEP;
    return first == layers->width || NAMED(add_changes)(layers, &changes, from->sums, to->sums, units, first);
}

/* The value heads of so many seats and, if `policy_head` is given, that too, in one pass over the active units. */
INLINE TARGET void NAMED(run_together)(const Layers *layers, const uint16_t *active, const uint16_t *end,
                                       Pairs *pairs, size_t seats, HeadUnits *value_heads, const uint32_t *movers,
                                       int16_t *policy_head) {
    Ints value[SEATS_AT_ONCE][HEAD_VECTORS], policy[HEAD_VECTORS];
    UNROLLED (size_t v = 0; v < HEAD_VECTORS; v++) {
        UNROLLED (size_t seat = 0; seat < seats; seat++)
            value[seat][v] = LOAD(Ints, layers->value_bias + v * LANES / 2);
        policy[v] = LOAD(Ints, layers->policy_bias + v * LANES / 2);
    }
    for (; active != end; active++) {
        const HeadWeights *weights = layers->heads + *active;
        UNROLLED (size_t seat = 0; seat < seats; seat++) {
            Shorts both = splat_pair(pairs[seat][*active]);
            UNROLLED (size_t v = 0; v < HEAD_VECTORS; v++)
                value[seat][v] = add_products(value[seat][v], both, LOAD(Shorts, weights->value + v * LANES / 2));
        }
        if (!policy_head) continue;
        Shorts both = splat_pair(movers[*active]);
        UNROLLED (size_t v = 0; v < HEAD_VECTORS; v++)
            policy[v] = add_products(policy[v], both, LOAD(Shorts, weights->policy + v * LANES / 2));
    }
    int32_t sums[HEAD_WIDTH];
    UNROLLED (size_t seat = 0; seat < seats; seat++) {
        UNROLLED (size_t v = 0; v < HEAD_VECTORS; v++) STORE(sums + v * LANES / 2, value[seat][v]);
        activate_head(sums, value_heads[seat]);
    }
    if (!policy_head) return;
    UNROLLED (size_t v = 0; v < HEAD_VECTORS; v++) STORE(sums + v * LANES / 2, policy[v]);
    activate_head(sums, policy_head);
}

/* About four units in ten are 0 for every seat, and are skipped. */
INLINE TARGET void NAMED(run_heads_of)(const Layers *layers, Units *units, size_t seats, int mover, HeadUnits *heads) {
    _Alignas(Shorts) Pairs pairs[MOST_HEADS - 1];
    uint16_t active[MAX_WIDTH + WIDTH_STEP], *end = active;
    HeadUnits policy;
    for (size_t first = 0; first < layers->width; first += WIDTH_STEP) {
        Shorts totals[WIDTH_STEP / LANES];
        UNROLLED (size_t v = 0; v < WIDTH_STEP / LANES; v++) {
            size_t unit = first + v * LANES;
            totals[v] = (Shorts){0};
            UNROLLED (size_t seat = 0; seat < seats; seat++) totals[v] += LOAD(Shorts, units[seat] + unit);
            UNROLLED (size_t seat = 0; seat < seats; seat++) {
                Shorts own = LOAD(Shorts, units[seat] + unit), others = totals[v] - own;
                Shorts mean = seats == 4 ? high_half(others + 1, UINT16_MAX / 3) : others >> (int)(seats - 2);
                store_pairs(pairs[seat] + unit, own, mean);
            }
        }
        end = append(end, nonzero(totals), first);
    }
    size_t together = seats < SEATS_AT_ONCE ? seats : SEATS_AT_ONCE, others = seats - together;
    NAMED(run_together)(layers, active, end, pairs, together, heads, pairs[mover], policy);
    if (others) NAMED(run_together)(layers, active, end, pairs + together, others, heads + together, NULL, NULL);
    memcpy(heads[seats], policy, sizeof policy);
}

static TARGET void NAMED(run_heads)(const Layers *layers, Units *units, int seats, int mover, HeadUnits *heads) {
    if (seats == 2) NAMED(run_heads_of)(layers, units, 2, mover, heads);
    else if (seats == 3) NAMED(run_heads_of)(layers, units, 3, mover, heads);
    else NAMED(run_heads_of)(layers, units, 4, mover, heads);
}

static TARGET void NAMED(mix)(const Layers *layers, HeadUnits *heads, int seats, HeadUnits *mixed) {
    for (int seat = 0; seat < seats; seat++) {
        Ints parts[NEIGHBOURS][HEAD_VECTORS] = {0}; /* apart, so that their additions overlap */
        for (size_t pair = 0; pair < HEAD_WIDTH / 2; pair++)
            UNROLLED (int which = 0; which < NEIGHBOURS; which++) {
                Shorts both = splat_pair(LOAD(uint32_t, heads[neighbour(seat, which, seats)] + 2 * pair));
                const MixerWeights *weights = layers->mixer + which * HEAD_WIDTH / 2 + pair;
                UNROLLED (size_t v = 0; v < HEAD_VECTORS; v++)
                    parts[which][v] = add_products(parts[which][v], both, LOAD(Shorts, *weights + v * LANES / 2));
            }
        uint32_t stored[NEIGHBOURS][HEAD_WIDTH];
        int32_t sums[HEAD_WIDTH];
        memcpy(stored, parts, sizeof stored);
        for (size_t unit = 0; unit < HEAD_WIDTH; unit++)
            sums[unit] = (int32_t)(stored[0][unit] + stored[1][unit] + stored[2][unit]);
        activate_head(sums, mixed[seat]);
    }
}

static TARGET void NAMED(dots)(const int16_t *head, const int16_t *weights, const uint8_t *rows, size_t count,
                               int32_t *products) {
    Shorts units[HEAD_WIDTH / LANES];
    UNROLLED (size_t v = 0; v < HEAD_WIDTH / LANES; v++) units[v] = LOAD(Shorts, head + v * LANES);
    for (size_t first = 0; first < count; first += DOTS_AT_ONCE) {
        Ints sums[DOTS_AT_ONCE];
        UNROLLED (size_t index = 0; index < DOTS_AT_ONCE; index++) {
            const int16_t *row = weights + (size_t)rows[first + index] * HEAD_WIDTH;
            sums[index] = (Ints){0};
            UNROLLED (size_t v = 0; v < HEAD_WIDTH / LANES; v++)
                sums[index] = add_products(sums[index], units[v], LOAD(Shorts, row + v * LANES));
        }
        store_sums(products + first, sums);
    }
}

static const Kernels NAMED(kernels) = {NAME_OF(ISA), NAMED(update), NAMED(run_heads), NAMED(mix), NAMED(dots)};

#undef ISA
#undef TARGET
#undef MOST_VECTORS
#undef Shorts
#undef Ints
#undef splat_pair
#undef minimum
#undef maximum
#undef high_half
#undef store_pairs
#undef add_saturating
#undef add_products
#undef nonzero
#undef append
#undef append_few
#undef SEATS_AT_ONCE
#undef store_sums
