/* Runs one stream through the public API, for streams.test.ts to judge.
 *
 *     streamer ALGORITHM WRITE_LEN CHUNK_LEN AD_LEN encrypt|decrypt < input > output
 *
 * The input is the key, the salt, the associated data and then the data. The buffer has
 * exactly the room for CHUNK_LEN. The exit code is 100 plus the status.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "algorithms.h"

static uint8_t input[1 << 21];

static bool print(void *file, const uint8_t *bytes, size_t len) {
    return fwrite(bytes, 1, len, file) == len;
}

int main(int argc, char **argv) {
    const algorithm *aead = NULL;
    for (size_t i = 0; i < ALGORITHM_COUNT && argc == 6; i++) {
        aead = strcmp(algorithms[i]->name, argv[1]) == 0 ? algorithms[i] : aead;
    }
    const size_t len = fread(input, 1, sizeof input, stdin);
    if (!aead || len == sizeof input) {
        return EXIT_FAILURE;
    }
    const size_t write_len = strtoul(argv[2], NULL, 10);
    const size_t chunk_len = strtoul(argv[3], NULL, 10);
    const size_t ad_len = strtoul(argv[4], NULL, 10);
    const size_t ad_at = KEY_BYTES + LWC_STREAM_SALT_BYTES;
    const size_t buffer_len = aead->ciphertext_len(chunk_len);

    any_key key;
    aead->key_init(&key, input);
    const lwc_stream_setup setup = {aead->stream,       &key,       input + ad_at, ad_len,
                                    malloc(buffer_len), buffer_len, print,         stdout};
    lwc_stream stream;
    lwc_status status =
        strcmp(argv[5], "decrypt") == 0
            ? lwc_stream_decrypt_start(&stream, &setup)
            : lwc_stream_encrypt_start(&stream, &setup, input + KEY_BYTES, chunk_len);
    for (size_t at = ad_at + ad_len; at < len && status == LWC_OK; at += write_len) {
        status =
            lwc_stream_update(&stream, input + at, len - at < write_len ? len - at : write_len);
    }
    /* Called even after a failure, which it must repeat. */
    status = lwc_stream_finish(&stream);
    free(setup.buffer);
    return 100 + (int)status;
}
