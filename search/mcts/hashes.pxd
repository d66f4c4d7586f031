"""The 64-bit hashes of the search's tables and caches."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy


cdef extern from * nogil:
    """
    static inline uint64_t folded_product(uint64_t a, uint64_t b) {
        unsigned __int128 product = (unsigned __int128)a * b;
        return (uint64_t)product ^ (uint64_t)(product >> 64);
    }
    """
    uint64_t folded_product(uint64_t a, uint64_t b)


cdef inline uint64_t stir(uint64_t key, uint64_t word) noexcept nogil:
    key = (key ^ word) * 0x9E3779B97F4A7C15ULL
    return key ^ key >> 32


cdef inline uint64_t hash_of(const void* key, size_t size) noexcept nogil:
    """The sum of the products of pairs of words, each with a salt of its own, so that none waits for another."""
    cdef uint64_t words[2]
    cdef uint64_t total = 0, salt = 0, other_salt = 0
    cdef size_t index
    for index in range(size // sizeof(words)):
        memcpy(words, <const char*>key + index * sizeof(words), sizeof(words))
        salt += 0x9E3779B97F4A7C15ULL
        other_salt += 0xBF58476D1CE4E5B9ULL
        total += folded_product(words[0] ^ salt, words[1] ^ other_salt)
    if size % sizeof(words):
        words[0] = words[1] = 0
        memcpy(words, <const char*>key + size - size % sizeof(words), size % sizeof(words))
        total += folded_product(words[0] ^ 0x94D049BB133111EBULL, words[1] ^ 0xD6E8FEB86659FD93ULL)
    return total
