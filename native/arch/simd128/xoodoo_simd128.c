/* Xoodoo[12] with a vector for each row. One state is a chain of dependent operations that
 * leaves most of a processor idle, so two run side by side. Four are transposed, to a vector for
 * each of the twelve lanes, and then shifting a row only renames vectors.
 */
#include "../target.h"

#if LWC_HAS_SIMD128
LWC_BEGIN_SIMD128
#include "vector.h"

#include "../duplex.h"

#define IN_FIRST_LANE(value) {value}

#include "../shared/xoodoo/generated/constants.h"

enum { MAX_WIDTH = 4 };

typedef struct {
    word a, b, c;
} rows;

LWC_INLINE word rotate_lanes(word lanes, unsigned bits) {
#ifdef LWC_CPU_NEON
    /* Shift-and-insert takes its count as a literal. */
    switch (bits) {
    case 1: return vsriq_n_u32(lanes << 1, lanes, 31);
    case 5: return vsriq_n_u32(lanes << 5, lanes, 27);
    case 11: return vsriq_n_u32(lanes << 11, lanes, 21);
    default: return vsriq_n_u32(lanes << 14, lanes, 18);
    }
#else
    return lanes << bits | lanes >> (32 - bits);
#endif
}

LWC_INLINE rows xoodoo_round(rows state, word constant) {
    const word parity = rotate_halfwords(state.a ^ state.b ^ state.c, 2);
    const word theta = rotate_lanes(parity, 5) ^ rotate_lanes(parity, 14);
    const word a = opaque(state.a ^ constant) ^ theta;
    const word b = rotate_halfwords(state.b ^ theta, 2);
    const word c = rotate_lanes(state.c ^ theta, 11);
    const octets two_lanes_and_a_byte = {11, 8, 9, 10, 15, 12, 13, 14, 3, 0, 1, 2, 7, 4, 5, 6};
    return (rows){a ^ (~b & c), rotate_lanes(b ^ (~c & a), 1),
                  select_bytes(c ^ (~a & b), two_lanes_and_a_byte)};
}

LWC_INLINE void transpose(word *out, word first, word second, word third, word fourth) {
    word low[2];
    word high[2];
    zip_pairs(&low[0], &high[0], first, second);
    zip_pairs(&low[1], &high[1], third, fourth);
    zip_halves(&out[0], &out[1], low[0], low[1]);
    zip_halves(&out[2], &out[3], high[0], high[1]);
}

/* Lanes 0 to 3 are row a. It goes a column at a time, so that few vectors are live at once, and
 * leaves the parities of its output.
 */
LWC_INLINE void round_of_four(word *out, word *in, word parity[4], const word *constant) {
    const octets by_a_byte = {3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14};
    word theta[4];
    LWC_UNROLL
    for (size_t x = 0; x < 4; x++) {
        theta[(x + 1) % 4] = rotate_lanes(parity[x], 5) ^ rotate_lanes(parity[x], 14);
        parity[x] = (word){0};
    }
    LWC_UNROLL
    for (size_t x = 0; x < 4; x++) {
        const size_t west = (x + 3) % 4;
        const size_t opposite = (x + 2) % 4;
        in = in_memory(in);
        out = in_memory(out);
        const word a = in[x] ^ theta[x] ^ (x == 0 ? (word){0} + (*constant)[0] : (word){0});
        const word b = in[4 + west] ^ theta[west];
        const word c = rotate_lanes(in[8 + x] ^ theta[x], 11);
        const rows next = {a ^ (~b & c), rotate_lanes(b ^ (~c & a), 1),
                           select_bytes(c ^ (~a & b), by_a_byte)};
        out[x] = next.a;
        out[4 + x] = next.b;
        out[8 + opposite] = next.c;
        parity[x] ^= next.a ^ next.b;
        parity[opposite] ^= next.c;
    }
}

LWC_INLINE void permute_four(rows s[4]) {
    word lanes[2][12];
    word parity[4];
    transpose(lanes[0], s[0].a, s[1].a, s[2].a, s[3].a);
    transpose(lanes[0] + 4, s[0].b, s[1].b, s[2].b, s[3].b);
    transpose(lanes[0] + 8, s[0].c, s[1].c, s[2].c, s[3].c);
    LWC_UNROLL
    for (size_t x = 0; x < 4; x++) {
        parity[x] = lanes[0][x] ^ lanes[0][4 + x] ^ lanes[0][8 + x];
    }
    LWC_ROLLED
    for (size_t round = 0; round < ROUNDS; round += 2) {
        round_of_four(lanes[1], lanes[0], parity, &round_constants[round]);
        round_of_four(lanes[0], lanes[1], parity, &round_constants[round + 1]);
    }
    word row[3][4];
    LWC_UNROLL
    for (size_t y = 0; y < 3; y++) {
        const word *const from = lanes[0] + 4 * y;
        transpose(row[y], from[0], from[1], from[2], from[3]);
    }
    LWC_UNROLL
    for (size_t i = 0; i < 4; i++) {
        s[i] = (rows){row[0][i], row[1][i], row[2][i]};
    }
}

