/* Runs one stream through the public API, for streams.test.ts to judge.
 *
 *     streamer ALGORITHM WRITE_LEN CHUNK_LEN AD_LEN encrypt|decrypt < input > output
 *
 * The input is the key, the salt, the associated data and then the data. The buffer has
 * exactly the room for CHUNK_LEN. The exit code is 100 plus the status.
 */
#include "algorithms.h"
#include "board.h"

enum { MAX_INPUT_LEN = SIZE_MAX > UINT16_MAX ? 1L << 21 : 1 << 13 };

static bool print(void *context, const uint8_t *bytes, size_t len) {
    (void)context;
    board_write(bytes, len);
    return true;
}

static size_t parse_number(const char *digits) {
    size_t number = 0;
    for (; *digits != 0; digits++) {
        number = 10 * number + (size_t)(*digits - '0');
    }
    return number;
}

int main(int argc, char **argv) {
    static uint8_t input[MAX_INPUT_LEN];
    const size_t len = board_read(input, sizeof input);
    if (argc != 6 || len == sizeof input) {
        board_fail("Five arguments and less input are needed.");
    }
    const algorithm *const aead = algorithm_named(argv[1]);
    const size_t write_len = parse_number(argv[2]);
    const size_t chunk_len = parse_number(argv[3]);
    const size_t ad_len = parse_number(argv[4]);
    const size_t ad_at = LWC_ELEPHANT_KEY_BYTES + LWC_STREAM_SALT_BYTES;
    const size_t buffer_len = aead->ciphertext_len(chunk_len);

    any_key key;
    aead->key_init(&key, input);
    const lwc_stream_setup setup = {
        aead->stream, &key,  input + ad_at, ad_len, board_allocate(buffer_len),
        buffer_len,   print, NULL};
    lwc_stream stream;
    lwc_status status =
        strcmp(argv[5], "decrypt") == 0
            ? lwc_stream_decrypt_start(&stream, &setup)
            : lwc_stream_encrypt_start(&stream, &setup, input + LWC_ELEPHANT_KEY_BYTES, chunk_len);
    for (size_t at = ad_at + ad_len; at < len && status == LWC_OK; at += write_len) {
        status =
            lwc_stream_update(&stream, input + at, len - at < write_len ? len - at : write_len);
    }
    /* Called even after a failure, which it must repeat. */
    status = lwc_stream_finish(&stream);
    board_free(setup.buffer);
    return 100 + (int)status;
}
