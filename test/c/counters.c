/* Starts an algorithm far into a message, and prints what it does there.
 *
 *     counters seek|chunks|stream|lengths ALGORITHM
 *
 * Standard input has the positions, each as 8 little-endian bytes. Key, nonce and salt are
 * `counting`, and byte i of the text is i mod 256. Numbers are printed as positions are read.
 */
#include "algorithms.h"
#include "board.h"
#include "elephant/mode.h"

enum { FORKED_BLOCKS = 4, TEXT_BYTES = 600, CHUNK_BYTES = LWC_STREAM_MIN_CHUNK_BYTES };

static const algorithm *subject;
static any_key key;
static uint8_t text[TEXT_BYTES];
static uint8_t out[TEXT_BYTES + LWC_STREAM_MAX_HEADER_BYTES + 3 * MAX_TAG_BYTES];
static size_t out_len;

static void must(lwc_status status) {
    if (status != LWC_OK) {
        board_fail("A call failed.");
    }
}

static void write_number(uint64_t number) {
    for (size_t i = 0; i < sizeof number; i++, number >>= 8) {
        const uint8_t byte = (uint8_t)number;
        board_write(&byte, 1);
    }
}

/* As workers do it: a fork takes the first blocks, and the original seeks past them. */
static void from_block(uint64_t block) {
    const size_t forked_len = FORKED_BLOCKS * key.elephant.instance->block_bytes;
    lwc_elephant_state state;
    must(LWC_WIPING(lwc_elephant_encrypt_start, &state, counting, &key.elephant));
    lwc_elephant_state part = state;
    must(lwc_elephant_fork(&part, (size_t)block));
    must(lwc_elephant_encrypt_update(&part, out, text, forked_len));
    lwc_elephant_merge(&state, &part);
    must(lwc_elephant_seek(&state, (size_t)block + FORKED_BLOCKS));
    must(lwc_elephant_encrypt_update(&state, out + forked_len, text + forked_len,
                                     TEXT_BYTES - forked_len));
    must(lwc_elephant_encrypt_finish(&state, out + TEXT_BYTES));
    board_write(out, subject->ciphertext_len(TEXT_BYTES));
}

/* LightMAC's tag, as if so many chunks with a sum of zero had gone before. */
static void after_chunks(uint64_t chunks) {
    enum { PIECE_BYTES = 75 };
    any_state state;
    must(subject->start(&state, NULL, &key));
    state.lightmac_aes.lightmac.progress.chunks = chunks;
    for (size_t at = 0; at < TEXT_BYTES; at += PIECE_BYTES) {
        must(subject->update(&state, out, &out_len, text + at, PIECE_BYTES));
    }
    must(subject->finish(&state, out, &out_len));
    board_write(out, out_len);
}

static bool keep(void *context, const uint8_t *bytes, size_t len) {
    (void)context;
    memcpy(out + out_len, bytes, len);
    out_len += len;
    return true;
}

static bool print(void *context, const uint8_t *bytes, size_t len) {
    (void)context;
    board_write(bytes, len);
    return true;
}

static void finish_from(lwc_stream *stream, uint64_t index, const uint8_t *in, size_t len) {
    stream->chunk_index = (uint32_t)index;
    const lwc_status status = lwc_stream_update(stream, in, len);
    write_number(status == LWC_OK ? lwc_stream_finish(stream) : status);
}

/* The writer's status and chunks, and then the reader's output and status. */
static void from_chunk(uint64_t index) {
    /* Static, as a HiFive1's stack has no room for it beside Jumbo's kernel. */
    static uint8_t buffer[LWC_STREAM_BUFFER_BYTES(CHUNK_BYTES)];
    lwc_stream_setup setup = {subject->stream, &key, NULL, 0, buffer, sizeof buffer, keep, NULL};
    lwc_stream stream;
    out_len = 0;
    must(lwc_stream_encrypt_start(&stream, &setup, counting, CHUNK_BYTES));
    const size_t header_len = out_len;
    finish_from(&stream, index, text, TEXT_BYTES);
    board_write(out + header_len, out_len - header_len);

    setup.sink = print;
    must(lwc_stream_decrypt_start(&stream, &setup));
    must(lwc_stream_update(&stream, out, header_len));
    finish_from(&stream, index, out + header_len, out_len - header_len);
}

static void lengths(uint64_t message_len) {
    const size_t ciphertext_len = subject->ciphertext_len((size_t)message_len);
    write_number(ciphertext_len);
    write_number(subject->message_len(ciphertext_len));
}

int main(int argc, char **argv) {
    if (argc != 3) {
        board_fail("Name a task and an algorithm.");
    }
    void (*const task)(uint64_t) = strcmp(argv[1], "seek") == 0     ? from_block
                                   : strcmp(argv[1], "chunks") == 0 ? after_chunks
                                   : strcmp(argv[1], "stream") == 0 ? from_chunk
                                                                    : lengths;
    subject = algorithm_named(argv[2]);
    subject->key_init(&key, counting);
    for (size_t i = 0; i < TEXT_BYTES; i++) {
        text[i] = (uint8_t)i;
    }
    uint8_t bytes[sizeof(uint64_t)];
    while (board_read(bytes, sizeof bytes) == sizeof bytes) {
        uint64_t position = 0;
        for (size_t i = sizeof bytes; i-- > 0;) {
            position = position << 8 | bytes[i];
        }
        task(position);
    }
    return 0;
}
