/* A stream's chunks, each of which is one message. */
#include "format.h"

/* Chunks share kernel calls, so they go to the mode in groups. */
enum { GROUP_SIZE = 8, NONCE_BYTES = LWC_STREAM_PADDED_NONCE_BYTES };

/* The header has number 0, so chunk i has number i + 1. */
static void chunk_nonce(uint8_t nonce[NONCE_BYTES], const lwc_stream_keys *keys, uint32_t index) {
    lwc_copy(nonce, keys->base_nonce, NONCE_BYTES);
    uint32_t number = index + 1;
    for (size_t at = LWC_STREAM_NONCE_BYTES; number > 0; number >>= 8) {
        nonce[--at] ^= (uint8_t)number;
    }
}

lwc_status lwc_stream_run_chunks(const lwc_stream_keys *keys, const lwc_stream_run *run,
                                 size_t *out_len, lwc_mark mark) {
    lwc_mark_frame(mark);
    const size_t tag_len = keys->algorithm->tag_len;
    const size_t in_step = keys->chunk_len + (run->decrypts ? tag_len : 0);
    const size_t out_step = keys->chunk_len + (run->decrypts ? 0 : tag_len);
    const size_t full_count = run->in_len / in_step;
    const size_t rest_len = run->in_len % in_step;
    const bool is_cut = run->is_last && run->decrypts && rest_len < tag_len;

    size_t count = full_count + (run->is_last && !is_cut);
    lwc_status ending = is_cut ? LWC_ERR_TRUNCATED : LWC_OK;
    if (count > UINT32_MAX - run->first_index) {
        count = (size_t)(UINT32_MAX - run->first_index);
        ending = LWC_ERR_TOO_LARGE;
    }

    lwc_message group[GROUP_SIZE];
    uint8_t nonces[GROUP_SIZE][NONCE_BYTES];
    lwc_status status = LWC_OK;
    *out_len = 0;
    for (size_t next = 0; next < count && status == LWC_OK;) {
        size_t size = 0;
        for (; size < GROUP_SIZE && next < count; size++, next++) {
            chunk_nonce(nonces[size], keys, run->first_index + (uint32_t)next);
            group[size] = (lwc_message){.out = run->out + next * out_step,
                                        .in = run->in + next * in_step,
                                        .in_len = next < full_count ? in_step : rest_len,
                                        .nonce = nonces[size],
                                        .key = &keys->key};
        }
        status = keys->algorithm->run_many(group, size,
                                           run->decrypts ? LWC_DECRYPT : LWC_ENCRYPT_ANY_NONCE);
        for (size_t i = 0; i < size && group[i].status == LWC_OK; i++) {
            *out_len += group[i].in_len + out_step - in_step;
        }
    }
    return status == LWC_OK ? ending : status;
}
