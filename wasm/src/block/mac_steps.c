/* What both ciphers' modules export: SUNDAE in slices, and LightMAC. Each works on `state`, and in
 * place on `data`. ts/block/ is the caller.
 */
#include "window.h"

/* From `key` and the nonce. */
EXPORT(sundae_start) void sundae_start(size_t cipher_index, bool has_ad, bool has_message) {
    window.state.sundae.tag.key = load_key(cipher_index, window.key);
    lwc_sundae_start(&window.state.sundae.tag, window.data, has_ad, has_message);
}

EXPORT(sundae_absorb) void sundae_absorb(size_t len, bool closes) {
    lwc_sundae_absorb(&window.state.sundae.tag, window.data, len, closes);
}

EXPORT(sundae_tag) void sundae_tag(void) {
    lwc_copy(window.data, window.state.sundae.tag.value, LWC_BLOCK_TAG_BYTES);
}

EXPORT(sundae_verify) lwc_status sundae_verify(void) {
    return lwc_tags_match(window.data, window.state.sundae.tag.value, LWC_BLOCK_TAG_BYTES)
               ? LWC_OK
               : LWC_ERR_AUTH;
}

/* From the tag. */
EXPORT(sundae_begin_stream) void sundae_begin_stream(void) {
    lwc_copy(window.state.sundae.keystream, window.data, LWC_BLOCK_TAG_BYTES);
}

EXPORT(sundae_stream) void sundae_stream(size_t len) {
    lwc_sundae_stream(&window.state.sundae.tag.key, window.state.sundae.keystream, window.data,
                      len);
}

/* From the raw key. */
EXPORT(mac_start) lwc_status mac_start(void) {
    lwc_lightmac_key key;
    lwc_lightmac_key_init(&key, window.data, ciphers[0].backend);
    return lwc_lightmac_start(&window.state.mac, &key);
}

EXPORT(mac_update) lwc_status mac_update(size_t len) {
    return lwc_lightmac_update(&window.state.mac, window.data, len);
}

/* These take `len` more bytes, which come after the tag or its room. */
EXPORT(mac_sign) lwc_status mac_sign(size_t len) {
    (void)lwc_lightmac_update(&window.state.mac, window.data + LWC_BLOCK_TAG_BYTES, len);
    return lwc_lightmac_finish(&window.state.mac, window.data);
}

EXPORT(mac_verify) lwc_status mac_verify(size_t len) {
    (void)lwc_lightmac_update(&window.state.mac, window.data + LWC_BLOCK_TAG_BYTES, len);
    return lwc_lightmac_finish_verify(&window.state.mac, window.data);
}
