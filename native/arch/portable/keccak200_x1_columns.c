/* One Keccak-f[200] state, in the layout of keccak/columns.h. */
#define WORD_BYTES 4
#include "../shared/word.h"

#include "../shared/keccak/columns.h"

LWC_INLINE void keccak_round(word column[5], word last[5], word constant) {
    word moved[5] = {0};
    word moved_last[5];
    mix_and_move(moved, moved_last, column, last);
    LWC_UNROLL
    for (size_t x = 0; x < 5; x++) {
        column[x] = moved[x] ^ (~moved[(x + 1) % 5] & moved[(x + 2) % 5]);
    }
    LWC_UNROLL
    for (size_t x = 0; x < 5; x++) {
        last[x] = moved_last[x] ^ (~moved_last[(x + 1) % 5] & moved_last[(x + 2) % 5]);
    }
    column[0] ^= constant;
}

static void permute(uint8_t *block, lwc_mark mark) {
    lwc_mark_leaf(mark, 0);
    word column[5];
    word last[5];
    load_columns(column, last, block);
    LWC_ROLLED
    for (size_t round = 0; round < ROUNDS; round++) {
        keccak_round(column, last, round_constants[round]);
    }
    store_columns(block, column, last);
}

const lwc_kernel lwc_keccak200_x1_columns = {
    .id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute};
