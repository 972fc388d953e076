/* An AEAD as a record, for callers that choose one at run time, as the WebAssembly modules do.
 * The typed functions call their mode directly, so firmware links none of this.
 */
#ifndef LWC_RECORD_H
#define LWC_RECORD_H

#include <lwc/stream.h>

#include "aead.h"

enum { LWC_MAX_TAG_BYTES = 16 };

typedef struct lwc_aead lwc_aead;

/* A message in slices. This is the first member of each mode's own state, which is secret, and
 * plain bytes that may be moved. The calls come in this order:
 *
 *     start        once
 *     add_ad       until one `is_last`
 *     take_text    until one `is_last`, for each of the mode's passes over the text
 *
 * It is not public. The caller must give each pass the text as the one before left it, and must
 * hold all plaintext back until the last pass has succeeded.
 */
typedef struct {
    const lwc_aead *aead;
    /* Given at the start when decrypting, and ready after the last pass when encrypting. The text
     * that the passes see is a ciphertext without these bytes.
     */
    uint8_t tag[LWC_MAX_TAG_BYTES];
    bool decrypts;
    bool has_ad;
    bool has_text;
    /* How many passes have ended. */
    uint8_t pass;
} lwc_sliced;

/* A `key` is the mode's own type. */
typedef struct {
    void (*key_init)(void *key, const uint8_t *raw, const lwc_aead *aead, lwc_mark mark);
    /* These two are NULL where a ciphertext is a message and one tag. */
    size_t (*ciphertext_len)(const lwc_aead *aead, size_t message_len);
    size_t (*message_len)(const lwc_aead *aead, size_t ciphertext_len);
    lwc_status (*run_one)(const lwc_message *message, bool decrypts, lwc_mark mark);
    lwc_status (*run_many)(lwc_message *messages, size_t count, const lwc_aead *aead,
                           lwc_direction direction, lwc_mark mark);

    /* `sliced` has its own members already. A record with streams refuses no nonce. */
    lwc_status (*start)(lwc_sliced *sliced, const uint8_t *nonce, const void *key, lwc_mark mark);
    lwc_status (*add_ad)(lwc_sliced *sliced, const uint8_t *ad, size_t len, bool is_last,
                         lwc_mark mark);
    /* In place. `len` becomes the length of what it wrote, or 0 in a pass that only reads. `text`
     * has room for the larger of the two, and a tag more. Only the last slice may be short.
     */
    lwc_status (*take_text)(lwc_sliced *sliced, uint8_t *text, size_t *len, bool is_last,
                            lwc_mark mark);
} lwc_mode;

struct lwc_aead {
    const lwc_mode *mode;
    /* Of the mode's own types. */
    const void *instance;
    const void *ladder;
    /* NULL if it has no streams, and so no reserved nonces. */
    const lwc_stream_algorithm *stream;
    uint8_t nonce_bytes;
    uint8_t tag_bytes;
};

static inline size_t lwc_aead_ciphertext_len(const lwc_aead *aead, size_t message_len) {
    return aead->mode->ciphertext_len ? aead->mode->ciphertext_len(aead, message_len)
                                      : message_len + aead->tag_bytes;
}

/* For a length that a ciphertext can have. */
static inline size_t lwc_aead_message_len(const lwc_aead *aead, size_t ciphertext_len) {
    return aead->mode->message_len ? aead->mode->message_len(aead, ciphertext_len)
                                   : ciphertext_len - aead->tag_bytes;
}

static inline lwc_status lwc_sliced_take_text(lwc_sliced *sliced, uint8_t *text, size_t *len,
                                              bool is_last, lwc_mark mark) {
    const lwc_status status = sliced->aead->mode->take_text(sliced, text, len, is_last, mark);
    sliced->pass = (uint8_t)(sliced->pass + is_last);
    return status;
}

#endif
