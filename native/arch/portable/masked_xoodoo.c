/* Xoodoo[12] on two shares, in 32-bit words: rows a, b and c of four. */
#define WORD_BYTES 4
#include "../shared/word.h"

#include "../shared/masked_gadgets.h"

#define IN_FIRST_LANE(value) (value)

#include "../shared/xoodoo/generated/constants.h"

enum { WORDS = 12 };

#if !LWC_MASKS_IN_ASSEMBLY
/* Theta and rho-west. */
LWC_INLINE void before_chi(word rows[3][4], const word state[WORDS]) {
    LWC_UNROLL
    for (size_t x = 0; x < 4; x++) {
        const size_t west = (x + 3) % 4;
        const word parity = state[west] ^ state[4 + west] ^ state[8 + west];
        const word effect = rotate_word(parity, 5) ^ rotate_word(parity, 14);
        rows[0][x] = state[x] ^ effect;
        rows[1][(x + 1) % 4] = state[4 + x] ^ effect;
        rows[2][x] = rotate_word(state[8 + x] ^ effect, 11);
    }
}

/* The gadget of native/tools/asm/masked-layer.ts. */
LWC_INLINE void chi(word first[3][4], word second[3][4], const word random[WORDS]) {
    LWC_UNROLL
    for (size_t i = 0; i < WORDS; i++) {
        const size_t x = i / 3;
        const word a[2] = {~first[(i + 1) % 3][x], second[(i + 1) % 3][x]};
        const word b[2] = {first[(i + 2) % 3][x], second[(i + 2) % 3][x]};
        first[i % 3][x] ^= (a[0] & b[0]) ^ ((a[0] & b[1]) ^ random[i]);
        second[i % 3][x] ^= (a[1] & b[1]) ^ ((a[1] & b[0]) ^ random[i]);
    }
}

LWC_INLINE void rho_east(word state[WORDS], word rows[3][4]) {
    LWC_UNROLL
    for (size_t x = 0; x < 4; x++) {
        state[x] = rows[0][x];
        state[4 + x] = rotate_word(rows[1][x], 1);
        state[8 + (x + 2) % 4] = rotate_word(rows[2][x], 8);
    }
}

static void lwc_gadget_xoodoo_rounds(void *share0, void *share1, const word *constants,
                                     const word *random) {
    word state[2][WORDS];
    lwc_copy(state[0], share0, sizeof *state);
    lwc_copy(state[1], share1, sizeof *state);
    LWC_ROLLED
    for (size_t round = 0; round < ROUNDS; round++, random += LWC_XOODOO_ROUND_RANDOM_WORDS) {
        word rows[2][3][4];
        before_chi(rows[0], state[0]);
        before_chi(rows[1], state[1]);
        rows[0][0][0] ^= constants[round];
        chi(rows[0], rows[1], random);
        rho_east(state[0], rows[0]);
        rho_east(state[1], rows[1]);
    }
    lwc_copy(share0, state[0], sizeof *state);
    lwc_copy(share1, state[1], sizeof *state);
}
#endif

static void swap_bytes(void *context, size_t share) {
    typedef word __attribute__((may_alias)) stored_word;
    stored_word *const stored = (stored_word *)((lwc_shares *)context)->of[share];
    for (size_t i = 0; i < WORDS; i++) {
        stored[i] = little_endian(stored[i]);
    }
}

LWC_INLINE void swap_if_big_endian(lwc_shares state) {
    if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__) {
        lwc_gadget_each_share(&state, swap_bytes);
    }
}

static void permute(const lwc_shares *state, const uint32_t *random, lwc_mark mark) {
    lwc_mark_below(mark, GADGET_STACK_BYTES);
    swap_if_big_endian(*state);
    lwc_gadget_xoodoo_rounds(state->of[0], state->of[1], round_constants, random);
    swap_if_big_endian(*state);
}

const lwc_masked_kernel lwc_masked_xoodoo = {ROUNDS * LWC_XOODOO_ROUND_RANDOM_WORDS, permute};
