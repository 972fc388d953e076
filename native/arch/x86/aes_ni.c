/* AES-NI, whose rounds end with their key. */
#include "../target.h"

#ifdef LWC_CPU_X86
LWC_BEGIN_EXTENSIONS("aes")
#include <wmmintrin.h>

#include "../cipher.h"

LWC_INLINE lwc_block128 aes_step(lwc_block128 block, lwc_block128 key, size_t round, bool inverts) {
    const __m128i b = (__m128i)block;
    const __m128i k = (__m128i)key;
    if (round == 0) {
        return block ^ key;
    }
    if (round < LWC_AES_ROUNDS) {
        return (lwc_block128)(inverts ? _mm_aesdec_si128(b, k) : _mm_aesenc_si128(b, k));
    }
    return (lwc_block128)(inverts ? _mm_aesdeclast_si128(b, k) : _mm_aesenclast_si128(b, k));
}

#include "../shared/aes/instructions.h"
LWC_END_EXTENSIONS
#endif
