/* One Spongent-pi state, in the layout of spongent/word32.h. */
#define WORD_BYTES 4
#include "../shared/word.h"

#include "../shared/spongent/word32.h"

LWC_INLINE void permute(uint8_t *block, spongent shape, lwc_mark mark) {
    lwc_mark_leaf(mark, 0);
    word state[WORDS] = {0};
    load_state(state, block, shape.bits);
    counters now = first_counters(shape);
    LWC_ROLLED
    for (unsigned round = 0; round < shape.rounds; round++) {
        word low[4];
        word high[4];
        add_counters(state, now, shape.bits);
        now = next_counters(now);
        sort_bits(low, high, state, shape.bits);
        sbox(high);
        sbox(low);
        wire(state, low, high, shape.bits);
    }
    store_state(block, state, shape.bits);
}

LWC_FOLDED static void permute160(uint8_t *block, lwc_mark mark) {
    permute(block, spongent160, mark);
}

LWC_FOLDED static void permute176(uint8_t *block, lwc_mark mark) {
    permute(block, spongent176, mark);
}

LWC_FOLDED static void permute192(uint8_t *block, lwc_mark mark) {
    permute(block, spongent192, mark);
}

const lwc_kernel lwc_spongent160_x1_word32 = {
    .id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute160};
const lwc_kernel lwc_spongent176_x1_word32 = {
    .id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute176};
const lwc_kernel lwc_spongent192_x1_word32 = {
    .id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute192};
