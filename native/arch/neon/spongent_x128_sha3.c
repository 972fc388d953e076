/* The 128-bit kernel again, where the compiler may use EOR3 and BCAX. */
#include "../target.h"

#ifdef LWC_CPU_NEON
LWC_BEGIN_SHA3
#include "../simd128/vector.h"

#include "../shared/spongent/batch.h"

const lwc_kernel lwc_spongent160_x128_sha3 = {
    .id = LWC_KERNEL_SHA3_X128, .width = WIDTH, .permute = permute160, .planes = &planes160};
const lwc_kernel lwc_spongent176_x128_sha3 = {
    .id = LWC_KERNEL_SHA3_X128, .width = WIDTH, .permute = permute176, .planes = &planes176};
const lwc_kernel lwc_spongent192_x128_sha3 = {
    .id = LWC_KERNEL_SHA3_X128, .width = WIDTH, .permute = permute192, .planes = &planes192};
LWC_END_EXTENSIONS
#endif
