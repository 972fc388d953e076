/* One Keccak-f[200] state in the layout of keccak/columns.h, in the least flash and stack. */
#include "../target.h"

#if defined(LWC_CPU_ARMV7M) && LWC_SIZE_PROFILE
#define WORD_BYTES 4
#include "../shared/word.h"

#include "../shared/keccak/columns.h"

#include "generated/keccak200_x1.inc"

static void permute(uint8_t *block, lwc_mark mark) {
    lwc_mark_leaf(mark, KECCAK200_X1_ROUNDS_STACK_BYTES);
    keccak200_x1_rounds(block, round_constants);
}

const lwc_kernel lwc_keccak200_x1_armv7m = {
    .id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute};
#endif
