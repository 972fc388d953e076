/* The indices are repeated in ts/algorithms.ts. */
#include "ciphers.h"

const cipher ciphers[] = {
#if LWC_HAS_SIMD128
    {&lwc_delirium_instance, &lwc_delirium_simd128, &lwc_stream_delirium},
    {&lwc_delirium_instance, &lwc_delirium_simd128_4x4, &lwc_stream_delirium},
#elif LWC_HAS_WORD64
    {&lwc_delirium_instance, &lwc_delirium_scalar, &lwc_stream_delirium},
#else
    {&lwc_delirium_instance, &lwc_delirium_scalar32, &lwc_stream_delirium},
#endif
};
