/* Copying, adding and zeroing bytes on small processors, whose C libraries often go a byte
 * at a time. Addresses and lengths are public.
 */
#include "../block.h"

#if !LWC_HAS_WIDE_MOVES

/* A loop's step is a word where that may be misaligned, and else four bytes one by one. */
#if LWC_HAS_UNALIGNED
typedef uint32_t __attribute__((may_alias, aligned(1))) unit;
#else
typedef uint8_t unit;
#endif

enum { STEP = LWC_SIZE_PROFILE ? sizeof(unit) : 4, STEP_UNITS = STEP / sizeof(unit) };

/* out = the sum of the first `count` of a, b and c. */
LWC_ALWAYS_INLINE void add(uint8_t *out, const uint8_t *a, const uint8_t *b, const uint8_t *c,
                           size_t len, size_t count) {
    if (len == 0) {
        return;
    }
    const uint8_t *const end = a + len;
    LWC_ROLLED
    for (const uint8_t *const steps_end = end - len % STEP; a != steps_end;) {
        LWC_UNROLL
        for (size_t i = 0; i < STEP_UNITS; i++) {
            ((unit *)out)[i] =
                (unit)(((const unit *)a)[i] ^ (count > 1 ? ((const unit *)b)[i] : 0) ^
                       (count > 2 ? ((const unit *)c)[i] : 0));
        }
        out += STEP, a += STEP, b += STEP, c += STEP;
    }
    if (STEP == 1) {
        return;
    }
    LWC_ROLLED
    for (; a != end; out++, a++, b++, c++) {
        *out = (uint8_t)(*a ^ (count > 1 ? *b : 0) ^ (count > 2 ? *c : 0));
    }
}

void lwc_copy_bytes(uint8_t *out, const uint8_t *in, size_t len) {
    add(out, in, in, in, len, 1);
}

void lwc_xor_bytes(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len) {
    add(out, a, b, b, len, 2);
}

void lwc_xor3_block(uint8_t *out, const uint8_t *a, const uint8_t *b, const uint8_t *c,
                    size_t len) {
    add(out, a, b, c, len, 3);
}

/* Where GCC can inline it, it takes a struct for its first member, and warns of an overflow. */
__attribute__((noinline)) void lwc_zero(void *bytes, size_t len) {
    typedef uint32_t __attribute__((may_alias)) aligned_word;
    uint8_t *at = bytes;
    if (!LWC_SIZE_PROFILE && (uintptr_t)at % sizeof(aligned_word) == 0) {
        for (; len >= 4 * sizeof(aligned_word); len -= 4 * sizeof(aligned_word)) {
            LWC_UNROLL
            for (size_t i = 0; i < 4; i++, at += sizeof(aligned_word)) {
                *(aligned_word *)at = 0;
            }
        }
        for (; len >= sizeof(aligned_word);
             len -= sizeof(aligned_word), at += sizeof(aligned_word)) {
            *(aligned_word *)at = 0;
        }
    }
    for (; len > 0; len--) {
        *at++ = 0;
    }
}

#endif
