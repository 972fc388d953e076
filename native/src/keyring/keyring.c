/* Sealing and opening under a keyring. An envelope's keys lie in the frames that each public
 * function ends by wiping.
 */
#include "envelope.h"

enum { HEADER_BYTES = LWC_ENVELOPE_HEADER_BYTES };

static const lwc_keyring_key *key_with_id(const lwc_keyring *ring, uint32_t id) {
    for (size_t i = 0; id != 0 && i < ring->key_count; i++) {
        if (ring->keys[i].id == id) {
            return &ring->keys[i];
        }
    }
    return NULL;
}

static lwc_status write_header(lwc_envelope_keys *keys, uint8_t *header, bool is_stream,
                               const uint8_t *salt, const lwc_keyring *ring, lwc_mark mark) {
    const lwc_keyring_key *const key = key_with_id(ring, ring->primary);
    if (!key) {
        return LWC_ERR_UNKNOWN_KEY;
    }
    /* The derivation would refuse it too, but only after half of the header is written. */
    if (!lwc_is_secret_len(key->secret_len)) {
        return LWC_ERR_ARGUMENT;
    }
    const lwc_envelope_info info = {ring->algorithm->id, is_stream, key->id, 0};
    lwc_envelope_begin_header(header, &info, salt);
    const lwc_status status = lwc_envelope_derive(keys, header, key->secret, key->secret_len, mark);
    if (status == LWC_OK) {
        lwc_copy(header + LWC_ENVELOPE_COMMITMENT_AT, keys->commitment, sizeof keys->commitment);
    }
    return status;
}

static lwc_status read_header(lwc_envelope_keys *keys, const uint8_t *header, size_t len,
                              bool is_stream, const lwc_keyring *ring, lwc_mark mark) {
    lwc_envelope_info info;
    const lwc_status status =
        lwc_envelope_expect(&info, header, len, ring->algorithm->id, is_stream);
    if (status == LWC_ERR_FORMAT) {
        return status;
    }
    if (status != LWC_OK || len < HEADER_BYTES + (is_stream ? 0 : ring->algorithm->tag_len)) {
        return is_stream ? LWC_ERR_TRUNCATED : LWC_ERR_AUTH;
    }
    const lwc_keyring_key *const key = key_with_id(ring, info.key_id);
    return key ? lwc_envelope_unlock(keys, header, key->secret, key->secret_len, mark)
               : LWC_ERR_UNKNOWN_KEY;
}

/* The key serves one message and no stream, so no nonce is reserved under it. */
static lwc_status seal(uint8_t *header, const lwc_message *body, const uint8_t *salt,
                       const lwc_keyring *ring, lwc_mark mark) {
    lwc_envelope_keys keys;
    const lwc_status status = write_header(&keys, header, false, salt, ring, mark);
    lwc_message keyed = *body;
    keyed.key = keys.key;
    keyed.nonce = keys.nonce;
    return status == LWC_OK ? ring->algorithm->run_raw(keyed, LWC_ENCRYPT_ANY_NONCE) : status;
}

static lwc_status open_body(const lwc_message *envelope, const lwc_keyring *ring, lwc_mark mark) {
    lwc_envelope_keys keys;
    const lwc_status status = read_header(&keys, envelope->in, envelope->in_len, false, ring, mark);
    if (status != LWC_OK) {
        return status;
    }
    lwc_message body = *envelope;
    body.in += HEADER_BYTES;
    body.in_len -= HEADER_BYTES;
    body.key = keys.key;
    body.nonce = keys.nonce;
    return ring->algorithm->run_raw(body, LWC_DECRYPT);
}

static lwc_status give_key(lwc_status status, uint8_t *key, const lwc_envelope_keys *keys) {
    if (status == LWC_OK) {
        lwc_copy(key, keys->key, sizeof keys->key);
    }
    return status;
}

static lwc_status write_stream_header(uint8_t *header, uint8_t *key, const uint8_t *salt,
                                      const lwc_keyring *ring, lwc_mark mark) {
    lwc_envelope_keys keys;
    return give_key(write_header(&keys, header, true, salt, ring, mark), key, &keys);
}

static lwc_status read_stream_header(uint8_t *key, const uint8_t *header, size_t len,
                                     const lwc_keyring *ring, lwc_mark mark) {
    lwc_envelope_keys keys;
    return give_key(read_header(&keys, header, len, true, ring, mark), key, &keys);
}

size_t lwc_keyring_envelope_len(const lwc_keyring *ring, size_t message_len) {
    return lwc_length_with_tag(message_len, HEADER_BYTES + ring->algorithm->tag_len);
}

lwc_status lwc_keyring_seal(uint8_t *out, const uint8_t *message, size_t message_len,
                            const uint8_t *ad, size_t ad_len,
                            const uint8_t salt[LWC_ENVELOPE_SALT_BYTES], const lwc_keyring *ring) {
    const lwc_message body = {
        out + HEADER_BYTES, message, message_len, ad, ad_len, NULL, NULL, LWC_OK};
    return LWC_WIPING(seal, out, &body, salt, ring);
}

lwc_status lwc_keyring_open(uint8_t *out, size_t *out_len, const uint8_t *envelope,
                            size_t envelope_len, const uint8_t *ad, size_t ad_len,
                            const lwc_keyring *ring) {
    const lwc_message whole = {out, envelope, envelope_len, ad, ad_len, NULL, NULL, LWC_OK};
    const lwc_status status = LWC_WIPING(open_body, &whole, ring);
    *out_len = status == LWC_OK ? envelope_len - lwc_keyring_envelope_len(ring, 0) : 0;
    return status;
}

lwc_status lwc_keyring_write_stream_header(uint8_t header[LWC_ENVELOPE_HEADER_BYTES],
                                           uint8_t key[LWC_ENVELOPE_KEY_BYTES],
                                           const uint8_t salt[LWC_ENVELOPE_SALT_BYTES],
                                           const lwc_keyring *ring) {
    return LWC_WIPING(write_stream_header, header, key, salt, ring);
}

lwc_status lwc_keyring_read_stream_header(uint8_t key[LWC_ENVELOPE_KEY_BYTES],
                                          const uint8_t *header, size_t len,
                                          const lwc_keyring *ring) {
    return LWC_WIPING(read_stream_header, key, header, len, ring);
}
