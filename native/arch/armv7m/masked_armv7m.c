/* The functions that touch both shares, in assembly. */
#include "../target.h"

#ifdef LWC_CPU_ARMV7M
#include "../shared/masked_gadgets.h"

#if LWC_RESERVES_R9
#include "generated/masked_rounds_no_r9.inc"
#include "generated/masked_xoodoo_no_r9.inc"
#else
#include "borrows_r9.h"
#include "generated/masked_rounds.inc"
#include "generated/masked_xoodoo.inc"
#endif
#endif
