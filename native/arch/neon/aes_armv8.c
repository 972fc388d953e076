/* ARMv8's AES instructions, whose rounds begin with their key. */
#include "../target.h"

#ifdef LWC_CPU_NEON
#include <arm_neon.h>

LWC_BEGIN_AES
#include "../cipher.h"

/* Before Clang 16, only a flag for the whole file declares the intrinsics. Each pair stays in one
 * statement, since cores fuse it.
 */
#if defined(__clang__) && __clang_major__ < 16 && !defined(__ARM_FEATURE_AES)
LWC_INLINE uint8x16_t aes_round(uint8x16_t block, uint8x16_t key, bool mixes, bool inverts) {
    if (mixes && inverts) {
        __asm__("aesd %0.16b, %1.16b\n aesimc %0.16b, %0.16b" : "+w"(block) : "w"(key));
    } else if (mixes) {
        __asm__("aese %0.16b, %1.16b\n aesmc %0.16b, %0.16b" : "+w"(block) : "w"(key));
    } else if (inverts) {
        __asm__("aesd %0.16b, %1.16b" : "+w"(block) : "w"(key));
    } else {
        __asm__("aese %0.16b, %1.16b" : "+w"(block) : "w"(key));
    }
    return block;
}
#else
LWC_INLINE uint8x16_t aes_round(uint8x16_t block, uint8x16_t key, bool mixes, bool inverts) {
    const uint8x16_t unmixed = inverts ? vaesdq_u8(block, key) : vaeseq_u8(block, key);
    if (!mixes) {
        return unmixed;
    }
    return inverts ? vaesimcq_u8(unmixed) : vaesmcq_u8(unmixed);
}
#endif

LWC_INLINE lwc_block128 aes_step(lwc_block128 block, lwc_block128 key, size_t round, bool inverts) {
    if (round == LWC_AES_ROUNDS) {
        return block ^ key;
    }
    return aes_round(block, key, round + 1 < LWC_AES_ROUNDS, inverts);
}

#include "../shared/aes/instructions.h"
LWC_END_EXTENSIONS
#endif
