/* AES-128 by vector permutes, after Hamburg (CHES 2009). A vector holds one block, row by row,
 * so rotating the columns is rotating the vector. Between the first and last rounds each byte
 * is two elements of GF(16), and every table has 16 entries and lies in a register.
 * native/tools/tables/aes.ts derives them.
 */
#include "../target.h"

#if LWC_HAS_SIMD128
LWC_BEGIN_SIMD128
#include "vector.h"

#include "../cipher.h"

/* A linear map of a byte, as the sum of a table for each of two nibbles. */
typedef word byte_map[2];

typedef struct {
    byte_map enter;
    /* The S-box's output times 1 and 2, or its inverse's times 9, 13, 11 and 14. */
    byte_map multiples[4];
    byte_map leave;
    octets shift_rows;
    /* The same, and back to the order of memory. */
    octets last_shift_rows;
    octets transpose;
    word inverse;
    word scaled_inverse;
    word low_nibbles;
    word affine_constant;
} aes_tables;

#include "generated/aes_tables.h"

enum { MAX_WIDTH = 4 };

typedef struct {
    word of[LWC_AES_ROUNDS + 1][MAX_WIDTH];
} round_keys;

/* V8 would build a constant vector anew at each use, so they are loaded. */
LWC_INLINE const aes_tables *tables_for(bool inverts) {
    return (const aes_tables *)hide_offset((const uint8_t *)(inverts ? &backward : &forward));
}

typedef struct {
    word first, second;
} nibbles;

LWC_INLINE nibbles split(word bytes, const aes_tables *t) {
    return (nibbles){bytes & t->low_nibbles, bytes >> 4 & t->low_nibbles};
}

LWC_INLINE word map(const byte_map tables, nibbles indices) {
    return look_up(tables[0], indices.first) ^ look_up(tables[1], indices.second);
}

/* The reciprocals of the two coordinates of each byte's inverse. The top bit means 1 / 0. */
LWC_INLINE nibbles invert(word bytes, const aes_tables *t) {
    const nibbles halves = split(bytes, t);
    const word i = halves.second;
    const word j = halves.first ^ i;
    const word scaled = look_up(t->scaled_inverse, halves.first);
    return (nibbles){look_up(t->inverse, look_up(t->inverse, i) ^ scaled) ^ j,
                     look_up(t->inverse, look_up(t->inverse, j) ^ scaled) ^ i};
}

/* Each row gets the one `count` below it. */
LWC_INLINE word rows_up(word rows, unsigned count) {
    return rotate_halfwords(rows, 8 - 2 * count);
}

LWC_INLINE word middle_round(word block, word key, const aes_tables *t, bool inverts) {
    const nibbles inverse = invert(select_bytes(block, t->shift_rows), t);
    word sum = map(t->multiples[0], inverse);
    if (inverts) {
        LWC_UNROLL
        for (size_t i = 1; i < 4; i++) {
            sum = rows_up(sum, 1) ^ map(t->multiples[i], inverse);
        }
        return sum ^ key;
    }
    const word pair = map(t->multiples[1], inverse) ^ rows_up(sum, 1);
    return (rows_up(sum, 3) ^ key) ^ pair ^ rows_up(pair, 1);
}

LWC_INLINE word enter(word bytes, const aes_tables *t) {
    return map(t->enter, split(select_bytes(bytes, t->transpose), t));
}

/* The keys take up the S-box's constant, which MixColumns leaves as it is. */
LWC_INLINE void prepare_keys(round_keys *keys, const uint32_t *const *schedules, size_t width,
                             bool inverts) {
    const aes_tables *const t = tables_for(inverts);
    const word none = {0};
    LWC_ROLLED
    for (size_t i = 0; i < width; i++) {
        const uint8_t *const bytes = (const uint8_t *)schedules[i];
        keys->of[0][i] = load_word(bytes) ^ (inverts ? t->affine_constant : none);
        LWC_ROLLED
        for (size_t round = 1; round < LWC_AES_ROUNDS; round++) {
            keys->of[round][i] = enter(load_word(bytes + 16 * round) ^ t->affine_constant, t);
        }
        keys->of[LWC_AES_ROUNDS][i] =
            load_word(bytes + 16 * LWC_AES_ROUNDS) ^ (inverts ? none : t->affine_constant);
    }
}

LWC_INLINE void cipher_batch(lwc_block128 *blocks, const round_keys *keys, size_t width,
                             bool inverts, lwc_mark mark) {
    lwc_mark_frame(mark);
    const aes_tables *const t = tables_for(inverts);
    word states[MAX_WIDTH];
    LWC_UNROLL
    for (size_t i = 0; i < width; i++) {
        states[i] = enter((word)blocks[i] ^ keys->of[0][i], t);
    }
    LWC_ROLLED
    for (size_t round = 1; round < LWC_AES_ROUNDS; round++) {
        LWC_UNROLL
        for (size_t i = 0; i < width; i++) {
            states[i] = middle_round(states[i], keys->of[round][i], t, inverts);
        }
    }
    LWC_UNROLL
    for (size_t i = 0; i < width; i++) {
        const nibbles inverse = invert(select_bytes(states[i], t->last_shift_rows), t);
        blocks[i] = (lwc_block128)(map(t->leave, inverse) ^ keys->of[LWC_AES_ROUNDS][i]);
    }
}

#include "../shared/cipher_loops.h"

DEFINE_INVERTIBLE_KERNEL(lwc_aes_x1_simd128, LWC_KERNEL_SIMD128_X1, 1);
DEFINE_INVERTIBLE_KERNEL(lwc_aes_x4_simd128, LWC_KERNEL_SIMD128_X4, MAX_WIDTH);
LWC_END_SIMD128
#endif
