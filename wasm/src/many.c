/* Runs the parcel that begins at `data`, and puts the output after it. TypeScript made its records,
 * and they are trusted. */
#include "parcel.h"

_Static_assert(offsetof(mode_key, STORED_PART) <= offsetof(record, key) &&
                   _Alignof(mode_key) <= _Alignof(record),
               "A key's pointers fit in front of its stored part.");

/* Returns the end of the record before. The key is completed where it lies, over what was read. */
static size_t read_record(lwc_message *m, const lwc_aead *aead, size_t end, uint8_t *results,
                          size_t written_nonce_len) {
    record *const r = (record *)(window.data + end) - 1;
    const size_t previous_end = r->previous_end;
    const bool has_key = r->nonce_at != NO_KEY;
    uint8_t *const key = r->key - offsetof(mode_key, STORED_PART);
    uint8_t *const result = results + r->result_at;
    *m = (lwc_message){.out = result + written_nonce_len,
                       .in = window.data + r->in_at,
                       .in_len = r->in_len,
                       .ad = window.data + r->ad_at,
                       .ad_len = r->ad_len,
                       .nonce = window.data + (has_key ? r->nonce_at : 0),
                       .key = key};
    const void *const instance = has_key ? aead->instance : NULL;
    lwc_copy(key + offsetof(mode_key, instance), (const void *)&instance, sizeof instance);
    lwc_copy(key + offsetof(mode_key, backend), (const void *)&aead->ladder, sizeof aead->ladder);
    for (size_t at = 0; has_key && at < written_nonce_len; at += 4) {
        lwc_copy(result + at, m->nonce + at, 4);
    }
    return previous_end;
}

EXPORT(run_many)
void run_many(size_t row, bool decrypts, bool writes_nonce, size_t count, size_t parcel_len,
              size_t results_len) {
    const lwc_aead *const aead = &aeads[row];
    uint8_t *const results = window.data + parcel_len;
    window.group_len = lwc_smaller(count, GROUP_SIZE);
    lwc_message *const messages = window.messages;

    for (size_t end = parcel_len; count > 0;) {
        const size_t size = lwc_smaller(count, GROUP_SIZE);
        for (size_t i = 0; i < size; i++) {
            end =
                read_record(&messages[i], aead, end, results, writes_nonce ? aead->nonce_bytes : 0);
        }
        aead->mode->run_many(messages, size, aead, decrypts ? LWC_DECRYPT : LWC_ENCRYPT,
                             (lwc_mark){});
        LWC_ROLLED
        for (size_t i = 0; i < size; i++) {
            results[results_len + --count] = (uint8_t)messages[i].status;
        }
    }
}
