/* The indices are repeated in ts/algorithms.ts. */
#include "window.h"

const cipher ciphers[] = {
    {&lwc_ascon_aead128_instance, &lwc_ascon_aead128_backends[0], &lwc_stream_ascon_aead128},
};
