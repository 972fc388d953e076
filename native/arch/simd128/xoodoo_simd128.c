/* Xoodoo[12] with a vector for each row. One state is a chain of dependent operations that
 * leaves most of a processor idle, so two run side by side. Four outgrow x86's registers.
 */
#include "target.h"

#if LWC_HAS_SIMD128
LWC_BEGIN_SIMD128
#include "vector.h"

#include "duplex.h"

#define IN_FIRST_LANE(value) {value}

#include "shared/xoodoo/constants.h"

enum { MAX_WIDTH = 2 };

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
        LWC_ROLLED
        for (size_t round = 0; round < ROUNDS; round++) {
            LWC_UNROLL
            for (size_t i = 0; i < width; i++) {
                states[i] = xoodoo_round(states[i], round_constants[round]);
            }
        }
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

static void run_one(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps) {
    run(lanes, op, steps, 1);
}

static void run_two(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps) {
    run(lanes, op, steps, 2);
}

const lwc_duplex_kernel lwc_xoodoo_x1_simd128 = {LWC_KERNEL_SIMD128_X1, 1, run_one};
const lwc_duplex_kernel lwc_xoodoo_x2_simd128 = {LWC_KERNEL_SIMD128_X2, 2, run_two};
LWC_END_SIMD128
#endif
