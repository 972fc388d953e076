/* Which kernel runs when on ARMv6-M. */
#include "../ladder.h"

#if defined(LWC_CPU_ARMV6M) && !LWC_SIZE_PROFILE
const lwc_duplex_ladder lwc_armv6m_xoodoo[] = {{.kernels = {&lwc_xoodoo_x1_armv6m}}};
#endif
