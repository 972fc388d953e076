/* Delirium's masks, interleaved. Needs what keccak/rounds.h does. */
#ifndef LWC_KECCAK200_MASKS_H
#define LWC_KECCAK200_MASKS_H

enum { WIDTH = WORD_BYTES, BLOCK_BYTES = LANES };

/* Delirium's recurrence. The next mask then starts one lane on. */
LWC_INLINE void extend_mask(word mask[LANES + 1]) {
    const word all_but_lowest_bit = SPREAD(0xFE);
    mask[LANES] =
        rotate_lanes(mask[0] ^ mask[2], 1) ^ (rotate_lanes(mask[13], 1) & all_but_lowest_bit);
}

#endif
