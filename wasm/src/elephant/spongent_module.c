/* The indices are repeated in ts/algorithms.ts. */
#include "window.h"

const cipher ciphers[] = {
    {&lwc_dumbo_instance, LWC_SPONGENT160_LADDERS, &lwc_stream_dumbo},
    {&lwc_jumbo_instance, LWC_SPONGENT176_LADDERS, &lwc_stream_jumbo},
};
