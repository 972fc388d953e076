/* The 128-bit kernel again, where the compiler may use EOR3 and BCAX. */
#include "../target.h"

#ifdef LWC_CPU_NEON
LWC_BEGIN_SHA3
#include "../simd128/vector.h"

#include "../simd128/keccak200_sixteens.h"

const lwc_kernel lwc_keccak200_x16_sha3 = {
    .id = LWC_KERNEL_SHA3_X16, .width = WIDTH, .permute = permute, .planes = &planes};
LWC_END_EXTENSIONS
#endif
