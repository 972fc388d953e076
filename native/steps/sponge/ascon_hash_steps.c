/* Ascon's hashes, whose state is the `state`. */
#include "step.h"

STEP(hash256_start) {
    lwc_ascon_hash256_start(&window.state.hash);
    return LWC_OK;
}

STEP(xof128_start) {
    lwc_ascon_xof128_start(&window.state.hash);
    return LWC_OK;
}

/* The input is the customization string. */
STEP(cxof128_start) {
    return lwc_ascon_cxof128_start(&window.state.hash, window.data, in_len);
}

STEP(hash_absorb) {
    return lwc_ascon_hash_update(&window.state.hash, window.data, in_len);
}

STEP(hash_squeeze) {
    return outcome(lwc_ascon_hash_squeeze(&window.state.hash, window.data, out_len), out_len);
}
