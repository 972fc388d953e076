/* One Xoodoo[12] state, with the rounds in assembly. */
#include "../target.h"

#if defined(LWC_CPU_ARMV6M) && !LWC_SIZE_PROFILE
#define WORD_BYTES 4
#include "../shared/word.h"

#define IN_FIRST_LANE(value) (value)

#include "../shared/xoodoo/generated/constants.h"

#include "generated/xoodoo_x1.inc"

enum { XOODOO_ROUNDS_STACK_BYTES = XOODOO_X1_ROUNDS_STACK_BYTES };

LWC_INLINE void xoodoo_rounds(word state[12]) {
    xoodoo_x1_rounds(state, round_constants);
}

#include "../shared/xoodoo/words.h"

const lwc_duplex_kernel lwc_xoodoo_x1_armv6m = {LWC_KERNEL_SINGLE, 1, run};
#endif
