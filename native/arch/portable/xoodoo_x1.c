/* One Xoodoo[12] state in twelve 32-bit words: rows a, b and c of four.
 *
 * Chi needs no NOT here. Row b is kept inverted throughout, and row c after every other round,
 * which turns each of chi's terms into a plain AND or OR. Theta does not notice an inverted row,
 * as it adds two rotations of the same parity.
 */
#define WORD_BYTES 4
#include "../shared/word.h"

#define IN_FIRST_LANE(value) (value)

#include "../shared/xoodoo/generated/constants.h"

LWC_INLINE void xoodoo_round(word state[12], word constant, bool c_is_inverted) {
    word a[4];
    word b[4];
    word c[4];
    LWC_UNROLL
    for (size_t x = 0; x < 4; x++) {
        const size_t west = (x + 3) % 4;
        const word parity = state[west] ^ state[4 + west] ^ state[8 + west];
        const word theta = rotate_word(parity, 5) ^ rotate_word(parity, 14);
        a[x] = state[x] ^ theta;
        b[(x + 1) % 4] = state[4 + x] ^ theta;
        c[x] = rotate_word(state[8 + x] ^ theta, 11);
    }
    a[0] ^= constant;
    /* On three bits, chi may use each new value as soon as it has it. */
    LWC_UNROLL
    for (size_t x = 0; x < 4; x++) {
        if (c_is_inverted) {
            b[x] ^= c[x] & a[x];
            c[x] ^= a[x] | b[x];
            a[x] ^= b[x] & c[x];
        } else {
            a[x] ^= b[x] & c[x];
            c[x] ^= a[x] | b[x];
            b[x] ^= c[x] & a[x];
        }
        state[x] = a[x];
        state[4 + x] = rotate_word(b[x], 1);
        state[8 + (x + 2) % 4] = rotate_word(c[x], 8);
    }
}

LWC_INLINE void invert_row_b(word state[12]) {
    LWC_UNROLL
    for (size_t x = 0; x < 4; x++) {
        state[4 + x] = ~state[4 + x];
    }
}

/* After four rounds the rows have shifted back to where they were, so a loop moves no word. */
enum { ROUNDS_A_PASS = LWC_SIZE_PROFILE ? 2 : 4 };

LWC_INLINE void xoodoo_rounds(word state[12]) {
    invert_row_b(state);
    LWC_ROLLED
    for (size_t first = 0; first < ROUNDS; first += ROUNDS_A_PASS) {
        LWC_UNROLL
        for (size_t i = 0; i < ROUNDS_A_PASS; i++) {
            xoodoo_round(state, round_constants[first + i], i % 2 == 1);
        }
    }
    invert_row_b(state);
}

enum { XOODOO_ROUNDS_STACK_BYTES = 0 };

#include "../shared/xoodoo/words.h"

const lwc_duplex_kernel lwc_xoodoo_x1 = {LWC_KERNEL_SINGLE, 1, run};
