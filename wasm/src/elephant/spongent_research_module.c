/* The indices are repeated in ts/algorithms.ts. */
#include "window.h"

const cipher ciphers[] = {
    {&lwc_dumbo_v1_instance, LWC_SPONGENT160_LADDERS, NULL},
    {&lwc_jumbo_v1_instance, LWC_SPONGENT176_LADDERS, NULL},
    {&lwc_jumbo192_instance, LWC_SPONGENT192_LADDERS, NULL},
};
