"""Numbered entries that are found by a key's 64-bit hash. A new entry takes the place of the oldest.

The entries are used in turn, so a short search touches little memory, and a new cache need not clear them.
"""

from libc.stdint cimport uint16_t, uint64_t, uintptr_t
from libc.stdlib cimport malloc


cdef extern from * nogil:
    void prefetch "__builtin_prefetch"(const void* address)


cdef enum:
    CACHE_LINE = 64
    ENTRIES = 512  # more would crowd the tree and the weights out of the processor's cache
    PLACES = 2048

cdef struct Cache:  # all zero until it is opened
    void* block  # to be freed
    char* entries
    size_t entry_size, next
    uint64_t hashes[ENTRIES]
    uint16_t latest_at[PLACES]  # the entry that last had a hash with these low bits


cdef inline char* aligned(void* block) noexcept nogil:
    """The first cache line that begins inside a block."""
    return <char*>block + CACHE_LINE - <uintptr_t>block % CACHE_LINE


cdef inline void open_cache(Cache* cache, size_t entry_size) except *:
    cache.entry_size = (entry_size + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE
    cache.block = malloc(ENTRIES * cache.entry_size + CACHE_LINE)
    if cache.block == NULL:
        raise MemoryError
    cache.entries = aligned(cache.block)


cdef inline bint look_up(Cache* cache, uint64_t key_hash, size_t* number) noexcept nogil:
    """Find the number of a key's entry. False if the entry is new, and must be filled."""
    cdef uint16_t* latest = &cache.latest_at[key_hash % PLACES]
    key_hash |= <uint64_t>1 << 63  # 0 marks an unused entry
    number[0] = latest[0]
    if cache.hashes[number[0]] == key_hash:
        return True
    number[0] = latest[0] = cache.next
    cache.hashes[cache.next] = key_hash
    cache.next = (cache.next + 1) % ENTRIES
    return False


cdef inline void forget(Cache* cache, size_t number) noexcept nogil:
    cache.hashes[number] = 0


cdef inline void* entry(const Cache* cache, size_t number) noexcept nogil:
    return cache.entries + number * cache.entry_size


cdef inline void fetch_ahead(const Cache* cache, size_t number) noexcept nogil:
    cdef size_t line
    for line in range(cache.entry_size // CACHE_LINE):
        prefetch(<char*>entry(cache, number) + line * CACHE_LINE)
