/* One Keccak-f[200] state in 25 registers, each lane repeated in the four bytes of its own. */
#include "../target.h"

#if defined(LWC_CPU_RV32) && !LWC_SIZE_PROFILE
#define WORD_BYTES 4
#include "../shared/word.h"

#define SPREAD(byte) ((byte) * 0x01010101u)

#include "../shared/keccak/generated/constants.h"

#ifdef __riscv_zbb
#include "generated/keccak200_x1_zbb.inc"
#else
#include "generated/keccak200_x1.inc"
#endif

static void permute(uint8_t *block, lwc_mark mark) {
    lwc_mark_leaf(mark, KECCAK200_X1_ROUNDS_STACK_BYTES);
    keccak200_x1_rounds(block, round_constants);
}

const lwc_kernel lwc_keccak200_x1_rv32 = {.id = LWC_KERNEL_SINGLE, .width = 1, .permute = permute};
#endif
