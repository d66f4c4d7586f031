/* The edges that leave a node, side by side, and PUCT over four of them at once.
 * The vectors are of the size that every processor has, so there is one version of this code. */
#ifndef NIPPON_EDGES_H
#define NIPPON_EDGES_H

#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
    EDGE_LANES = 4,
    MOST_EDGES = 28,
    NO_STEP = 31,       /* in an unused lane; no set of steps has it */
    PRIOR_ONE = 0xFFFE, /* an unused lane has 0, and every step at least 1 */
};

/* One cache line. A node's groups follow one another, by falling prior. */
typedef struct {
    float visits[EDGE_LANES];
    float values[EDGE_LANES]; /* mean utilities, for the seat that takes the step */
    uint32_t below[EDGE_LANES];
    uint16_t priors[EDGE_LANES];
    uint8_t steps[EDGE_LANES];
    uint8_t minor_steps[EDGE_LANES]; /* the minor choice that follows the step, once it has been made */
} Edges;

typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Masks __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));
typedef uint16_t Priors __attribute__((vector_size(8)));
typedef uint64_t __attribute__((may_alias)) TwoFloats;

#define EDGES_INLINE static inline __attribute__((always_inline))
#define SWAP_PAIRS(a) ((Floats){(a)[2], (a)[3], (a)[0], (a)[1]})
#define SWAP_NEIGHBOURS(a) ((Floats){(a)[1], (a)[0], (a)[3], (a)[2]})

static const Masks LANE_NUMBERS = {0, 1, 2, 3};

/* Other threads may be writing them. */
EDGES_INLINE Floats peek_floats(const float *four) {
    const TwoFloats *pairs = (const TwoFloats *)four;
    return (Floats)(Halves){__atomic_load_n(pairs, __ATOMIC_RELAXED), __atomic_load_n(pairs + 1, __ATOMIC_RELAXED)};
}

EDGES_INLINE Floats in_all_lanes(float value) { return (Floats){value, value, value, value}; }
EDGES_INLINE Floats either(Masks mask, Floats yes, Floats no) {
    return (Floats)(((Masks)yes & mask) | ((Masks)no & ~mask));
}
EDGES_INLINE Floats larger(Floats a, Floats b) { return either(a > b, a, b); }

EDGES_INLINE Floats sum_of_lanes(Floats a) {
    a += SWAP_PAIRS(a);
    return a + SWAP_NEIGHBOURS(a);
}

EDGES_INLINE Floats largest_lane(Floats a) {
    a = larger(a, SWAP_PAIRS(a));
    return larger(a, SWAP_NEIGHBOURS(a));
}

EDGES_INLINE Masks priors_of(const Edges *group) {
    Priors priors;
    memcpy(&priors, group->priors, sizeof priors);
    return __builtin_convertvector(priors, Masks);
}

/* `available` is 0 where all of a node's steps are. */
EDGES_INLINE Masks lanes_available(const Edges *group, uint32_t available) {
    const uint8_t *steps = group->steps;
    if (!available) return priors_of(group) > 0;
    return -((Masks){available >> steps[0], available >> steps[1], available >> steps[2], available >> steps[3]} & 1);
}

/* The number of the available edge with the best PUCT score. One that is untried counts as `first_play` worse than
 * the mean of its siblings. Visits at which a step was not available say nothing against it, so only those of the
 * available steps raise the urge to explore. */
EDGES_INLINE int select_edge(const Edges *edges, int groups, uint32_t available, float exploration, float first_play) {
    Floats all_visits = {0}, total = {0}, best = in_all_lanes(-INFINITY);
    int seen = 0;
    while (1) {
        Floats visits = (Floats)((Masks)peek_floats(edges[seen].visits) & lanes_available(edges + seen, available));
        all_visits += visits;
        total += visits * peek_floats(edges[seen].values);
        /* Steps are first tried in their order, so nothing after an untried one can be chosen. */
        if ((++seen == groups) | (!available & (visits[EDGE_LANES - 1] == 0))) break;
    }
    all_visits = sum_of_lanes(all_visits);
    Floats untried = sum_of_lanes(total) / (all_visits + 1e-9f) - first_play;
    float urgency = exploration * (1.0f / PRIOR_ONE) * sqrtf(all_visits[0] + 0.5f);
    for (int group = 0; group < seen; group++) {
        Floats visits = peek_floats(edges[group].visits);
        Floats priors = __builtin_convertvector(priors_of(edges + group), Floats);
        Floats scores = either(visits > 0, peek_floats(edges[group].values), untried) + priors / (visits + 1) * urgency;
        /* The lowest bits of a score carry its number, so that no branch depends on the scores. */
        scores = (Floats)(((Masks)scores | 31) - (LANE_NUMBERS + group * EDGE_LANES));
        best = either(lanes_available(edges + group, available) & ~(best > scores), scores, best);
    }
    return 31 - (((Masks)largest_lane(best))[0] & 31);
}

