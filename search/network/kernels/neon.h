/* The words of vector.h in NEON, which every 64-bit ARM processor has. */
#include <arm_neon.h>

#include "layers.h"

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

#define ISA neon
#define TARGET
#define Shorts int16x8_t
#define Ints int32x4_t
#define MOST_VECTORS 12
#define splat_pair(bits) vreinterpretq_s16_u32(vdupq_n_u32(bits))
#define clamp_shorts(a, low, high) vmaxq_s16(vminq_s16(a, vdupq_n_s16(high)), vdupq_n_s16(low))
#define zip_low vzip1q_s16
#define zip_high vzip2q_s16
#define narrow(low, high) vqmovn_high_s32(vqmovn_s32(low), high)
#define add_products add_products_neon
#define nonzero nonzero_neon
#define store_sums(out, four) vst1q_s32(out, vpaddq_s32(vpaddq_s32(four[0], four[1]), vpaddq_s32(four[2], four[3])))
#include "vector.h"
