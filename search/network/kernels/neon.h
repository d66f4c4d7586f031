/* The words of vector.h in NEON, which every 64-bit ARM processor has. */
#include <arm_neon.h>

#include "members.h"

INLINE uint32_t nonzero_neon(const int16x8_t *four) {
    const uint16x8_t bits = {1, 2, 4, 8, 16, 32, 64, 128};
    uint16x8_t set[4];
    for (int v = 0; v < 4; v++) set[v] = vandq_u16(vtstq_s16(four[v], four[v]), bits);
    uint16x8_t halves = vpaddq_u16(vpaddq_u16(set[0], set[1]), vpaddq_u16(set[2], set[3]));
    return vget_lane_u32(vreinterpret_u32_u8(vmovn_u16(vpaddq_u16(halves, halves))), 0);
}

INLINE int32x4_t add_products_neon(int32x4_t sum, int16x8_t a, int16x8_t b) {
    int32x4_t products = vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
    return vreinterpretq_s32_u32(vaddq_u32(vreinterpretq_u32_s32(sum), vreinterpretq_u32_s32(products)));
}

INLINE void store_pairs_neon(uint32_t *out, int16x8_t a, int16x8_t b) {
    vst1q_u32(out, vreinterpretq_u32_s16(vzip1q_s16(a, b)));
    vst1q_u32(out + 4, vreinterpretq_u32_s16(vzip2q_s16(a, b)));
}

#define ISA neon
#define TARGET
#define Shorts int16x8_t
#define Ints int32x4_t
#define MOST_VECTORS 12
#define splat_pair(bits) vreinterpretq_s16_u32(vdupq_n_u32(bits))
#define minimum vminq_s16
#define maximum vmaxq_s16
#define high_half(a, factor) vshrq_n_s16(vqdmulhq_n_s16(a, factor), 1)
#define store_pairs store_pairs_neon
#define add_saturating vqaddq_s16
#define add_products add_products_neon
#define nonzero nonzero_neon
#define store_sums(out, four) vst1q_s32(out, vpaddq_s32(vpaddq_s32(four[0], four[1]), vpaddq_s32(four[2], four[3])))
#define append append_members
#define append_few append_few_members
#define SEATS_AT_ONCE 2
#include "vector.h"
