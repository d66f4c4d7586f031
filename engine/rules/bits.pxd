"""Small sets held in the bits of a word."""

from libc.stdint cimport uint8_t, uint32_t

ctypedef uint32_t Bits


cdef extern from "bits.h" nogil:
    int first_bit(Bits bits)
    int last_bit(Bits bits)
    int count_bits(Bits bits)
    int nth_bit(Bits bits, int n)
    Bits bytes_up_to(const uint8_t* values, int limit)


cdef inline Bits bit(int index) noexcept nogil:
    return (<Bits>1) << index


cdef inline Bits bit_if(bint condition, int index) noexcept nogil:
    """Combine conditions with `&` here: `and` branches, and these branches can't be predicted."""
    return (<Bits>condition) << index


cdef inline Bits all_if(bint condition) noexcept nogil:
    return -(<Bits>condition)


cdef inline Bits bits_below(int index) noexcept nogil:
    return bit(index) - 1


cdef inline bint has(Bits bits, int index) noexcept nogil:
    return (bits >> index) & 1
