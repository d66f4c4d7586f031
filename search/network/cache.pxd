"""A cache of entries that begin with their key. A new entry takes the place of the oldest.

The entries are used in turn, so a short search touches little memory, and a new cache need not clear them.
"""

from libc.stdint cimport uint16_t, uint64_t, uintptr_t
from libc.stdlib cimport malloc
from libc.string cimport memcmp, memcpy


cdef enum:
    CACHE_LINE = 64
    INDEX_BITS = 12

cdef struct Cache:  # all zero until it is opened
    void* block  # to be freed
    char* entries
    size_t entry_size
    int capacity, next
    uint16_t index[1 << INDEX_BITS]  # by hash: 1 + the number of the entry that last had such a key, or 0


cdef inline char* aligned(void* block) noexcept nogil:
    """The first cache line that begins inside a block."""
    return <char*>block + CACHE_LINE - <uintptr_t>block % CACHE_LINE


cdef inline void open_cache(Cache* cache, int capacity, size_t entry_size) except *:
    cache.capacity, cache.entry_size = capacity, (entry_size + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE
    cache.block = malloc(capacity * cache.entry_size + CACHE_LINE)
    if cache.block == NULL:
        raise MemoryError
    cache.entries = aligned(cache.block)


cdef inline uint16_t* place_of(Cache* cache, const void* key, size_t size) noexcept nogil:
    cdef uint64_t word = 0, mixed = 0
    cdef size_t index
    for index in range(size // sizeof(word)):
        memcpy(&word, <const char*>key + index * sizeof(word), sizeof(word))
        mixed = (mixed + word) * 0x9E3779B97F4A7C15ULL
    mixed = (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15ULL
    return &cache.index[mixed >> (64 - INDEX_BITS)]


cdef inline bint look_up(Cache* cache, const void* key, size_t size, void** entry) noexcept nogil:
    """Find the key's entry. False if it is a new one, which has nothing but its key yet."""
    cdef uint16_t* place = place_of(cache, key, size)
    if place[0]:
        entry[0] = cache.entries + (place[0] - 1) * cache.entry_size
        if memcmp(entry[0], key, size) == 0:
            return True
    entry[0] = memcpy(cache.entries + cache.next * cache.entry_size, key, size)
    place[0] = cache.next + 1
    cache.next = place[0] if place[0] < cache.capacity else 0
    return False
