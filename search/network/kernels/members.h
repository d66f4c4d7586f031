/* From a set of bits to a list of its members, with no branch: the sets are too irregular to be predicted. */
#ifndef NIPPON_MEMBERS_H
#define NIPPON_MEMBERS_H

#include "layers.h"

typedef uint16_t EightMembers __attribute__((vector_size(16)));

static EightMembers members_of_byte[256];

__attribute__((constructor)) static void list_members_of_bytes(void) {
    for (int byte = 0; byte < 256; byte++)
        for (int bit = 0, count = 0; bit < 8; bit++)
            if (byte >> bit & 1) members_of_byte[byte][count++] = bit;
}

/* Append `first` plus each member of a set of WIDTH_STEP bits, and give the list's new end. Up to eight entries past
 * that are overwritten. */
INLINE uint16_t *append_members(uint16_t *end, uint32_t set, uint16_t first) {
    for (uint16_t bit = 0; bit < WIDTH_STEP; bit += 8) {
        uint8_t byte = set >> bit;
        EightMembers members = members_of_byte[byte] + first + bit;
        memcpy(end, &members, sizeof members);
        end += __builtin_popcount(byte);
    }
    return end;
}

/* The same for 64 bits, of which few are likely to be set. */
INLINE uint16_t *append_few_members(uint16_t *end, uint64_t set, uint16_t first) {
    uint16_t *next = end;
    end += __builtin_popcountll(set);
    do {
        for (size_t index = 0; index < 8; index++, set &= set - 1) *next++ = first + __builtin_ctzll(set | 1ULL << 63);
    } while (set);
    return end;
}

#endif
