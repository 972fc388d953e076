/* Two blocks of AES, sliced in 32-bit words. */
#define WORD_BYTES 4
#include "../shared/word.h"

#include "../shared/aes/sliced.h"

DEFINE_INVERTIBLE_KERNEL(lwc_aes_x2, LWC_KERNEL_WORD32, MAX_WIDTH);
