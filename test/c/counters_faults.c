/* The control: the linker puts these in front of the library's functions. Each passes a count of
 * bytes through a size_t, which is harmless until that wraps.
 */
#include <lwc/lwc.h>

#include "elephant/mode.h"
#include "stream/format.h"

#define WRAP(result, name, ...)                                                                    \
    result real_##name(__VA_ARGS__) __asm__("__real_" #name);                                      \
    result faulty_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                    \
    result faulty_##name(__VA_ARGS__)

static size_t through_bytes(uint64_t count, size_t unit) {
    return (size_t)(count * unit) / unit;
}

WRAP(lwc_status, lwc_elephant_seek, lwc_elephant_state *state, size_t block) {
    return real_lwc_elephant_seek(state, through_bytes(block, state->key.instance->block_bytes));
}

WRAP(lwc_status, lwc_lightmac_aes_update, lwc_lightmac_aes_state *state, const uint8_t *message,
     size_t len) {
    lwc_lightmac_progress *const progress = &state->lightmac.progress;
    progress->chunks = through_bytes(progress->chunks, sizeof progress->held);
    return real_lwc_lightmac_aes_update(state, message, len);
}

WRAP(lwc_status, lwc_stream_run_chunks, const lwc_stream_keys *keys, const lwc_stream_run *run,
     size_t *out_len, lwc_mark mark) {
    lwc_stream_run wrapped = *run;
    wrapped.first_index = (uint32_t)through_bytes(run->first_index, keys->chunk_len);
    return real_lwc_stream_run_chunks(keys, &wrapped, out_len, mark);
}

WRAP(size_t, lwc_delirium_ciphertext_len, size_t message_len) {
    return message_len + LWC_DELIRIUM_TAG_BYTES;
}
