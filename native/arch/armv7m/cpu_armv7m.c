/* Which kernel runs when on ARMv7-M. */
#include "../ladder.h"

#if defined(LWC_CPU_ARMV7M) && LWC_SIZE_PROFILE
const lwc_ladder lwc_armv7m_keccak200[] = {{.rungs = {{&lwc_keccak200_x1_armv7m, 1}}}};
#elif defined(LWC_CPU_ARMV7M)
const lwc_ladder lwc_armv7m_keccak200[] = {
    {.rungs = {{&lwc_keccak200_x4_armv7m, 2}, {&lwc_keccak200_x1_columns, 1}},
     .fused_min_blocks = 12},
};

#if !LWC_RESERVES_R9
const lwc_duplex_ladder lwc_armv7m_xoodoo[] = {{.kernels = {&lwc_xoodoo_x1_armv7m}}};
#endif
#endif
