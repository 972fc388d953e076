/* Runs scripts through <lwc/cyclist.h> on a forced back end, for support/cyclist.ts to judge.
 *
 *     cyclist BACKEND < calls > outputs
 *
 * A call is a word for its kind, a word for the length to output, and a field of input. That of
 * START is the key, and fields for the id and the counter follow it.
 */
#include <lwc/lwc.h>

#include "fields.h"

enum { START, ABSORB, ENCRYPT, DECRYPT, SQUEEZE, SQUEEZE_KEY, RATCHET, HASH, UPDATE, READ };

static lwc_cyclist cyclist;
static lwc_xoodyak_hash_state hash;

static lwc_status start(field key) {
    const field id = read_field();
    const field counter = read_field();
    lwc_status status = LWC_OK;
    lwc_xoodyak_hash_start(&hash);
    if (key.len == 0) {
        lwc_cyclist_init_hash(&cyclist);
    } else {
        status = lwc_cyclist_init_keyed(&cyclist, key.bytes, key.len, id.bytes, id.len,
                                        counter.bytes, counter.len);
    }
    board_free(counter.bytes);
    board_free(id.bytes);
    return status;
}

static lwc_status call(size_t kind, field in, field out) {
    switch (kind) {
    case START: return start(in);
    case ABSORB: return lwc_cyclist_absorb(&cyclist, in.bytes, in.len);
    case ENCRYPT: return lwc_cyclist_encrypt(&cyclist, out.bytes, in.bytes, in.len);
    case DECRYPT: return lwc_cyclist_decrypt(&cyclist, out.bytes, in.bytes, in.len);
    case SQUEEZE: return lwc_cyclist_squeeze(&cyclist, out.bytes, out.len);
    case SQUEEZE_KEY: return lwc_cyclist_squeeze_key(&cyclist, out.bytes, out.len);
    case RATCHET: return lwc_cyclist_ratchet(&cyclist);
    case HASH: lwc_xoodyak_hash(out.bytes, out.len, in.bytes, in.len); return LWC_OK;
    case UPDATE: return lwc_xoodyak_hash_update(&hash, in.bytes, in.len);
    default: return lwc_xoodyak_hash_squeeze(&hash, out.bytes, out.len);
    }
}

/* None of this may change what the objects go on to output. */
static void try_wrong_calls(size_t last_kind) {
    uint8_t byte = 0;
    lwc_cyclist other = cyclist;
    require(lwc_cyclist_init_keyed(&other, NULL, 0, NULL, 0, NULL, 0) == LWC_ERR_ARGUMENT &&
                lwc_cyclist_init_keyed(&other, &byte, 1, &byte, 43, NULL, 0) == LWC_ERR_ARGUMENT &&
                lwc_cyclist_absorb(&other, &byte, 1) == LWC_ERR_STATE,
            "A bad key was taken.");
    require(cyclist.is_keyed || (lwc_cyclist_encrypt(&cyclist, &byte, &byte, 1) == LWC_ERR_STATE &&
                                 lwc_cyclist_ratchet(&cyclist) == LWC_ERR_STATE),
            "Hash mode took a keyed call.");
    require(last_kind != READ || lwc_xoodyak_hash_update(&hash, &byte, 1) == LWC_ERR_STATE,
            "A hash took input after output.");
}

int main(int argc, char **argv) {
    require(argc == 2 && lwc_backend_select(argv[1]) == LWC_OK, "The back end is not available.");
    uint8_t words[8];
    while (board_read(words, sizeof words) == sizeof words) {
        const field in = read_field();
        const field out = allocate(load_size(words + 4));
        require(call(load_size(words), in, out) == LWC_OK, "A call failed.");
        try_wrong_calls(load_size(words));
        board_write(out.bytes, out.len);
        board_free(out.bytes);
        board_free(in.bytes);
    }
    return 0;
}
