/* Runs a parcel, whose records are not trusted. */
#ifndef LWC_ADDON_MANY_H
#define LWC_ADDON_MANY_H

#include "parcel.h"

typedef struct {
    const lwc_aead *aead;
    bool decrypts;
    size_t written_nonce_len;
    const uint8_t *bytes;
    size_t len;
    uint8_t *results;
    size_t results_len;
} parcel;

static bool lies_within(uint64_t at, uint64_t len, size_t room) {
    return at + len <= room;
}

LWC_ALWAYS_INLINE size_t result_len_of(parcel p, size_t in_len) {
    if (!p.decrypts) {
        return p.written_nonce_len + lwc_aead_ciphertext_len(p.aead, in_len);
    }
    return p.written_nonce_len +
           (in_len < p.aead->tag_bytes ? 0 : lwc_aead_message_len(p.aead, in_len));
}

/* Reads the record that ends at `*end`, and moves that to the end of the one before. The key is
 * copied, since a record is not aligned for its pointers.
 */
LWC_ALWAYS_INLINE bool read_record(lwc_message *m, mode_key *key, parcel p, size_t *end) {
    if (*end < sizeof(record) || *end > p.len || *end % _Alignof(record) != 0) {
        return false;
    }
    const record *const r = (const record *)(p.bytes + *end) - 1;
    *end = r->previous_end;
    key->backend = p.aead->ladder;
    if (r->nonce_at == NO_KEY) {
        key->instance = NULL;
        *m = (lwc_message){.key = key};
        return true;
    }
    if (!lies_within(r->in_at, r->in_len, p.len) || !lies_within(r->ad_at, r->ad_len, p.len) ||
        !lies_within(r->nonce_at, p.aead->nonce_bytes, p.len) ||
        !lies_within(r->result_at, result_len_of(p, r->in_len), p.results_len)) {
        return false;
    }
    uint8_t *const result = p.results + r->result_at;
    *m = (lwc_message){.out = result + p.written_nonce_len,
                       .in = p.bytes + r->in_at,
                       .in_len = r->in_len,
                       .ad = p.bytes + r->ad_at,
                       .ad_len = r->ad_len,
                       .nonce = p.bytes + r->nonce_at,
                       .key = key};
    key->instance = p.aead->instance;
    lwc_copy(&key->STORED_PART, r->key, STORED_KEY_BYTES);
    for (size_t at = 0; at < p.written_nonce_len; at += 4) {
        lwc_copy(result + at, m->nonce + at, 4);
    }
    return true;
}

/* It leaves keys in `keys`. */
static lwc_status run_parcel(parcel p, size_t count, lwc_mark mark) {
    lwc_message *const messages = window.messages;
    mode_key *const keys = window.keys;
    for (size_t end = p.len; count > 0;) {
        const size_t size = lwc_smaller(count, MAX_MESSAGES);
        for (size_t i = 0; i < size; i++) {
            if (!read_record(&messages[i], &keys[i], p, &end)) {
                return LWC_ERR_ARGUMENT;
            }
        }
        p.aead->mode->run_many(messages, size, p.aead, p.decrypts ? LWC_DECRYPT : LWC_ENCRYPT,
                               mark);
        for (size_t i = 0; i < size; i++) {
            p.results[p.results_len + --count] = (uint8_t)messages[i].status;
        }
    }
    return LWC_OK;
}

#endif
