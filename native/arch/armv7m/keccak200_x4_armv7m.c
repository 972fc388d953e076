/* Four Keccak-f[200] states in the layout of keccak/fours.h, with the rounds in assembly. */
#include "../target.h"

#if defined(LWC_CPU_ARMV7M) && !LWC_SIZE_PROFILE
#include "../shared/keccak/x4.h"

#include "../shared/keccak/generated/constants.h"

#if LWC_RESERVES_R9
#include "generated/keccak200_x4_no_r9.inc"
#else
#include "borrows_r9.h"
#include "generated/keccak200_x4.inc"
#endif

LWC_INLINE void keccak_rounds(word state[LANES], lwc_mark mark) {
    (void)mark;
    keccak200_x4_rounds(state, round_constants);
}

#include "../shared/keccak/x4_batch.h"

const lwc_kernel lwc_keccak200_x4_armv7m = {.id = LWC_KERNEL_WORD32,
                                            .width = WIDTH,
                                            .permute = permute,
                                            .keystream = keystream,
                                            .absorb = absorb};
#endif
