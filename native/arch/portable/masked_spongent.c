/* Spongent-pi on two shares, in the layout of spongent/word32.h. */
#define WORD_BYTES 4
#include "../shared/word.h"

#include "../shared/masked_gadgets.h"
#include "../shared/spongent/word32.h"

/* One group has the first 32 S-boxes, and the other the rest. */
enum { WIRES = 4, HIGH_AT = 2 * WIRES };

/* Both counters fit one constant. */
LWC_INLINE word constant_of(counters now) {
    return now.counter | now.mirrored;
}

LWC_INLINE void before_sboxes(word *share, word state[WORDS], word constant, size_t bits) {
    word low[4];
    word high[4];
    add_counters(state, (counters){constant & 0xFF, constant & 0xFF000000}, bits);
    sort_bits(low, high, state, bits);
    LWC_UNROLL
    for (size_t k = 0; k < 4; k++) {
        share[k] = low[k];
        /* The junk would go through ANDs that have no randomness for it. */
        share[HIGH_AT + k] = high[k] & high_mask(bits);
    }
}

/* The masked S-box leaves its first two outputs swapped. */
LWC_INLINE void after_sboxes(word state[WORDS], const word *share, size_t bits) {
    const word *const rest = share + HIGH_AT;
    const word low[4] = {share[1], share[0], share[2], share[3]};
    const word high[4] = {rest[1], rest[0], rest[2], rest[3]};
    wire(state, low, high, bits);
}

LWC_INLINE void linear(word *share, word constant, spongent shape) {
    word state[WORDS];
    after_sboxes(state, share, shape.bits);
    before_sboxes(share, state, constant, shape.bits);
}

LWC_INLINE void pack(packed *both, size_t share, spongent shape) {
    word state[WORDS] = {0};
    load_state(state, both->bytes->of[share], shape.bits);
    before_sboxes(both->words + share * WIRES, state,
                  share == 0 ? constant_of(first_counters(shape)) : 0, shape.bits);
}

LWC_INLINE void unpack(packed *both, size_t share, spongent shape) {
    word state[WORDS];
    after_sboxes(state, both->words + share * WIRES, shape.bits);
    store_state(both->bytes->of[share], state, shape.bits);
}

static void run_rounds(packed *state, const uint32_t *random, linear_step *step, spongent shape) {
    counters now = first_counters(shape);
    for (unsigned left = shape.rounds; left > 0;
         left--, random += LWC_SPONGENT_ROUND_RANDOM_WORDS) {
        now = next_counters(now);
        lwc_gadget_spongent_round(state->words, constant_of(now), left > 1 ? step : no_step,
                                  random);
    }
}

/* A step has no argument for the width, so each width gets its own. */
#define DEFINE_KERNEL(bits, rounds)                                                                \
    static void linear##bits(word *share, word constant) {                                         \
        linear(share, constant, spongent##bits);                                                   \
    }                                                                                              \
    static void pack##bits(void *context, size_t share) {                                          \
        pack(context, share, spongent##bits);                                                      \
    }                                                                                              \
    static void unpack##bits(void *context, size_t share) {                                        \
        unpack(context, share, spongent##bits);                                                    \
    }                                                                                              \
    static void permute##bits(const lwc_shares *bytes, const uint32_t *random, lwc_mark mark) {    \
        lwc_mark_below(mark, GADGET_STACK_BYTES);                                                  \
        packed state;                                                                              \
        state.bytes = bytes;                                                                       \
        lwc_gadget_each_share(&state, pack##bits);                                                 \
        run_rounds(&state, random, linear##bits, spongent##bits);                                  \
        lwc_gadget_each_share(&state, unpack##bits);                                               \
    }                                                                                              \
    const lwc_masked_kernel lwc_masked_spongent##bits = {                                          \
        (rounds) * LWC_SPONGENT_ROUND_RANDOM_WORDS, permute##bits}

DEFINE_KERNEL(160, 80);
DEFINE_KERNEL(176, 90);
