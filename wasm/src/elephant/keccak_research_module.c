/* The indices are repeated in ts/algorithms.ts. */
#include "simd128/ladders.h"
#include "window.h"

const cipher ciphers[] = {
    {&lwc_delirium_v1_instance, LWC_KECCAK200_LADDERS, NULL},
#if LWC_OFFERS_4X4
    {&lwc_delirium_v1_instance, LWC_KECCAK200_4X4_LADDER, NULL},
#endif
};
