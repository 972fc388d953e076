/* Both derivations are Ascon-CXOF128 of a secret's length, the secret and an input, each under a
 * customization string of its own.
 */
#include "envelope.h"
#include "../generated/ascon_starts.h"
#include "../sponge/ascon_xof.h"

static void absorb_length(lwc_xof *xof, size_t len) {
    const uint8_t byte = (uint8_t)len;
    lwc_xof_absorb(xof, &byte, 1);
}

static void begin(lwc_xof *xof, const uint8_t *label, const uint8_t *secret, size_t secret_len,
                  lwc_mark mark) {
    lwc_xof_open(xof, label, 0, mark);
    absorb_length(xof, secret_len);
    lwc_xof_absorb(xof, secret, secret_len);
}

static lwc_status finish(lwc_xof *xof, uint8_t *out, size_t out_len, const uint8_t *input,
                         size_t input_len) {
    lwc_xof_absorb(xof, input, input_len);
    lwc_xof_pad(xof);
    lwc_xof_squeeze(xof, out, out_len);
    return LWC_OK;
}

/* The length is absorbed, so that a shorter key is not the start of a longer one. */
static lwc_status derive_key(uint8_t *out, size_t out_len, const uint8_t *secret, size_t secret_len,
                             const uint8_t *context, size_t context_len, lwc_mark mark) {
    if (!lwc_is_secret_len(secret_len) || !lwc_is_secret_len(out_len)) {
        return LWC_ERR_ARGUMENT;
    }
    lwc_xof xof;
    begin(&xof, lwc_key_label_start, secret, secret_len, mark);
    absorb_length(&xof, out_len);
    return finish(&xof, out, out_len, context, context_len);
}

lwc_status lwc_derive_key(uint8_t *out, size_t out_len, const uint8_t *secret, size_t secret_len,
                          const uint8_t *context, size_t context_len) {
    return LWC_WIPING(derive_key, out, out_len, secret, secret_len, context, context_len);
}

lwc_status lwc_envelope_derive(lwc_envelope_keys *keys, const uint8_t *header,
                               const uint8_t *secret, size_t secret_len, lwc_mark mark) {
    if (!lwc_is_secret_len(secret_len)) {
        return LWC_ERR_ARGUMENT;
    }
    lwc_xof xof;
    begin(&xof, lwc_envelope_label_start, secret, secret_len, mark);
    return finish(&xof, (uint8_t *)keys, sizeof *keys, header, LWC_ENVELOPE_COMMITMENT_AT);
}

lwc_status lwc_envelope_unlock(lwc_envelope_keys *keys, const uint8_t *header,
                               const uint8_t *secret, size_t secret_len, lwc_mark mark) {
    const lwc_status status = lwc_envelope_derive(keys, header, secret, secret_len, mark);
    if (status == LWC_OK && !lwc_tags_match(keys->commitment, header + LWC_ENVELOPE_COMMITMENT_AT,
                                            sizeof keys->commitment)) {
        return LWC_ERR_WRONG_KEY;
    }
    return status;
}
