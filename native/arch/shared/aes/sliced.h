/* AES-128, bit-sliced in machine words: two blocks in 32 bits, or four in 64. Word i holds bit i
 * of every byte. Each row has a quarter of the word, so MixColumns is rotations of it:
 *
 *     position = (4 * row + column) * MAX_WIDTH + block
 */
#ifndef LWC_AES_SLICED_H
#define LWC_AES_SLICED_H

#include "sbox.h"
#include "../../cipher.h"

enum { MAX_WIDTH = WORD_BYTES / 2, ROW_BITS = 4 * MAX_WIDTH };

typedef struct {
    word slices[LWC_AES_ROUNDS + 1][8];
} round_keys;

/* Word i comes from this place in block i % MAX_WIDTH. */
LWC_INLINE size_t offset_of(size_t i) {
    return i / MAX_WIDTH * WORD_BYTES;
}

LWC_NOINLINE void pack(word s[8], const uint8_t *const blocks[MAX_WIDTH], size_t at) {
    LWC_UNROLL
    for (size_t i = 0; i < 8; i++) {
        s[i] = load_word(blocks[i % MAX_WIDTH] + at + offset_of(i));
    }
#if WORD_BYTES == 8
    /* Each word has two columns, whose bytes must alternate. */
    exchange(s, 8, 4, 8);
    exchange(s, 8, 4, 16);
    exchange(s, 8, 4, 32);
#endif
    transpose_bits(s);
}

LWC_INLINE void unpack(lwc_block128 *blocks, word s[8]) {
    transpose_bits(s);
#if WORD_BYTES == 8
    exchange(s, 8, 4, 32);
    exchange(s, 8, 4, 16);
    exchange(s, 8, 4, 8);
#endif
    LWC_UNROLL
    for (size_t i = 0; i < 8; i++) {
        store_word((uint8_t *)&blocks[i % MAX_WIDTH] + offset_of(i), s[i]);
    }
}

/* The lowest `bits` of rows `first` and `second`. */
LWC_INLINE word in_rows(unsigned first, unsigned second, unsigned bits) {
    const word low = ((word)1 << bits) - 1;
    return low << first * ROW_BITS | low << second * ROW_BITS;
}

/* Rows 2 and 3 move by two columns, and then rows 1 and 3 by one, or back by one. */
LWC_INLINE word shift_rows(word slice, bool inverts) {
    const word moved = (slice ^ slice >> ROW_BITS / 2) & in_rows(2, 3, ROW_BITS / 2);
    slice ^= moved ^ moved << ROW_BITS / 2;
    const unsigned by = (inverts ? 3 : 1) * MAX_WIDTH;
    return (slice & in_rows(0, 2, ROW_BITS)) | (slice >> by & in_rows(1, 3, ROW_BITS - by)) |
           (slice & in_rows(1, 3, by)) << (ROW_BITS - by);
}

/* Slice i of twice each byte. */
LWC_INLINE word doubled(const word s[8], size_t i) {
    return (i > 0 ? s[i - 1] : 0) ^ (0x1B >> i & 1 ? s[7] : 0);
}

LWC_INLINE void mix_columns(word s[8]) {
    word pairs[8];
    LWC_UNROLL
    for (size_t i = 0; i < 8; i++) {
        const word next = rotate_word(s[i], 3 * ROW_BITS);
        pairs[i] = s[i] ^ next;
        s[i] = next ^ rotate_word(pairs[i], 2 * ROW_BITS);
    }
    LWC_UNROLL
    for (size_t i = 0; i < 8; i++) {
        s[i] ^= doubled(pairs, i);
    }
}

/* Multiplies each column by 4x^2 + 5, which turns MixColumns into its inverse. */
LWC_INLINE void premultiply(word s[8]) {
    word opposites[8];
    word twice[8];
    LWC_UNROLL
    for (size_t i = 0; i < 8; i++) {
        opposites[i] = s[i] ^ rotate_word(s[i], 2 * ROW_BITS);
    }
    LWC_UNROLL
    for (size_t i = 0; i < 8; i++) {
        twice[i] = doubled(opposites, i);
    }
    LWC_UNROLL
    for (size_t i = 0; i < 8; i++) {
        s[i] ^= doubled(twice, i);
    }
}

/* On both sides of the S-box, this makes its inverse. */
LWC_NOINLINE void undo_affine_map(word s[8]) {
    word was[8];
    LWC_UNROLL
    for (size_t i = 0; i < 8; i++) {
        was[i] = 0x63 >> i & 1 ? ~s[i] : s[i];
    }
    LWC_UNROLL
    for (size_t i = 0; i < 8; i++) {
        s[i] = was[(i + 2) % 8] ^ was[(i + 5) % 8] ^ was[(i + 7) % 8];
    }
}

LWC_INLINE void finish_round(word s[8], const word key[8], bool mixes, bool inverts) {
    word t[8];
    LWC_UNROLL
    for (size_t i = 0; i < 8; i++) {
        t[i] = shift_rows(s[i], inverts);
    }
    if (mixes) {
        if (inverts) {
            premultiply(t);
        }
        mix_columns(t);
    }
    LWC_UNROLL
    for (size_t i = 0; i < 8; i++) {
        s[i] = t[i] ^ key[i];
    }
}

LWC_NOINLINE void cipher_slices(lwc_block128 *blocks, const round_keys *keys, bool inverts,
                                lwc_mark mark) {
    lwc_mark_frame(mark);
    const uint8_t *places[MAX_WIDTH];
    for (size_t i = 0; i < MAX_WIDTH; i++) {
        places[i] = (const uint8_t *)&blocks[i];
    }
    word s[8];
    pack(s, places, 0);
    for (size_t i = 0; i < 8; i++) {
        s[i] ^= keys->slices[0][i];
    }
    LWC_ROLLED
    for (size_t round = 1; round <= LWC_AES_ROUNDS; round++) {
        if (inverts) {
            undo_affine_map(s);
            substitute(s, mark);
            undo_affine_map(s);
            finish_round(s, keys->slices[round], round < LWC_AES_ROUNDS, true);
        } else {
            substitute(s, mark);
            finish_round(s, keys->slices[round], round < LWC_AES_ROUNDS, false);
        }
    }
    unpack(blocks, s);
}

LWC_INLINE void prepare_keys(round_keys *keys, const uint32_t *const *schedules, size_t width,
                             bool inverts) {
    (void)width, (void)inverts;
    const uint8_t *places[MAX_WIDTH];
    for (size_t i = 0; i < MAX_WIDTH; i++) {
        places[i] = (const uint8_t *)schedules[i];
    }
    LWC_ROLLED
    for (size_t round = 0; round <= LWC_AES_ROUNDS; round++) {
        pack(keys->slices[round], places, round * LWC_BLOCK128_BYTES);
    }
}

LWC_INLINE void cipher_batch(lwc_block128 *blocks, const round_keys *keys, size_t width,
                             bool inverts, lwc_mark mark) {
    (void)width;
    cipher_slices(blocks, keys, inverts, mark);
}

#include "../cipher_loops.h"

#endif
