"""A SplitMix64 generator. It belongs to whoever plays the game out, never to the state."""

from libc.stdint cimport uint32_t, uint64_t

from nippon.engine.rules.bits cimport Bits, count_bits, nth_bit


cdef struct Random:
    uint64_t counter


cdef inline uint32_t random_word(Random* random) noexcept nogil:
    random.counter += 0x9E3779B97F4A7C15ULL
    cdef uint64_t mixed = random.counter
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBULL
    return <uint32_t>(mixed >> 32)


cdef inline int random_below(Random* random, int limit) noexcept nogil:
    return <int>((<uint64_t>random_word(random) * <uint32_t>limit) >> 32)


cdef inline float random_fraction(Random* random) noexcept nogil:
    """A number strictly between 0 and 1."""
    return <float>(((random_word(random) >> 9) + 0.5) / 8388608.0)


cdef inline int random_member(Random* random, Bits bits) noexcept nogil:
    return nth_bit(bits, random_below(random, count_bits(bits)))
