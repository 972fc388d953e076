/* The Cyclist object, which is the `state`. */
#include "sponge/cyclist.h"
#include "step.h"

/* The input is a byte each for the lengths of key and id, and then key, id and counter. Without
 * any, the object is in hash mode.
 */
STEP(cyclist_start) {
    const size_t key_len = window.data[0];
    const size_t id_len = window.data[1];
    if (key_len == 0) {
        lwc_cyclist_init_hash(&window.state.cyclist);
        return LWC_OK;
    }
    const uint8_t *const key = window.data + 2;
    return lwc_cyclist_init_keyed(&window.state.cyclist, key, key_len, key + key_len, id_len,
                                  key + key_len + id_len, in_len - 2 - key_len - id_len);
}

static size_t run(lwc_cyclist_call call, unsigned flags, size_t len, size_t written) {
    uint8_t *const data = window.data;
    return outcome(lwc_cyclist_run(&window.state.cyclist, call, flags & CONTINUES, data, data, len),
                   written);
}

STEP(cyclist_absorb) {
    return run(LWC_CYCLIST_ABSORB, flags, in_len, 0);
}

STEP(cyclist_squeeze) {
    return run(LWC_CYCLIST_SQUEEZE, flags, out_len, out_len);
}

STEP(cyclist_encrypt) {
    return run(LWC_CYCLIST_ENCRYPT, flags, in_len, in_len);
}

STEP(cyclist_decrypt) {
    return run(LWC_CYCLIST_DECRYPT, flags, in_len, in_len);
}

STEP(cyclist_squeeze_key) {
    return run(LWC_CYCLIST_SQUEEZE_KEY, flags, out_len, out_len);
}

STEP(cyclist_ratchet) {
    return run(LWC_CYCLIST_RATCHET, flags, 0, 0);
}
