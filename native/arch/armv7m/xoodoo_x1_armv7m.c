/* One Xoodoo[12] state, with the rounds in assembly. */
#include "../target.h"

#if defined(LWC_CPU_ARMV7M) && !LWC_SIZE_PROFILE && !LWC_RESERVES_R9
#define WORD_BYTES 4
#include "../shared/word.h"

#include "borrows_r9.h"
#include "generated/xoodoo_x1.inc"

#include "../shared/xoodoo/words.h"

const lwc_duplex_kernel lwc_xoodoo_x1_armv7m = {LWC_KERNEL_SINGLE, 1, run};
#endif
