/* An AEAD's keys, and its messages in slices. native/src/record.h has the order of the steps. */
#include "step.h"

/* From the raw key to the stored one. */
STEP(expand_key) {
    mode_key key;
    aeads[row].mode->key_init(&key, window.data, &aeads[row], mark);
    lwc_copy(window.data, &key.STORED_PART, STORED_KEY_BYTES);
    return outcome(LWC_OK, STORED_KEY_BYTES);
}

INTERNAL lwc_status start_sliced(const lwc_aead *aead, unsigned flags, const void *key,
                                 const uint8_t *nonce, const uint8_t *tag, lwc_mark mark) {
    *sliced() = (lwc_sliced){.aead = aead,
                             .decrypts = flags & DECRYPTS,
                             .has_ad = flags & HAS_AD,
                             .has_text = flags & HAS_TEXT};
    if (flags & DECRYPTS) {
        lwc_copy(sliced()->tag, tag, aead->tag_bytes);
    }
    return aead->mode->start(sliced(), nonce, key, mark);
}

/* The input is the stored key, the nonce and, when decrypting, the tag. */
STEP(start) {
    const lwc_aead *const aead = &aeads[row];
    const mode_key key = load_key(aead, window.data);
    const uint8_t *const nonce = window.data + STORED_KEY_BYTES;
    if (!(flags & DECRYPTS) && aead->stream && lwc_nonce_is_reserved(nonce)) {
        return LWC_ERR_RESERVED_NONCE;
    }
    return start_sliced(aead, flags, &key, nonce, nonce + aead->nonce_bytes, mark);
}

STEP(add_ad) {
    return aeads[row].mode->add_ad(sliced(), window.data, in_len, flags & ENDS, mark);
}

STEP(take_text) {
    size_t len = in_len;
    const lwc_status status = lwc_sliced_take_text(sliced(), window.data, &len, flags & ENDS, mark);
    return outcome(status, len);
}

STEP(write_tag) {
    lwc_copy(window.data, sliced()->tag, aeads[row].tag_bytes);
    return outcome(LWC_OK, aeads[row].tag_bytes);
}
