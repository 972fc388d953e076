/* The indices are repeated in ts/algorithms.ts. */
#include "window.h"

const cipher ciphers[] = {
    {&lwc_ascon_aead128_instance, LWC_ASCON_LADDERS, &lwc_stream_ascon_aead128},
};
