/* The indices are repeated in ts/algorithms.ts. */
#include "window.h"

const cipher ciphers[] = {
    {&lwc_delirium_instance, &lwc_delirium_backends[0], &lwc_stream_delirium},
#if LWC_OFFERS_4X4
    {&lwc_delirium_instance, &lwc_delirium_backends[LWC_SIMD128_4X4], &lwc_stream_delirium},
#endif
};