/* A step's prior, then bits that order equal priors at random, then the step. */
typedef uint32_t RankedStep;

EDGES_INLINE int step_of(RankedStep ranked) { return ranked & 31; }
EDGES_INLINE int prior_of(RankedStep ranked) { return ranked >> 15; }
EDGES_INLINE RankedStep ranked_step(int step, int prior) { return (uint32_t)prior << 15 | step; }

/* Highest first, by counting those above each. Both lists are filled up to a whole group with NO_STEP. */
EDGES_INLINE void sort_steps(RankedStep *unsorted, int count, RankedStep *sorted) {
    for (int lane = 0; lane < EDGE_LANES; lane++) unsorted[count + lane] = sorted[count + lane] = NO_STEP;
    for (int first = 0; first < count; first += EDGE_LANES) {
        Masks own = {unsorted[first], unsorted[first + 1], unsorted[first + 2], unsorted[first + 3]}, above = {0};
        for (int other = 0; other < count; other++) above -= own < (int32_t)unsorted[other];
        for (int lane = 0; lane < EDGE_LANES; lane++) sorted[above[lane]] = own[lane];
    }
}

/* A softmax over `logits[step]`, in which no step gets less than e to the -9 of the likeliest. Returns the count. */
static inline int rank_by_softmax(const float *logits, uint32_t steps, float scale, uint32_t random,
                                  RankedStep *sorted) {
    Floats shares[MOST_EDGES / EDGE_LANES], best = in_all_lanes(-INFINITY), total = {0};
    Masks numbers[MOST_EDGES / EDGE_LANES];
    RankedStep unsorted[MOST_EDGES + EDGE_LANES];
    int groups = 0, count = 0;
    for (int any = __builtin_ctz(steps); steps; groups++) {
        int four[EDGE_LANES];
        float own[EDGE_LANES];
        for (int lane = 0; lane < EDGE_LANES; lane++, steps &= steps - 1) {
            four[lane] = __builtin_ctz(steps | 1u << NO_STEP);
            own[lane] = logits[four[lane] + ((any - NO_STEP) & -!steps)];
            count += steps != 0;
        }
        numbers[groups] = (Masks){four[0], four[1], four[2], four[3]};
        shares[groups] = (Floats){own[0], own[1], own[2], own[3]};
        best = larger(best, shares[groups]);
    }
    best = largest_lane(best);
    for (int group = 0; group < groups; group++) {
        /* Within 0.14%: a series for a 32nd of the power, squared five times. */
        Floats part = larger((shares[group] - best) * scale, in_all_lanes(-9)) * (1.0f / 32);
        Floats power = 1 + part * (1 + part * (0.5f + part * 0.157f));
        for (int squaring = 0; squaring < 5; squaring++) power *= power;
        total += shares[group] = (Floats)((Masks)power & (numbers[group] != NO_STEP));
    }
    total = (float)PRIOR_ONE / sum_of_lanes(total);
    for (int group = 0; group < groups; group++, random = random * 0x9E3779B1u + 1) {
        Masks priors = __builtin_convertvector(shares[group] * total, Masks) + 1;
        Masks order = (Masks){random >> 3, random >> 8, random >> 13, random >> 17} & 0x7FE0;
        Masks ranked = priors << 15 | order | numbers[group];
        memcpy(unsorted + group * EDGE_LANES, &ranked, sizeof ranked);
    }
    sort_steps(unsorted, count, sorted);
    return count;
}

/* Untried edges for so many sorted steps. */
EDGES_INLINE void write_edges(Edges *edges, const RankedStep *sorted, int count, float value) {
    for (; count > 0; count -= EDGE_LANES, sorted += EDGE_LANES, edges++) {
        *edges = (Edges){.values = {value, value, value, value}, .minor_steps = {NO_STEP, NO_STEP, NO_STEP, NO_STEP}};
        for (int lane = 0; lane < EDGE_LANES; lane++)
            edges->priors[lane] = prior_of(sorted[lane]), edges->steps[lane] = step_of(sorted[lane]);
    }
}

#endif
