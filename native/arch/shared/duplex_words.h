/* Moving a sponge's state and text to and from machine words. Needs word.h. */
#ifndef LWC_DUPLEX_WORDS_H
#define LWC_DUPLEX_WORDS_H

#include "../duplex.h"

typedef word __attribute__((may_alias)) aligned_word;

LWC_INLINE word load_text(const uint8_t *bytes, bool is_aligned) {
    return is_aligned ? little_endian(*(const aligned_word *)bytes) : load_word(bytes);
}

LWC_INLINE void store_text(uint8_t *bytes, word value, bool is_aligned) {
    if (is_aligned) {
        *(aligned_word *)bytes = little_endian(value);
    } else {
        store_word(bytes, value);
    }
}

LWC_INLINE void load_state(word *state, const lwc_duplex *lane, size_t words) {
    LWC_UNROLL
    for (size_t i = 0; i < words; i++) {
        state[i] = load_text(lane->state + i * WORD_BYTES, true);
    }
}

LWC_INLINE void store_state(lwc_duplex *lane, const word *state, size_t words) {
    LWC_UNROLL
    for (size_t i = 0; i < words; i++) {
        store_text(lane->state + i * WORD_BYTES, state[i], true);
    }
}

LWC_INLINE void absorb_block(word *state, const uint8_t *in, size_t rate) {
    LWC_UNROLL
    for (size_t i = 0; i < rate / WORD_BYTES; i++) {
        state[i] ^= load_word(in + i * WORD_BYTES);
    }
}

LWC_INLINE void crypt_words(word *state, uint8_t *out, const uint8_t *in, size_t rate,
                            bool decrypts, bool is_aligned) {
    LWC_UNROLL
    for (size_t i = 0; i < rate / WORD_BYTES; i++) {
        const word input = load_text(in + i * WORD_BYTES, is_aligned);
        const word output = state[i] ^ input;
        store_text(out + i * WORD_BYTES, output, is_aligned);
        state[i] = decrypts ? input : output;
    }
}

/* Aligned text gets code of its own where other text goes a byte at a time. */
LWC_INLINE void crypt_block(word *state, uint8_t *out, const uint8_t *in, size_t rate,
                            bool decrypts) {
    if (LWC_SIZE_PROFILE ||
        (!LWC_HAS_UNALIGNED && ((uintptr_t)out | (uintptr_t)in) % WORD_BYTES != 0)) {
        crypt_words(state, out, in, rate, decrypts, false);
    } else if (decrypts) {
        crypt_words(state, out, in, rate, true, !LWC_HAS_UNALIGNED);
    } else {
        crypt_words(state, out, in, rate, false, !LWC_HAS_UNALIGNED);
    }
}

#endif
