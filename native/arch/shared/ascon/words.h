/* The body of the kernels that keep one Ascon state in five 64-bit words, which a 32-bit processor
 * splits. Needs word.h.
 */
#ifndef LWC_ASCON_WORDS_H
#define LWC_ASCON_WORDS_H

#include "../duplex_words.h"

typedef word lane;

LWC_ALWAYS_INLINE lane rotate_right(lane value, unsigned bits) {
    return rotate_word(value, 64 - bits);
}

#include "rounds.h"

/* Constant at each call, so that all of it is folded. */
typedef struct {
    size_t rate;
    unsigned first_brief_constant;
    bool is_big_endian;
    /* Whether the eight rounds that every block takes are worth their flash. */
    bool unrolls;
} ascon_version;

/* Even when building for size, it is part of the frame that run_steps marks. */
LWC_ALWAYS_INLINE void run_rounds(lane state[LANES], unsigned first_constant,
                                  unsigned end_constant) {
    LWC_ROLLED
    for (unsigned constant = first_constant; constant != end_constant; constant -= CONSTANT_STEP) {
        ascon_round(state, constant);
    }
}

/* Compiled rounds keep the middle word inverted. */
LWC_INLINE void convert(aligned_word *state) {
    if (!LWC_ASCON_ASSEMBLY_STACK_BYTES) {
        invert_middle((lane *)state);
    }
}

LWC_ALWAYS_INLINE void permute(aligned_word *state, unsigned first_constant, bool unrolls) {
#if LWC_ASCON_ASSEMBLY_STACK_BYTES
    (void)unrolls;
    lwc_ascon_rounds(state, first_constant);
#else
    run_rounds((lane *)state, first_constant, unrolls ? FIRST_OF_EIGHT : AFTER_LAST);
    if (unrolls) {
        LWC_UNROLL
        for (unsigned i = 0; i < 8; i++) {
            ascon_round((lane *)state, FIRST_OF_EIGHT - i * CONSTANT_STEP);
        }
    }
#endif
}

/* Not the builtin, which is a call into the compiler's library where there is no instruction. */
LWC_INLINE uint32_t reversed(uint32_t half) {
    return half << 24 | (half & 0xFF00) << 8 | (half >> 8 & 0xFF00) | half >> 24;
}

LWC_INLINE void reverse_bytes(aligned_word *words, size_t count, ascon_version version) {
    if (!version.is_big_endian) {
        return;
    }
    LWC_UNROLL
    for (size_t i = 0; i < count; i++) {
        words[i] = (word)reversed((uint32_t)words[i]) << 32 | reversed((uint32_t)(words[i] >> 32));
    }
}

/* The words that meet the text are little-endian between permutations, as duplex_words.h has them.
 */
LWC_INLINE void run_steps(lwc_duplex *duplex, lwc_duplex_op op, size_t steps, ascon_version version,
                          lwc_mark mark) {
    lwc_mark_leaf(mark, LWC_ASCON_ASSEMBLY_STACK_BYTES);
    const size_t outer = version.rate / WORD_BYTES;
    const unsigned first =
        op == LWC_DUPLEX_PERMUTE ? FIRST_OF_TWELVE : version.first_brief_constant;
    uint8_t *out = duplex->out;
    const uint8_t *in = duplex->in;
    const bool by_bytes = goes_by_bytes(duplex, op);
    word copy[LANES];
    aligned_word *const state = open_state(copy, duplex, LANES, LWC_ASCON_ASSEMBLY_STACK_BYTES);
    reverse_bytes(state + outer, LANES - outer, version);
    convert(state);
    for (; steps > 0; steps--) {
        reverse_bytes(state, outer, version);
        permute(state, first, version.unrolls);
        reverse_bytes(state, outer, version);
        if (op >= LWC_DUPLEX_ENCRYPT) {
            crypt_block(state, out, in, version.rate, op == LWC_DUPLEX_DECRYPT, by_bytes);
            in += version.rate, out += version.rate;
        } else if (op == LWC_DUPLEX_ABSORB) {
            absorb_block(state, in, version.rate, by_bytes);
            in += version.rate;
        }
    }
    convert(state);
    reverse_bytes(state + outer, LANES - outer, version);
    close_state(duplex, copy, LANES, LWC_ASCON_ASSEMBLY_STACK_BYTES);
}

#endif
