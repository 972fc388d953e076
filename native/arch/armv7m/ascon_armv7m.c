/* Ascon's rounds in assembly, for the portable kernels. */
#include "../target.h"

#if defined(LWC_CPU_ARMV7M) && LWC_ASCON_ASSEMBLY_STACK_BYTES
#include "../duplex.h"

#include "generated/ascon.inc"
#endif
