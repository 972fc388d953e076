/* The indices are repeated in ts/algorithms.ts. */
#include "window.h"

const cipher ciphers[] = {
    {&lwc_delirium_v1_instance, &lwc_delirium_backends[0], NULL},
#if LWC_OFFERS_4X4
    {&lwc_delirium_v1_instance, &lwc_delirium_backends[LWC_SIMD128_4X4], NULL},
#endif
};
