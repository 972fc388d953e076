/* The indices are repeated in ts/algorithms.ts. */
#include "window.h"

const cipher ciphers[] = {
    {&lwc_dumbo_instance, &lwc_dumbo_backends[0], &lwc_stream_dumbo},
    {&lwc_jumbo_instance, &lwc_jumbo_backends[0], &lwc_stream_jumbo},
};
