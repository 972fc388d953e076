/* Streams. A header's step puts the stream's keys in `state`. Associated data may not fit the
 * window, so it also begins a message in slices there, whose tag is the header's.
 */
#include "stream/format.h"
#include "step.h"

/* From the stored key and the salt to the header, up to its tag. `argument` is the chunk size. */
STEP(write_header) {
    lwc_stream_keys *const keys = &window.state.stream.keys;
    const mode_key key = load_key(&aeads[row], window.data);
    uint8_t salt[LWC_STREAM_SALT_BYTES];
    lwc_copy(salt, window.data + STORED_KEY_BYTES, sizeof salt);
    lwc_status status =
        lwc_stream_write_header(keys, window.data, aeads[row].stream, &key, salt, argument, mark);
    if (status == LWC_OK) {
        status = start_sliced(&aeads[row], 0, &keys->key, keys->base_nonce, NULL, mark);
    }
    return outcome(status, LWC_STREAM_TAG_AT);
}

/* The input is the stored key and the header. */
STEP(read_header) {
    lwc_stream_keys *const keys = &window.state.stream.keys;
    const uint8_t *const header = window.data + STORED_KEY_BYTES;
    const mode_key key = load_key(&aeads[row], window.data);
    const lwc_status status = lwc_stream_read_header(keys, header, in_len - STORED_KEY_BYTES,
                                                     aeads[row].stream, &key, DATA_BYTES, mark);
    return status == LWC_OK ? start_sliced(&aeads[row], DECRYPTS, &keys->key, keys->base_nonce,
                                           header + LWC_STREAM_TAG_AT, mark)
                            : status;
}

/* `argument` is the first chunk's index. The output follows the input, and the chunks before a
 * failure count.
 */
STEP(run_chunks) {
    const lwc_stream_run run = {flags & DECRYPTS, flags & ENDS, argument,
                                window.data,      in_len,       window.data + in_len};
    size_t written = 0;
    const lwc_status status =
        lwc_stream_run_chunks(&window.state.stream.keys, &run, &written, mark);
    return outcome(LWC_OK, written) | status;
}
