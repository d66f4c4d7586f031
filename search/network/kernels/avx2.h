/* The words of vector.h in AVX2. The file that includes this one defines TARGET. */
#include "members.h"

typedef int16_t ShortsAvx2 __attribute__((vector_size(32)));
typedef int32_t IntsAvx2 __attribute__((vector_size(32)));

INLINE TARGET uint32_t nonzero_avx2(const ShortsAvx2 *two) {
    __m256i bytes = _mm256_permute4x64_epi64(_mm256_packs_epi16((__m256i)two[0], (__m256i)two[1]), 0xD8);
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256()));
}

INLINE TARGET void store_sums_avx2(int32_t *out, const IntsAvx2 *four) {
    __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32((__m256i)four[0], (__m256i)four[1]),
                                       _mm256_hadd_epi32((__m256i)four[2], (__m256i)four[3]));
    __m128i sums = _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
    _mm_storeu_si128((__m128i *)out, sums);
}

INLINE TARGET void store_pairs_avx2(uint32_t *out, ShortsAvx2 a, ShortsAvx2 b) {
    __m256i low = _mm256_unpacklo_epi16((__m256i)a, (__m256i)b), high = _mm256_unpackhi_epi16((__m256i)a, (__m256i)b);
    _mm256_storeu_si256((__m256i *)out, _mm256_permute2x128_si256(low, high, 0x20));
    _mm256_storeu_si256((__m256i *)out + 1, _mm256_permute2x128_si256(low, high, 0x31));
}

#define ISA avx2
#define Shorts ShortsAvx2
#define Ints IntsAvx2
#define MOST_VECTORS 12
#define splat_pair(bits) (Shorts) _mm256_set1_epi32(bits)
#define minimum(a, b) (Shorts) _mm256_min_epi16((__m256i)(a), (__m256i)(b))
#define maximum(a, b) (Shorts) _mm256_max_epi16((__m256i)(a), (__m256i)(b))
#define high_half(a, factor) (Shorts) _mm256_mulhi_epi16((__m256i)(a), _mm256_set1_epi16(factor))
#define store_pairs store_pairs_avx2
#define add_saturating(a, b) (Shorts) _mm256_adds_epi16((__m256i)(a), (__m256i)(b))
#define add_products(sum, a, b) (Ints) _mm256_add_epi32((__m256i)(sum), _mm256_madd_epi16((__m256i)(a), (__m256i)(b)))
#define nonzero nonzero_avx2
#define store_sums store_sums_avx2
#define append append_members
#define append_few append_few_members
#define SEATS_AT_ONCE 2
#include "vector.h"
