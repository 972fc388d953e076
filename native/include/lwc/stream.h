/* Streams: data of any length, in chunks that are verified one by one. docs/streams.md
 * defines the format.
 *
 * Start a stream in either direction, pass it the input in pieces of any length, and
 * finish it. The output goes to your sink, a chunk at a time. Every failure is final:
 * the keys and the buffer are wiped, and each later call gives the same status.
 *
 * A stream's keys come from nonces that begin with "lwc-strm", under which the typed functions
 * refuse to encrypt. The Cyclist object and the NIST interface take them, as other software
 * does, so give none of those a key that writes streams.
 */
#ifndef LWC_STREAM_H
#define LWC_STREAM_H

#include <stdbool.h>

#include <lwc/elephant.h>
#include <lwc/sponge.h>

LWC_BEGIN_API

#define LWC_STREAM_SALT_BYTES 24
#define LWC_STREAM_MIN_CHUNK_BYTES 256
#if defined(__SIZEOF_SIZE_T__) && __SIZEOF_SIZE_T__ == 2
#define LWC_STREAM_MAX_CHUNK_BYTES 32768
#else
#define LWC_STREAM_MAX_CHUNK_BYTES 65536
#endif
#define LWC_STREAM_MAX_HEADER_BYTES 84

/* A buffer that serves chunks of up to `chunk_len` bytes, with any algorithm. */
#define LWC_STREAM_BUFFER_BYTES(chunk_len) ((chunk_len) + 16)

typedef struct lwc_stream_algorithm lwc_stream_algorithm;
extern const lwc_stream_algorithm lwc_stream_delirium, lwc_stream_dumbo, lwc_stream_jumbo;
extern const lwc_stream_algorithm lwc_stream_xoodyak, lwc_stream_ascon_aead128;

/* Takes `len` bytes of output, never 0, which are valid until it returns. False stops the
 * stream with LWC_ERR_SINK. It must not call the stream that calls it.
 */
typedef bool lwc_stream_sink(void *context, const uint8_t *bytes, size_t len);

/* All that it points to must last until the stream is finished. */
typedef struct {
    const lwc_stream_algorithm *algorithm;
    /* An expanded key of that algorithm. */
    const void *key;
    const uint8_t *ad;
    size_t ad_len;
    /* Room for a chunk and its tag. It holds plaintext, and must not overlap the input. */
    uint8_t *buffer;
    size_t buffer_len;
    lwc_stream_sink *sink;
    void *context;
} lwc_stream_setup;

/* Private and secret: what a stream's chunks are made with. */
typedef struct {
    const lwc_stream_algorithm *algorithm;
    size_t chunk_len;
    uint8_t base_nonce[16];
    union {
        lwc_elephant_key elephant;
        lwc_sponge_key sponge;
    } key;
} lwc_stream_keys;

/* Its members are private. To abandon a stream, pass it and its buffer to lwc_wipe. */
typedef struct {
    lwc_stream_setup setup;
    lwc_stream_keys keys;
    size_t buffered_len;
    uint32_t chunk_index;
    bool decrypts;
    lwc_status failure;
} lwc_stream;

/* Begin writing, and pass the header to the sink. `chunk_len` is a power of two from 256
 * to LWC_STREAM_MAX_CHUNK_BYTES; the reader will need a buffer for it.
 *
 * A salt must never be used twice with one key. Draw it at random, or else take it from a
 * durable counter that is unique among all devices that share the key.
 *
 *   LWC_ERR_FORMAT     `chunk_len` is not allowed.
 *   LWC_ERR_TOO_LARGE  The buffer cannot hold a chunk and its tag.
 *   LWC_ERR_STATE      The key is wiped or another algorithm's.
 */
LWC_MUST_USE lwc_status lwc_stream_encrypt_start(lwc_stream *stream, const lwc_stream_setup *setup,
                                                 const uint8_t salt[LWC_STREAM_SALT_BYTES],
                                                 size_t chunk_len);

/* Begin reading. LWC_ERR_TOO_LARGE if the buffer cannot hold even the smallest chunk. */
LWC_MUST_USE lwc_status lwc_stream_decrypt_start(lwc_stream *stream, const lwc_stream_setup *setup);

/* Take the next piece of input. When reading, the sink gets only verified chunks, but the
 * stream is known to be whole only once lwc_stream_finish has succeeded.
 *
 *   LWC_ERR_FORMAT     This is not a stream, or not one of a known version.
 *   LWC_ERR_WRONG_KEY  It is for another algorithm or key, or its header is damaged.
 *   LWC_ERR_TOO_LARGE  Its chunks do not fit the buffer, or there are over 2^32 - 1 of them.
 *   LWC_ERR_AUTH       The associated data is wrong, or a chunk is damaged or out of place.
 */
LWC_MUST_USE lwc_status lwc_stream_update(lwc_stream *stream, const uint8_t *in, size_t len);

/* End the input, and wipe the keys and the buffer. It fails as lwc_stream_update does, or:
 *
 *   LWC_ERR_TRUNCATED  The input ended inside the header, or lacks its last chunk.
 */
LWC_MUST_USE lwc_status lwc_stream_finish(lwc_stream *stream);

typedef enum {
    LWC_STREAM_DUMBO = 1,
    LWC_STREAM_JUMBO = 2,
    LWC_STREAM_DELIRIUM = 3,
    LWC_STREAM_XOODYAK = 4,
    LWC_STREAM_ASCON_AEAD128 = 5
} lwc_stream_id;

typedef struct {
    lwc_stream_id id;
    size_t chunk_len;
} lwc_stream_info;

/* Read, without verifying it, what the first 12 bytes of a stream say. It fails with
 * LWC_ERR_FORMAT or LWC_ERR_TRUNCATED, or, where a size_t has 16 bits, with LWC_ERR_TOO_LARGE
 * for chunks of 65536 bytes.
 */
LWC_MUST_USE lwc_status lwc_stream_inspect(lwc_stream_info *info, const uint8_t *bytes, size_t len);

LWC_END_API

#endif
