/* A stream's header, and the keys that come from it. */
#include "format.h"

enum { MAGIC_BYTES = 8, VERSION_AT = 8, ID_AT = 9, CHUNK_BITS_AT = 10, RESERVED_AT = 11 };
enum { VERSION = 1, MIN_CHUNK_BITS = 8, MAX_CHUNK_BITS = 16 };
/* A 16-bit size_t cannot count the format's largest chunk. */
enum { MAX_OWN_CHUNK_BITS = MAX_CHUNK_BITS - (LWC_STREAM_MAX_CHUNK_BYTES >> MAX_CHUNK_BITS == 0) };
enum { KEY_BYTES = 16, NONCE_BYTES = LWC_STREAM_NONCE_BYTES, CHECK_BYTES = 32, MAX_TAG_BYTES = 16 };

static const char magic[] = "lwc-strm";

lwc_status lwc_stream_inspect(lwc_stream_info *info, const uint8_t *bytes, size_t len) {
    for (size_t i = 0; i < len && i < MAGIC_BYTES; i++) {
        if (bytes[i] != (uint8_t)magic[i]) {
            return LWC_ERR_FORMAT;
        }
    }
    if (len < LWC_STREAM_PARAMS_BYTES) {
        return LWC_ERR_TRUNCATED;
    }
    const uint8_t id = bytes[ID_AT];
    const uint8_t bits = bytes[CHUNK_BITS_AT];
    if (bytes[VERSION_AT] != VERSION || id < LWC_STREAM_DUMBO || id > LWC_STREAM_ASCON_AEAD128 ||
        bits < MIN_CHUNK_BITS || bits > MAX_CHUNK_BITS || bytes[RESERVED_AT] != 0) {
        return LWC_ERR_FORMAT;
    }
    if (bits > MAX_OWN_CHUNK_BITS) {
        return LWC_ERR_TOO_LARGE;
    }
    *info = (lwc_stream_info){(lwc_stream_id)id, (size_t)1 << bits};
    return LWC_OK;
}

/* Parameters and salt are three nonces. The keystream under each is the key for the next,
 * and that of the last goes on to give the base nonce and the check.
 */
static lwc_status derive(lwc_stream_keys *keys, uint8_t check[CHECK_BYTES], const uint8_t *header,
                         const lwc_stream_algorithm *algorithm, const void *key, lwc_mark mark) {
    lwc_mark_frame(mark);
    enum { DERIVED_BYTES = KEY_BYTES + NONCE_BYTES + CHECK_BYTES };
    uint8_t derived[DERIVED_BYTES + MAX_TAG_BYTES];
    uint8_t nonce[LWC_STREAM_PADDED_NONCE_BYTES] = {0};
    for (size_t at = 0; at < LWC_STREAM_CHECK_AT; at += NONCE_BYTES) {
        lwc_copy(nonce, header + at, NONCE_BYTES);
        lwc_zero(derived, sizeof derived);
        lwc_message zeros = {derived, derived, DERIVED_BYTES, NULL, 0, nonce, key, LWC_OK};
        if (algorithm->run_many(&zeros, 1, LWC_ENCRYPT_ANY_NONCE) != LWC_OK) {
            return zeros.status;
        }
        algorithm->subkey_init(&keys->key, derived, key);
        key = &keys->key;
    }
    keys->algorithm = algorithm;
    keys->chunk_len = (size_t)1 << header[CHUNK_BITS_AT];
    lwc_zero(keys->base_nonce, sizeof keys->base_nonce);
    lwc_copy(keys->base_nonce, derived + KEY_BYTES, NONCE_BYTES);
    lwc_copy(check, derived + KEY_BYTES + NONCE_BYTES, CHECK_BYTES);
    return LWC_OK;
}

lwc_status lwc_stream_write_header(lwc_stream_keys *keys, uint8_t *header,
                                   const lwc_stream_algorithm *algorithm, const void *key,
                                   const uint8_t *salt, size_t chunk_len, lwc_mark mark) {
    uint8_t bits = MIN_CHUNK_BITS;
    while (chunk_len != (size_t)1 << bits) {
        if (++bits > MAX_OWN_CHUNK_BITS) {
            return LWC_ERR_FORMAT;
        }
    }
    lwc_copy(header, magic, MAGIC_BYTES);
    header[VERSION_AT] = VERSION;
    header[ID_AT] = (uint8_t)algorithm->id;
    header[CHUNK_BITS_AT] = bits;
    header[RESERVED_AT] = 0;
    lwc_copy(header + LWC_STREAM_PARAMS_BYTES, salt, LWC_STREAM_SALT_BYTES);
    return derive(keys, header + LWC_STREAM_CHECK_AT, header, algorithm, key, mark);
}

lwc_status lwc_stream_read_header(lwc_stream_keys *keys, const uint8_t *header, size_t len,
                                  const lwc_stream_algorithm *algorithm, const void *key,
                                  size_t buffer_len, lwc_mark mark) {
    lwc_stream_info info;
    lwc_status status = lwc_stream_inspect(&info, header, len);
    if (status != LWC_OK) {
        return status;
    }
    if (info.id != algorithm->id) {
        return LWC_ERR_WRONG_KEY;
    }
    if (info.chunk_len + algorithm->tag_len > buffer_len) {
        return LWC_ERR_TOO_LARGE;
    }
    if (len < LWC_STREAM_TAG_AT + algorithm->tag_len) {
        return LWC_ERR_TRUNCATED;
    }
    uint8_t check[CHECK_BYTES];
    status = derive(keys, check, header, algorithm, key, mark);
    if (status == LWC_OK && !lwc_tags_match(check, header + LWC_STREAM_CHECK_AT, CHECK_BYTES)) {
        lwc_erase(keys, sizeof *keys);
        status = LWC_ERR_WRONG_KEY;
    }
    return status;
}

lwc_status lwc_stream_run_tag(const lwc_stream_keys *keys, bool decrypts, uint8_t *header,
                              const uint8_t *ad, size_t ad_len, lwc_mark mark) {
    lwc_mark_frame(mark);
    uint8_t *const tag = header + LWC_STREAM_TAG_AT;
    const size_t in_len = decrypts ? keys->algorithm->tag_len : 0;
    lwc_message empty = {tag, tag, in_len, ad, ad_len, keys->base_nonce, &keys->key, LWC_OK};
    return keys->algorithm->run_many(&empty, 1, decrypts ? LWC_DECRYPT : LWC_ENCRYPT_ANY_NONCE);
}
