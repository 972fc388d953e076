/* Xoodoo[12] on two shares, in 32-bit words. A group is a column: its words of rows a, b and c. */
#define WORD_BYTES 4
#include "word.h"

#include "masked_gadgets.h"

#define IN_FIRST_LANE(value) (value)

#include "xoodoo_constants.h"

enum { WIRES = 3, GROUP = 2 * WIRES };

/* Rho-east's rotations of rows b and c, and theta's last. */
enum { B_EAST = 1, C_EAST = 8, THETA = 5 };

/* ARM rotates one operand of an XOR for nothing. So there theta's effect is not rotated: the rows
 * are rotated back to meet it, and the whole state drifts by that much in each round.
 */
#ifdef __arm__
enum { DRIFT = THETA };
#else
enum { DRIFT = 0 };
#endif

LWC_INLINE word drifted(word value, unsigned rounds) {
    return rotate_word(value, -(DRIFT * rounds) % 32);
}

/* Theta, rho-west and iota, on rows b and c that still await rotations of so many bits. */
LWC_INLINE void before_chi(word *share, const word state[12], word constant, unsigned b_by,
                           unsigned c_by) {
    LWC_UNROLL
    for (size_t x = 0; x < 4; x++) {
        const size_t west = (x + 3) % 4;
        const word parity = opaque(state[west] ^ rotate_word(state[4 + west], b_by)) ^
                            rotate_word(state[8 + west], c_by);
        const word effect = rotate_word(opaque(parity ^ rotate_word(parity, 9)), THETA - DRIFT);
        const word c = opaque(effect ^ rotate_word(state[8 + x], (c_by - DRIFT) % 32));
        share[x * GROUP] = effect ^ drifted(state[x], 1) ^ (x == 0 ? constant : 0);
        share[(x + 1) % 4 * GROUP + 1] = effect ^ rotate_word(state[4 + x], (b_by - DRIFT) % 32);
        share[x * GROUP + 2] = rotate_word(c, 11);
    }
}

/* Rho-east, without its rotations. */
LWC_INLINE void after_chi(word state[12], const word *share) {
    LWC_UNROLL
    for (size_t x = 0; x < 4; x++) {
        state[x] = share[x * GROUP];
        state[4 + x] = share[x * GROUP + 1];
        state[8 + (x + 2) % 4] = share[x * GROUP + 2];
    }
}

static void linear(word *share, word constant) {
    word state[12];
    after_chi(state, share);
    before_chi(share, state, constant, B_EAST, C_EAST);
}

typedef word __attribute__((may_alias)) stored_word;

static void pack(void *context, size_t share) {
    packed *const both = context;
    const stored_word *const stored = (const stored_word *)both->bytes->of[share];
    word *const own = both->words + share * WIRES;
    word state[12];
    LWC_UNROLL
    for (size_t i = 0; i < 12; i++) {
        state[i] = little_endian(stored[i]);
    }
    before_chi(own, state, 0, 0, 0);
    if (share == 0) {
        own[0] ^= drifted(round_constants[0], 1);
    }
}

/* The last round's step, whose constant marks share 0. */
static void unpack(word *own, word is_first) {
    const size_t share = 1 - is_first;
    const packed *const both = (packed *)(own - share * WIRES);
    stored_word *const stored = (stored_word *)both->bytes->of[share];
    word state[12];
    after_chi(state, own);
    LWC_UNROLL
    for (size_t i = 0; i < 12; i++) {
        const unsigned east = i < 4 ? 0 : i < 8 ? B_EAST : C_EAST;
        stored[i] = little_endian(rotate_word(state[i], (DRIFT * ROUNDS + east) % 32));
    }
}

static void permute(const lwc_shares *bytes, const uint32_t *random) {
    packed state;
    state.bytes = bytes;
    each_share(&state, pack);
    LWC_UNROLL
    for (unsigned round = 1; round < ROUNDS; round++, random += LWC_XOODOO_ROUND_RANDOM_WORDS) {
        xoodoo_round(state.words, drifted(round_constants[round], round + 1), linear, random);
    }
    xoodoo_round(state.words, 1, unpack, random);
}

const lwc_masked_kernel lwc_masked_xoodoo = {ROUNDS * LWC_XOODOO_ROUND_RANDOM_WORDS, permute};
