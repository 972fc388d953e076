/* ARMv8's AES instructions, whose rounds begin with their key. */
#include "../target.h"

#ifdef LWC_CPU_NEON
#include <arm_neon.h>

LWC_BEGIN_AES
#include "../cipher.h"

LWC_INLINE lwc_block128 aes_step(lwc_block128 block, lwc_block128 key, size_t round, bool inverts) {
    if (round == LWC_AES_ROUNDS) {
        return block ^ key;
    }
    const uint8x16_t unmixed = inverts ? vaesdq_u8(block, key) : vaeseq_u8(block, key);
    if (round + 1 == LWC_AES_ROUNDS) {
        return unmixed;
    }
    return inverts ? vaesimcq_u8(unmixed) : vaesmcq_u8(unmixed);
}

#include "../shared/aes/instructions.h"
LWC_END_EXTENSIONS
#endif
