/* AArch64's data-independent timing (DIT). Without it, an instruction may take a time that depends
 * on its operands, and a prefetcher may follow data that looks like an address.
 */
#ifndef LWC_TIMING_H
#define LWC_TIMING_H

#include "platform.h"

/* Linux says whether the processor has it. Elsewhere the build must, with LWC_HAS_DIT. */
#if !defined(__aarch64__)
#define LWC_STEADIES_TIMING 0
#elif defined(LWC_HAS_DIT)
#define LWC_STEADIES_TIMING LWC_HAS_DIT
#elif defined(__linux__) && !LWC_PORTABLE
#define LWC_STEADIES_TIMING 1
#else
#define LWC_STEADIES_TIMING 0
#endif

/* In neon/timing_armv8.c. The first returns whether it turned the mode on, and the second undoes
 * that.
 */
bool lwc_steady_timing(void);
void lwc_release_timing(void);

#endif
