/* Moving a sponge's keys, nonces and tags as words, where calls would cost too much. */
#ifndef LWC_SPONGE_WORD_MOVES_H
#define LWC_SPONGE_WORD_MOVES_H

#include "../../arch/block.h"

/* On a microcontroller a call costs a third of a round or more, and a short message would make
 * dozens. So there the one lane goes to its kernel directly, and bytes move as words.
 */
#if LWC_MAX_LANES == 1 && !LWC_HAS_WORD64 && !LWC_SIZE_PROFILE && !LWC_CALLER_WIPES_STACK
#define LWC_INLINES_LANES 1
#else
#define LWC_INLINES_LANES 0
#endif

#if LWC_HAS_UNALIGNED
typedef uint32_t __attribute__((may_alias, aligned(1))) lwc_text_word;
#else
typedef uint32_t __attribute__((may_alias)) lwc_text_word;
#endif

/* Of the sum, by OR, of some addresses. */
static inline bool lwc_moves_words(uintptr_t addresses) {
    return LWC_INLINES_LANES && addresses % _Alignof(lwc_text_word) == 0;
}

/* As lwc_copy_block and lwc_xor_block, for a key, a nonce or a tag. `outside` is the one of the two
 * that is not in a state or a key, and so may be misaligned, or NULL.
 */
LWC_ALWAYS_INLINE void lwc_copy_16(uint8_t *out, const uint8_t *in, const uint8_t *outside) {
    if (!lwc_moves_words((uintptr_t)outside)) {
        lwc_copy_block(out, in, 16);
        return;
    }
    LWC_UNROLL
    for (size_t i = 0; i < 4; i++) {
        ((lwc_text_word *)out)[i] = ((const lwc_text_word *)in)[i];
    }
}

/* Here all three lie in a state or a key, and so are aligned. */
LWC_ALWAYS_INLINE void lwc_xor_16(uint8_t *out, const uint8_t *a, const uint8_t *b) {
    typedef uint32_t __attribute__((may_alias)) aligned_word;
    if (!LWC_INLINES_LANES) {
        lwc_xor_block(out, a, b, 16);
        return;
    }
    aligned_word sum[4];
    LWC_UNROLL
    for (size_t i = 0; i < 4; i++) {
        sum[i] = ((const aligned_word *)a)[i] ^ ((const aligned_word *)b)[i];
    }
    LWC_UNROLL
    for (size_t i = 0; i < 4; i++) {
        ((aligned_word *)out)[i] = sum[i];
    }
}

#endif
