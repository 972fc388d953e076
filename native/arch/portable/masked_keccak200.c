/* Keccak-f[200] on two shares, in the layout of keccak/columns.h. */
#define WORD_BYTES 4
#include "../shared/word.h"

#include "../shared/keccak/columns.h"
#include "../shared/masked_gadgets.h"

/* One group has the columns, and the other their last lanes. */
enum { WIRES = 5, LAST_AT = 2 * WIRES };

/* Iota of the round before, and then theta, rho and pi. */
static void linear(word *share, word constant) {
    word column[5];
    word last[5];
    word moved[5] = {0};
    word moved_last[5];
    LWC_UNROLL
    for (size_t x = 0; x < 5; x++) {
        column[x] = share[x];
        last[x] = share[LAST_AT + x];
    }
    column[0] ^= constant;
    mix_and_move(moved, moved_last, column, last);
    LWC_UNROLL
    for (size_t x = 0; x < 5; x++) {
        share[x] = moved[x];
        /* The unused bits could bring one bit of the state to both sides of an AND. */
        share[LAST_AT + x] = moved_last[x] & FIRST_SLOTS;
    }
}

static void pack(void *context, size_t share) {
    packed *const state = context;
    word *const own = state->words + share * WIRES;
    load_columns(own, own + LAST_AT, state->bytes->of[share]);
    linear(own, 0);
}

static void unpack(void *context, size_t share) {
    packed *const state = context;
    word *const own = state->words + share * WIRES;
    own[0] ^= share == 0 ? round_constants[ROUNDS - 1] : 0;
    store_columns(state->bytes->of[share], own, own + LAST_AT);
}

static void permute(const lwc_shares *bytes, const uint32_t *random, lwc_mark mark) {
    lwc_mark_below(mark, GADGET_STACK_BYTES);
    packed state;
    state.bytes = bytes;
    lwc_gadget_each_share(&state, pack);
    for (size_t round = 0; round < ROUNDS; round++, random += LWC_KECCAK_ROUND_RANDOM_WORDS) {
        lwc_gadget_keccak_round(state.words, round_constants[round],
                                round + 1 < ROUNDS ? linear : no_step, random);
    }
    lwc_gadget_each_share(&state, unpack);
}

const lwc_masked_kernel lwc_masked_keccak200 = {ROUNDS * LWC_KECCAK_ROUND_RANDOM_WORDS, permute};
