/* Derivations. They have no state. The input begins with a secret, whose length is `argument`. */
#include "keyring/envelope.h"
#include "step.h"

/* The context follows it. */
STEP(derive_key) {
    uint8_t *const data = window.data;
    return outcome(
        lwc_derive_key(data, out_len, data, argument, data + argument, in_len - argument), out_len);
}

/* A header follows it: up to its commitment, or with DECRYPTS a whole one, which is checked. The
 * output is commitment, key and nonce.
 */
STEP(derive_envelope_keys) {
    lwc_envelope_keys keys;
    const uint8_t *const header = window.data + argument;
    const lwc_status status = flags & DECRYPTS
                                  ? lwc_envelope_unlock(&keys, header, window.data, argument, mark)
                                  : lwc_envelope_derive(&keys, header, window.data, argument, mark);
    if (status == LWC_OK) {
        lwc_copy(window.data, &keys, sizeof keys);
    }
    return outcome(status, sizeof keys);
}