LWC_INLINE void permute(rows *states, size_t width) {
    if (width == 4) {
        permute_four(states);
        return;
    }
    LWC_ROLLED
    for (size_t round = 0; round < ROUNDS; round++) {
        LWC_UNROLL
        for (size_t i = 0; i < width; i++) {
            states[i] = xoodoo_round(states[i], round_constants[round]);
        }
    }
}

/* The first `len` bytes, 8 or 12, and then zeros. */
LWC_INLINE word load_start(const uint8_t *bytes, size_t len) {
    typedef uint64_t halves __attribute__((vector_size(WORD_BYTES)));
    uint64_t first = 0;
    uint32_t third = 0;
    lwc_copy(&first, bytes, 8);
    lwc_copy(&third, bytes + 8, len - 8);
    return (word)(halves){first, third};
}

LWC_INLINE void take_block(rows *state, uint8_t *out, const uint8_t *in, lwc_duplex_op op) {
    const word first = load_word(in);
    if (op >= LWC_DUPLEX_ENCRYPT) {
        const word second = load_start(in + 16, 8);
        const rows sum = {state->a ^ first, state->b ^ second, state->c};
        store_word(out, sum.a);
        lwc_copy(out + 16, &sum.b, 8);
        const word kept = state->b & (word){0, 0, UINT32_MAX, UINT32_MAX};
        *state = op == LWC_DUPLEX_DECRYPT ? (rows){first, kept | second, sum.c} : sum;
        return;
    }
    state->a ^= first;
    if (op == LWC_DUPLEX_ABSORB) {
        state->b ^= load_word(in + 16);
        state->c ^= load_start(in + 32, 12);
    }
}

LWC_INLINE void run(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps, size_t width) {
    const size_t rate = lwc_xoodoo_rate(op);
    const word padding_b = {op == LWC_DUPLEX_HASH, 0, op >= LWC_DUPLEX_ENCRYPT};
    const word padding_c = {0, 0, 0, op == LWC_DUPLEX_ABSORB};
    rows states[MAX_WIDTH];
    LWC_UNROLL
    for (size_t i = 0; i < width; i++) {
        const uint8_t *const bytes = lanes[i]->state;
        states[i] = (rows){load_word(bytes), load_word(bytes + 16), load_word(bytes + 32)};
    }
    for (size_t at = 0; at != steps * rate; at += rate) {
        LWC_UNROLL
        for (size_t i = 0; i < width; i++) {
            states[i].b ^= padding_b;
            states[i].c ^= padding_c;
        }
        permute(states, width);
        if (op < LWC_DUPLEX_HASH) {
            continue;
        }
        LWC_UNROLL
        for (size_t i = 0; i < width; i++) {
            uint8_t *const out = op >= LWC_DUPLEX_ENCRYPT ? lanes[i]->out + at : NULL;
            take_block(&states[i], out, lanes[i]->in + at, op);
        }
    }
    LWC_UNROLL
    for (size_t i = 0; i < width; i++) {
        store_word(lanes[i]->state, states[i].a);
        store_word(lanes[i]->state + 16, states[i].b);
        store_word(lanes[i]->state + 32, states[i].c);
    }
}

static void run_one(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    lwc_mark_frame(mark);
    run(lanes, op, steps, 1);
}

static void run_two(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    lwc_mark_frame(mark);
    run(lanes, op, steps, 2);
}

static void run_four(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    lwc_mark_frame(mark);
    run(lanes, op, steps, 4);
}

const lwc_duplex_kernel lwc_xoodoo_x1_simd128 = {LWC_KERNEL_SIMD128_X1, 1, run_one};
const lwc_duplex_kernel lwc_xoodoo_x2_simd128 = {LWC_KERNEL_SIMD128_X2, 2, run_two};
const lwc_duplex_kernel lwc_xoodoo_x4_simd128 = {LWC_KERNEL_SIMD128_X4, 4, run_four};
LWC_END_SIMD128
#endif
