/* Streams on the window. ts/streams/chunks.ts is the caller, and checks every length.
 * `data` begins with the stream's keys, and the input follows them.
 */
#include "window.h"

enum { KEYS_BYTES = 64 };
_Static_assert(sizeof(lwc_stream_keys) <= KEYS_BYTES, "The keys must fit their place.");

static lwc_stream_keys *const keys = (lwc_stream_keys *)window.data;
static uint8_t *const input = window.data + KEYS_BYTES;

/* Associated data may not fit the window, so the header's tag is left to `state`. */
static lwc_status start_tag(lwc_status status) {
    return status == LWC_OK
               ? MODE(decrypt_start)(&window.state.message, keys->base_nonce, key_of_stream(keys))
               : status;
}

/* The input is room for a header, and then the salt. */
EXPORT(write_header) lwc_status write_header(size_t cipher_index, size_t chunk_len) {
    const mode_key key = load_key(cipher_index, window.key);
    return start_tag(lwc_stream_write_header(keys, input, ciphers[cipher_index].stream, &key,
                                             input + LWC_STREAM_TAG_AT, chunk_len));
}

EXPORT(read_header) lwc_status read_header(size_t cipher_index, size_t len) {
    const mode_key key = load_key(cipher_index, window.key);
    return start_tag(
        lwc_stream_read_header(keys, input, len, ciphers[cipher_index].stream, &key, DATA_BYTES));
}

/* The output follows the input. The result is 256 times its length, plus the status. */
EXPORT(run_chunks) size_t run_chunks(bool decrypts, bool is_last, uint32_t index, size_t len) {
    const lwc_stream_run run = {decrypts, is_last, index, input, len, input + len};
    size_t out_len = 0;
    const lwc_status status = lwc_stream_run_chunks(keys, &run, &out_len);
    return out_len << 8 | status;
}
