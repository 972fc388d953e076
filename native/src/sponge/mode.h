/* A sponge AEAD, for any instance and back end. <lwc/sponge.h> has the contracts. */
#ifndef LWC_SPONGE_MODE_H
#define LWC_SPONGE_MODE_H

#include "../aead.h"
#include "../../arch/block.h"
#include "lanes.h"

/* What tells one from another. Each function acts on every lane of a group. */
typedef struct lwc_sponge_instance {
    size_t ad_rate;
    size_t text_rate;
    lwc_turn *turn;
    /* From a state that is zero but for the key and nonce, at `key_at`, to the first block of
     * associated data.
     */
    size_t key_at;
    void (*begin_ad)(lwc_group *group);
    void (*begin_text)(lwc_group *group);
    /* Leaves the tag at the start of the state. */
    void (*make_tag)(lwc_group *group);
    /* It has no streams, and so no reserved nonces. */
    bool takes_any_nonce;
} lwc_sponge_instance;

extern const lwc_sponge_instance lwc_xoodyak_instance, lwc_ascon_aead128_instance,
    lwc_ascon128_v12_instance, lwc_ascon128a_v12_instance;

static inline void lwc_load_lane(lwc_lane *lane, const lwc_sponge_key *key, const uint8_t *nonce) {
    static const uint32_t zeros[4];
    uint8_t *const place = lane->duplex.state + key->instance->key_at;
    if (LWC_INLINES_LANES) {
        /* Either instance's key and nonce leave only these. Ascon sets its first eight bytes. */
        lwc_copy_16(lane->duplex.state + LWC_DUPLEX_STATE_BYTES - 16, (const uint8_t *)zeros, NULL);
    } else {
        lwc_zero(lane->duplex.state, sizeof lane->duplex.state);
    }
    lwc_copy_16(place, key->raw, NULL);
    lwc_copy_16(place + LWC_SPONGE_KEY_BYTES, nonce, nonce);
    lane->key = key->raw;
}

/* Compares the first `len` bytes, in constant time. The rest of `full` stays secret. */
LWC_ALWAYS_INLINE bool lwc_sponge_tag_begins_with(const uint8_t *full, const uint8_t *given,
                                                  size_t len) {
    if (len >= LWC_SPONGE_TAG_BYTES) {
        return lwc_tags_match(full, given, LWC_SPONGE_TAG_BYTES);
    }
    uint8_t completed[LWC_SPONGE_TAG_BYTES];
    lwc_copy_block(completed, full, sizeof completed);
    lwc_copy_bytes(completed, given, len);
    return lwc_tags_match(full, completed, sizeof completed);
}

void lwc_sponge_key_init(lwc_sponge_key *key, const uint8_t *raw,
                         const lwc_sponge_instance *instance, const lwc_sponge_backend *backend);
void lwc_sponge_subkey_init(void *key, const uint8_t *raw, const void *parent);

lwc_status lwc_sponge_encrypt(uint8_t *out, const uint8_t *message, size_t message_len,
                              const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                              const lwc_sponge_key *key, lwc_mark mark);
lwc_status lwc_sponge_decrypt(uint8_t *out, const uint8_t *ciphertext, size_t ciphertext_len,
                              const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                              const lwc_sponge_key *key, lwc_mark mark);

lwc_status lwc_sponge_run_many(lwc_message *messages, size_t count,
                               const lwc_sponge_instance *instance, lwc_direction direction,
                               lwc_mark mark);

/* One message whose key is not yet expanded. */
lwc_status lwc_sponge_run_raw(lwc_message message, lwc_direction direction,
                              const lwc_sponge_instance *instance,
                              const lwc_sponge_backend *backend, lwc_mark mark);

lwc_status lwc_sponge_encrypt_start(lwc_sponge_state *state, const uint8_t *nonce,
                                    const lwc_sponge_key *key, lwc_mark mark);
lwc_status lwc_sponge_add_ad(lwc_sponge_state *state, const uint8_t *ad, size_t len, lwc_mark mark);
lwc_status lwc_sponge_encrypt_update(lwc_sponge_state *state, uint8_t *out, const uint8_t *message,
                                     size_t len, lwc_mark mark);
lwc_status lwc_sponge_encrypt_finish(lwc_sponge_state *state, uint8_t *tag, lwc_mark mark);

/* Not public: the caller must hold the plaintext back until verify has succeeded. */
lwc_status lwc_sponge_decrypt_start(lwc_sponge_state *state, const uint8_t *nonce,
                                    const lwc_sponge_key *key, lwc_mark mark);
lwc_status lwc_sponge_decrypt_update(lwc_sponge_state *state, uint8_t *out,
                                     const uint8_t *ciphertext, size_t len, lwc_mark mark);

/* Verifies the first `tag_len` bytes of the tag. */
LWC_ALWAYS_INLINE lwc_status lwc_sponge_verify(lwc_sponge_state *state, const uint8_t *tag,
                                               size_t tag_len, lwc_mark mark) {
    uint8_t full[LWC_SPONGE_TAG_BYTES];
    lwc_status status = lwc_sponge_encrypt_finish(state, full, mark);
    if (status == LWC_OK && !lwc_sponge_tag_begins_with(full, tag, tag_len)) {
        status = LWC_ERR_AUTH;
    }
    return status;
}

#endif
