/* Moving a sponge's state and text to and from machine words. Needs word.h. */
#ifndef LWC_DUPLEX_WORDS_H
#define LWC_DUPLEX_WORDS_H

#include "../duplex.h"

/* A word that the processor splits needs only the alignment of its halves. */
enum { TEXT_ALIGNMENT = WORD_BYTES < sizeof(size_t) ? WORD_BYTES : sizeof(size_t) };

typedef word __attribute__((may_alias, aligned(TEXT_ALIGNMENT))) aligned_word;

/* Aligned text gets code of its own where other text goes a byte at a time. The size profile has
 * only the code for any text.
 */
LWC_INLINE bool goes_by_bytes(const lwc_duplex *lane, lwc_duplex_op op) {
    const uintptr_t out = op >= LWC_DUPLEX_ENCRYPT ? (uintptr_t)lane->out : 0;
    const size_t alignment = LWC_HAS_UNALIGNED ? 1 : TEXT_ALIGNMENT;
    return (out | (uintptr_t)lane->in) % alignment != 0 || LWC_SIZE_PROFILE;
}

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

/* The words to work on. Compiled rounds get a copy, which can live in registers. Assembly loads and
 * stores the state itself, and takes it in place where the bytes are in order.
 */
LWC_INLINE bool works_in_place(bool has_assembly) {
    return has_assembly && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
}

LWC_INLINE aligned_word *open_state(word *copy, lwc_duplex *lane, size_t words, bool has_assembly) {
    if (works_in_place(has_assembly)) {
        return (aligned_word *)lane->state;
    }
    LWC_UNROLL
    for (size_t i = 0; i < words; i++) {
        copy[i] = load_text(lane->state + i * WORD_BYTES, true);
    }
    return (aligned_word *)copy;
}

LWC_INLINE void close_state(lwc_duplex *lane, const word *copy, size_t words, bool has_assembly) {
    if (works_in_place(has_assembly)) {
        return;
    }
    LWC_UNROLL
    for (size_t i = 0; i < words; i++) {
        store_text(lane->state + i * WORD_BYTES, copy[i], true);
    }
}

LWC_INLINE void absorb_words(aligned_word *state, const uint8_t *in, size_t rate, bool is_aligned) {
    LWC_UNROLL
    for (size_t i = 0; i < rate / WORD_BYTES; i++) {
        state[i] ^= load_text(in + i * WORD_BYTES, is_aligned);
    }
}

/* Or GCC would merge the two ways of loading, into the slow one. */
LWC_INLINE const uint8_t *as_bytes(const uint8_t *text) {
    if (!LWC_HAS_UNALIGNED) {
        __asm__("" : "+r"(text));
    }
    return text;
}

LWC_INLINE void absorb_block(aligned_word *state, const uint8_t *in, size_t rate, bool by_bytes) {
    if (by_bytes) {
        absorb_words(state, as_bytes(in), rate, false);
    } else {
        absorb_words(state, in, rate, !LWC_HAS_UNALIGNED);
    }
}

LWC_INLINE void crypt_words(aligned_word *state, uint8_t *out, const uint8_t *in, size_t rate,
                            bool decrypts, bool is_aligned) {
    LWC_UNROLL
    for (size_t i = 0; i < rate / WORD_BYTES; i++) {
        const word input = load_text(in + i * WORD_BYTES, is_aligned);
        const word output = state[i] ^ input;
        store_text(out + i * WORD_BYTES, output, is_aligned);
        state[i] = decrypts ? input : output;
    }
}

LWC_INLINE void crypt_block(aligned_word *state, uint8_t *out, const uint8_t *in, size_t rate,
                            bool decrypts, bool by_bytes) {
    if (by_bytes) {
        crypt_words(state, out, as_bytes(in), rate, decrypts, false);
    } else if (decrypts) {
        crypt_words(state, out, in, rate, true, !LWC_HAS_UNALIGNED);
    } else {
        crypt_words(state, out, in, rate, false, !LWC_HAS_UNALIGNED);
    }
}

#endif
