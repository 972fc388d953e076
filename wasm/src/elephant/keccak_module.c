/* The indices are repeated in ts/algorithms.ts. */
#include "simd128/ladders.h"
#include "window.h"

const cipher ciphers[] = {
    {&lwc_delirium_instance, LWC_KECCAK200_LADDERS, &lwc_stream_delirium},
#if LWC_OFFERS_4X4
    {&lwc_delirium_instance, LWC_KECCAK200_4X4_LADDER, &lwc_stream_delirium},
#endif
};
