/* Pushes one message of over 4 GiB through an incremental interface, and prints a checksum of all
 * the output. It is built for the host and for wasm32, the one 32-bit target that is fast enough.
 *
 *     counters-endurance ALGORITHM|stream|hash
 */
#include "algorithms.h"
#include "board.h"

/* A prime, so that pieces end everywhere in a block. */
enum { PIECE_BYTES = 65521, PIECES = 65600, CHUNK_BYTES = 16384 };
_Static_assert((uint64_t)PIECE_BYTES *PIECES > (uint64_t)1 << 32, "The message must pass 4 GiB.");

static uint8_t piece[PIECE_BYTES];
static uint8_t out[LWC_COLM127_ENCRYPT_UPDATE_BYTES(PIECE_BYTES)];

/* Fletcher's sums, the second of which depends on the order. */
static uint64_t sum, sum_of_sums;

static bool add(void *context, const uint8_t *bytes, size_t len) {
    (void)context;
    uint64_t first = sum;
    uint64_t second = sum_of_sums;
    for (size_t i = 0; i < len; i++) {
        first += bytes[i];
        second += first;
    }
    sum = first;
    sum_of_sums = second;
    return true;
}

static void must(lwc_status status) {
    if (status != LWC_OK) {
        board_fail("A call failed.");
    }
}

static void run_message(const algorithm *a) {
    any_key key;
    any_state state;
    size_t len = 0;
    a->key_init(&key, counting);
    must(a->start(&state, counting, &key));
    for (size_t i = 0; i < PIECES; i++) {
        must(a->update(&state, out, &len, piece, PIECE_BYTES));
        add(NULL, out, a->family == MAC ? 0 : len);
    }
    must(a->finish(&state, out, &len));
    add(NULL, out, len);
    board_write(out, len);
}

static void run_stream(const algorithm *a) {
    static uint8_t buffer[LWC_STREAM_BUFFER_BYTES(CHUNK_BYTES)];
    any_key key;
    a->key_init(&key, counting);
    const lwc_stream_setup setup = {a->stream, &key, NULL, 0, buffer, sizeof buffer, add, NULL};
    lwc_stream stream;
    must(lwc_stream_encrypt_start(&stream, &setup, counting, CHUNK_BYTES));
    for (size_t i = 0; i < PIECES; i++) {
        must(lwc_stream_update(&stream, piece, PIECE_BYTES));
    }
    must(lwc_stream_finish(&stream));
}

static void run_hash(void) {
    lwc_xoodyak_hash_state state;
    lwc_xoodyak_hash_start(&state);
    for (size_t i = 0; i < PIECES; i++) {
        must(lwc_xoodyak_hash_update(&state, piece, PIECE_BYTES));
    }
    must(lwc_xoodyak_hash_squeeze(&state, out, LWC_XOODYAK_HASH_BYTES));
    board_write(out, LWC_XOODYAK_HASH_BYTES);
}

/* WebAssembly's entry. */
void endure(const char *name);

void endure(const char *name) {
    for (size_t i = 0; i < PIECE_BYTES; i++) {
        piece[i] = (uint8_t)(i % 251);
    }
    if (strcmp(name, "hash") == 0) {
        run_hash();
    } else if (strcmp(name, "stream") == 0) {
        run_stream(algorithm_named("ascon-aead128"));
    } else {
        run_message(algorithm_named(name));
    }
    board_write(&sum, sizeof sum);
    board_write(&sum_of_sums, sizeof sum_of_sums);
}

int main(int argc, char **argv) {
    endure(argc == 2 ? argv[1] : "");
    return 0;
}
