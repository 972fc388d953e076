/* Four Keccak-f[200] states in 32-bit words; keccak/fours.h has the layout. */
#include "../target.h"

#if (defined(LWC_KECCAK200_IS_PORTABLE) || LWC_FALLS_TO_PORTABLE) && !LWC_SIZE_PROFILE
#include "../shared/keccak/x4.h"

#include "../shared/keccak/rounds.h"

/* Compiled rounds mark their own frame. */
enum { KECCAK200_X4_ROUNDS_STACK_BYTES = 0 };

#include "../shared/keccak/x4_batch.h"

const lwc_kernel lwc_keccak200_x4 = {.id = LWC_KERNEL_WORD32,
                                     .width = WIDTH,
                                     .permute = permute,
                                     .keystream = keystream,
                                     .absorb = absorb};
#endif
