/* Many messages in one call. ts/core/parcel.ts writes the records.
 *
 * `data` begins with `count` records, each of which is, without padding:
 *
 *     32 bits   the length of the input, little-endian
 *     32 bits   the length of the associated data
 *               the stored key, the nonce, the input and the associated data
 *
 * The results follow the records, end to end, and a status byte for each follows those.
 * A message that fails leaves zeros in its place.
 */
#include "window.h"

typedef struct {
    const uint8_t *record;
    uint8_t *result;
} cursor;

static const uint8_t *take(cursor *at, size_t len) {
    at->record += len;
    return at->record - len;
}

static size_t take_length(cursor *at) {
    uint32_t length;
    lwc_copy(&length, take(at, sizeof length), sizeof length);
    return length;
}

EXPORT(run_many)
void run_many(size_t row, bool decrypts, bool writes_nonce, size_t count, size_t records_len,
              size_t results_len) {
    const lwc_aead aead = aeads[row];
    cursor at = {window.data, window.data + records_len};
    uint8_t *statuses = at.result + results_len;

    lwc_message *const messages = window.group.messages;
    mode_key *const keys = window.group.keys;
    while (count > 0) {
        const size_t size = count < GROUP_SIZE ? count : GROUP_SIZE;
        for (size_t i = 0; i < size; i++) {
            lwc_message *const m = &messages[i];
            m->in_len = take_length(&at);
            m->ad_len = take_length(&at);
            keys[i] = load_key(&aead, take(&at, STORED_KEY_BYTES));
            m->key = &keys[i];
            m->nonce = take(&at, aead.nonce_bytes);
            m->in = take(&at, m->in_len);
            m->ad = take(&at, m->ad_len);
            if (writes_nonce) {
                lwc_copy(at.result, m->nonce, aead.nonce_bytes);
                at.result += aead.nonce_bytes;
            }
            m->out = at.result;
            at.result += decrypts ? lwc_aead_message_len(&aead, m->in_len)
                                  : lwc_aead_ciphertext_len(&aead, m->in_len);
        }
        aead.mode->run_many(messages, size, &aead, decrypts ? LWC_DECRYPT : LWC_ENCRYPT);
        LWC_ROLLED
        for (size_t i = 0; i < size; i++) {
            *statuses++ = (uint8_t)messages[i].status;
        }
        count -= size;
    }
}
