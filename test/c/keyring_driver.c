/* Runs calls of <lwc/keyring.h> on a forced back end, for support/native-keyring.ts to judge.
 *
 *     keyring BACKEND < calls > results
 *
 * A call is the five words of its `settings`, an id and a field for each key, and then four fields:
 * the algorithm's name with its zero, salts, associated data and input. DERIVE takes the first
 * key's secret, and the input as its context. A result is a status, the length that was given out,
 * and as a field all the room that the call had, which began as zeros.
 */
#include "algorithms.h"
#include "fields.h"

enum { DERIVE, SEAL, OPEN, WRITE_STREAM, READ_STREAM };
enum { MAX_KEYS = 4, HEADER_BYTES = LWC_ENVELOPE_HEADER_BYTES };

typedef struct {
    struct {
        size_t kind, room, chunk_len;
        uint32_t primary;
        size_t key_count;
    } settings;
    field secrets[MAX_KEYS];
    lwc_keyring_key keys[MAX_KEYS];
    field name, salts, ad, in, out;
    size_t out_len;
} call;

static bool append(void *context, const uint8_t *bytes, size_t len) {
    call *const c = context;
    require(len <= c->out.len - c->out_len, "There is too much output.");
    memcpy(c->out.bytes + c->out_len, bytes, len);
    c->out_len += len;
    return true;
}

static lwc_status run_stream(call *c, const algorithm *aead, const lwc_keyring *ring) {
    const bool writes = c->settings.kind == WRITE_STREAM;
    uint8_t header[HEADER_BYTES];
    uint8_t raw[LWC_ENVELOPE_KEY_BYTES];
    lwc_status status = writes ? lwc_keyring_write_stream_header(header, raw, c->salts.bytes, ring)
                               : lwc_keyring_read_stream_header(raw, c->in.bytes, c->in.len, ring);
    if (status != LWC_OK) {
        return status;
    }
    any_key key;
    aead->key_init(&key, raw);
    const field buffer = allocate(LWC_STREAM_BUFFER_BYTES(c->settings.chunk_len));
    const lwc_stream_setup setup = {aead->stream, &key,       c->ad.bytes, c->ad.len,
                                    buffer.bytes, buffer.len, append,      c};
    lwc_stream stream;
    if (writes) {
        append(c, header, sizeof header);
        status = lwc_stream_encrypt_start(&stream, &setup, c->salts.bytes + LWC_ENVELOPE_SALT_BYTES,
                                          c->settings.chunk_len);
    } else {
        status = lwc_stream_decrypt_start(&stream, &setup);
    }
    const size_t at = writes ? 0 : HEADER_BYTES;
    if (status == LWC_OK && at < c->in.len) {
        status = lwc_stream_update(&stream, c->in.bytes + at, c->in.len - at);
    }
    const lwc_status last = lwc_stream_finish(&stream);
    board_free(buffer.bytes);
    return status == LWC_OK ? last : status;
}

static lwc_status run(call *c) {
    if (c->settings.kind == DERIVE) {
        c->out_len = c->out.len;
        return lwc_derive_key(c->out.bytes, c->out.len, c->secrets[0].bytes, c->secrets[0].len,
                              c->in.bytes, c->in.len);
    }
    const algorithm *const aead = algorithm_named((const char *)c->name.bytes);
    const lwc_keyring ring = {aead->envelope, c->keys, c->settings.key_count, c->settings.primary};
    switch (c->settings.kind) {
    case SEAL:
        c->out_len = lwc_keyring_envelope_len(&ring, c->in.len);
        return lwc_keyring_seal(c->out.bytes, c->in.bytes, c->in.len, c->ad.bytes, c->ad.len,
                                c->salts.bytes, &ring);
    case OPEN:
        c->out_len = SIZE_MAX;
        return lwc_keyring_open(c->out.bytes, &c->out_len, c->in.bytes, c->in.len, c->ad.bytes,
                                c->ad.len, &ring);
    default: return run_stream(c, aead, &ring);
    }
}

/* False at the end of the input. */
static bool read_call(call *c) {
    uint8_t words[20];
    if (board_read(words, sizeof words) != sizeof words) {
        return false;
    }
    *c = (call){.settings = {load_size(words), load_size(words + 4), load_size(words + 8),
                             load_word(words + 12), load_size(words + 16)}};
    require(c->settings.key_count <= MAX_KEYS, "There are too many keys.");
    for (size_t i = 0; i < c->settings.key_count; i++) {
        const uint32_t id = read_word();
        c->secrets[i] = read_field();
        c->keys[i] = (lwc_keyring_key){id, c->secrets[i].bytes, c->secrets[i].len};
    }
    c->name = read_field();
    c->salts = read_field();
    c->ad = read_field();
    c->in = read_field();
    c->out = allocate(c->settings.room);
    return true;
}

static void finish_call(const call *c, lwc_status status) {
    write_word(status);
    write_word(c->out_len);
    write_word(c->out.len);
    board_write(c->out.bytes, c->out.len);
    const field fields[] = {c->name, c->salts, c->ad, c->in, c->out};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        board_free(fields[i].bytes);
    }
    for (size_t i = 0; i < c->settings.key_count; i++) {
        board_free(c->secrets[i].bytes);
    }
}

int main(int argc, char **argv) {
    require(argc == 2 && lwc_backend_select(argv[1]) == LWC_OK, "The back end is not available.");
    static call c;
    while (read_call(&c)) {
        finish_call(&c, run(&c));
    }
    return 0;
}
