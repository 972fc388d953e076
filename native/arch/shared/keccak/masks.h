/* Delirium's masks, WIDTH at a time and interleaved. Needs what keccak/rounds.h does. */
#ifndef LWC_KECCAK200_MASKS_H
#define LWC_KECCAK200_MASKS_H

enum { WIDTH = WORD_BYTES, BLOCK_BYTES = LANES, BATCH_BYTES = WIDTH * BLOCK_BYTES };

LWC_INLINE void xor_lanes(word *out, const word *a, const word *b) {
    LWC_UNROLL
    for (size_t i = 0; i < LANES; i++) {
        out[i] = a[i] ^ b[i];
    }
}

/* Lowest first, so `out` may overlap a later `in`. */
LWC_INLINE void copy_lanes(word *out, const word *in) {
    LWC_UNROLL
    for (size_t i = 0; i < LANES; i++) {
        out[i] = in[i];
    }
}

/* Delirium's recurrence. The next batch's masks then start WIDTH lanes on. */
LWC_INLINE void extend_lanes(word masks[LANES + WIDTH]) {
    const word all_but_lowest_bit = SPREAD(0xFE);
    LWC_UNROLL
    for (size_t i = 0; i < WIDTH; i++) {
        const word taps = masks[i] ^ masks[i + 2];
        masks[i + LANES] =
            rotate_lanes(taps, 1) ^ (rotate_lanes(masks[i + 13], 1) & all_but_lowest_bit);
    }
}

#endif
