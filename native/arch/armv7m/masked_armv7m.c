/* The functions that touch both shares, in assembly. */
#include "../target.h"

#ifdef LWC_CPU_ARMV7M
#include "../shared/masked_gadgets.h"

#include "generated/masked_rounds.inc"
#include "generated/masked_xoodoo.inc"
#endif
