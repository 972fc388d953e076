/* The stream format, without buffering: a header gives the keys, and the keys give any run
 * of chunks. It is not public, because encrypting a chunk twice reuses keystream.
 */
#ifndef LWC_STREAM_FORMAT_H
#define LWC_STREAM_FORMAT_H

#include <lwc/stream.h>

#include "../aead.h"

/* A header is parameters, salt and check, and then the tag of the associated data. */
enum {
    LWC_STREAM_PARAMS_BYTES = 12,
    LWC_STREAM_CHECK_AT = LWC_STREAM_PARAMS_BYTES + LWC_STREAM_SALT_BYTES,
    LWC_STREAM_TAG_AT = LWC_STREAM_CHECK_AT + 32,
};

/* The format's nonces are followed by zeros, for the algorithms that take longer ones. */
enum { LWC_STREAM_NONCE_BYTES = 12, LWC_STREAM_PADDED_NONCE_BYTES = 16 };

/* What the format needs of an AEAD. */
struct lwc_stream_algorithm {
    lwc_stream_id id;
    size_t tag_len;
    /* Expand `raw` for the algorithm and back end of `parent`, which may be `key` itself. */
    void (*subkey_init)(void *key, const uint8_t *raw, const void *parent);
    lwc_status (*run_many)(lwc_message *messages, size_t count, lwc_direction direction);
};

/* Write a header up to its tag, and derive the keys. */
lwc_status lwc_stream_write_header(lwc_stream_keys *keys, uint8_t *header,
                                   const lwc_stream_algorithm *algorithm, const void *key,
                                   const uint8_t *salt, size_t chunk_len, lwc_mark mark);

/* Check as much of a header as there is, all but its tag. Once it is whole, derive the
 * keys; until then the result is at best LWC_ERR_TRUNCATED.
 */
lwc_status lwc_stream_read_header(lwc_stream_keys *keys, const uint8_t *header, size_t len,
                                  const lwc_stream_algorithm *algorithm, const void *key,
                                  size_t buffer_len, lwc_mark mark);

/* Write or check the header's tag: that of an empty message under the base nonce. */
lwc_status lwc_stream_run_tag(const lwc_stream_keys *keys, bool decrypts, uint8_t *header,
                              const uint8_t *ad, size_t ad_len, lwc_mark mark);

/* Consecutive chunks. All are full, except that a run which ends the stream has a short
 * one after them. `out` may equal `in` for a single chunk.
 */
typedef struct {
    bool decrypts;
    bool is_last;
    uint32_t first_index;
    const uint8_t *in;
    size_t in_len;
    uint8_t *out;
} lwc_stream_run;

/* `out_len` counts the output of the chunks before the first failure. The rest of `out`
 * must not be released.
 */
lwc_status lwc_stream_run_chunks(const lwc_stream_keys *keys, const lwc_stream_run *run,
                                 size_t *out_len, lwc_mark mark);

#endif
