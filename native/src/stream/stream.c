/* The public writer and reader: they gather input in the caller's buffer, a chunk at a time. */
#include "format.h"

static size_t header_len(const lwc_stream *stream) {
    return LWC_STREAM_TAG_AT + stream->setup.algorithm->tag_len;
}

static bool has_keys(const lwc_stream *stream) {
    return stream->keys.algorithm != NULL;
}

/* LWC_OK while the stream can be used. A wiped one has no algorithm. */
static lwc_status usability(const lwc_stream *stream) {
    return stream->setup.algorithm || stream->failure != LWC_OK ? stream->failure : LWC_ERR_STATE;
}

static lwc_status end(lwc_stream *stream, lwc_status status) {
    lwc_wipe(stream->setup.buffer, stream->setup.buffer_len);
    lwc_erase(stream, sizeof *stream);
    stream->failure = status;
    return status;
}

static lwc_status release(lwc_stream *stream, size_t len) {
    const lwc_stream_setup *const setup = &stream->setup;
    stream->buffered_len = 0;
    return len == 0 || setup->sink(setup->context, setup->buffer, len) ? LWC_OK : LWC_ERR_SINK;
}

static lwc_status start(lwc_stream *stream, const lwc_stream_setup *setup, bool decrypts,
                        size_t chunk_len) {
    *stream = (lwc_stream){.setup = *setup, .decrypts = decrypts};
    if (chunk_len < LWC_STREAM_MIN_CHUNK_BYTES || chunk_len > LWC_STREAM_MAX_CHUNK_BYTES) {
        return end(stream, LWC_ERR_FORMAT);
    }
    const bool has_room = setup->buffer_len >= chunk_len + setup->algorithm->tag_len;
    return has_room ? LWC_OK : end(stream, LWC_ERR_TOO_LARGE);
}

static lwc_status begin_writing(lwc_stream *stream, const lwc_stream_setup *setup,
                                const uint8_t salt[LWC_STREAM_SALT_BYTES], size_t chunk_len,
                                lwc_mark mark) {
    lwc_mark_frame(mark);
    lwc_status status = start(stream, setup, false, chunk_len);
    if (status == LWC_OK) {
        status = lwc_stream_write_header(&stream->keys, setup->buffer, setup->algorithm, setup->key,
                                         salt, chunk_len, mark);
    }
    if (status == LWC_OK) {
        status =
            lwc_stream_run_tag(&stream->keys, false, setup->buffer, setup->ad, setup->ad_len, mark);
    }
    if (status == LWC_OK) {
        status = release(stream, header_len(stream));
    }
    return status == LWC_OK ? LWC_OK : end(stream, status);
}

lwc_status lwc_stream_encrypt_start(lwc_stream *stream, const lwc_stream_setup *setup,
                                    const uint8_t salt[LWC_STREAM_SALT_BYTES], size_t chunk_len) {
    return LWC_WIPING(begin_writing, stream, setup, salt, chunk_len);
}

lwc_status lwc_stream_decrypt_start(lwc_stream *stream, const lwc_stream_setup *setup) {
    return start(stream, setup, true, LWC_STREAM_MIN_CHUNK_BYTES);
}

/* Runs after every piece of a header, so that a foreign file fails at its first byte. */
static lwc_status try_header(lwc_stream *stream, lwc_mark mark) {
    const lwc_stream_setup *const setup = &stream->setup;
    const lwc_status status =
        lwc_stream_read_header(&stream->keys, setup->buffer, stream->buffered_len, setup->algorithm,
                               setup->key, setup->buffer_len, mark);
    if (status != LWC_OK) {
        return status == LWC_ERR_TRUNCATED ? LWC_OK : status;
    }
    stream->buffered_len = 0;
    return lwc_stream_run_tag(&stream->keys, true, setup->buffer, setup->ad, setup->ad_len, mark);
}

static lwc_status run_chunk(lwc_stream *stream, bool is_last, lwc_mark mark) {
    const lwc_stream_run run = {.decrypts = stream->decrypts,
                                .is_last = is_last,
                                .first_index = stream->chunk_index++,
                                .in = stream->setup.buffer,
                                .in_len = stream->buffered_len,
                                .out = stream->setup.buffer};
    size_t out_len = 0;
    const lwc_status status = lwc_stream_run_chunks(&stream->keys, &run, &out_len, mark);
    return status == LWC_OK ? release(stream, out_len) : status;
}

/* The length of the header or full chunk that is being gathered. */
static size_t wanted_len(const lwc_stream *stream) {
    if (!has_keys(stream)) {
        return header_len(stream);
    }
    return stream->keys.chunk_len + (stream->decrypts ? stream->keys.algorithm->tag_len : 0);
}

static lwc_status update(lwc_stream *stream, const uint8_t *in, size_t len, lwc_mark mark) {
    lwc_mark_frame(mark);
    lwc_status status = usability(stream);
    while (status == LWC_OK && len > 0) {
        const size_t missing = wanted_len(stream) - stream->buffered_len;
        const size_t taken = len < missing ? len : missing;
        lwc_copy(stream->setup.buffer + stream->buffered_len, in, taken);
        stream->buffered_len += taken;
        in += taken;
        len -= taken;
        if (!has_keys(stream)) {
            status = try_header(stream, mark);
        } else if (taken == missing) {
            status = run_chunk(stream, false, mark);
        }
    }
    return status == LWC_OK ? LWC_OK : end(stream, status);
}

lwc_status lwc_stream_update(lwc_stream *stream, const uint8_t *in, size_t len) {
    return LWC_WIPING(update, stream, in, len);
}

static lwc_status finish(lwc_stream *stream, lwc_mark mark) {
    lwc_mark_frame(mark);
    lwc_status status = usability(stream);
    if (status == LWC_OK) {
        status = has_keys(stream) ? run_chunk(stream, true, mark) : LWC_ERR_TRUNCATED;
    }
    return end(stream, status);
}

lwc_status lwc_stream_finish(lwc_stream *stream) {
    return LWC_WIPING(finish, stream);
}
