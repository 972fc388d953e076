/* The indices are repeated in ts/algorithms.ts. */
#include "ciphers.h"

const cipher ciphers[] = {
#if LWC_HAS_SIMD128
    {&lwc_dumbo_instance, &lwc_dumbo_simd128, &lwc_stream_dumbo},
    {&lwc_jumbo_instance, &lwc_jumbo_simd128, &lwc_stream_jumbo},
#elif LWC_HAS_WORD64
    {&lwc_dumbo_instance, &lwc_dumbo_scalar, &lwc_stream_dumbo},
    {&lwc_jumbo_instance, &lwc_jumbo_scalar, &lwc_stream_jumbo},
#else
    {&lwc_dumbo_instance, &lwc_dumbo_scalar32, &lwc_stream_dumbo},
    {&lwc_jumbo_instance, &lwc_jumbo_scalar32, &lwc_stream_jumbo},
#endif
};
