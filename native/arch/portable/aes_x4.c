/* Four blocks of AES, sliced in 64-bit words. */
#include "../target.h"

#if LWC_HAS_WORD64
#define WORD_BYTES 8
#include "../shared/word.h"

#include "../shared/aes/sliced.h"

DEFINE_INVERTIBLE_KERNEL(lwc_aes_x4, LWC_KERNEL_WORD64, MAX_WIDTH);
#endif
