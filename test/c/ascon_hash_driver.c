/* Runs cases through <lwc/ascon_hash.h> on a forced back end, for support/ascon-hash.ts to judge.
 *
 *     ascon-hash hash256|xof128|cxof128 BACKEND < cases > outputs
 *
 * A case is a word for the length to output, a word that is 1 if it goes in pieces, and four
 * fields: customization string, message, and the lengths of the pieces of input and of output. The
 * set of kernels that ran comes last.
 */
#include <lwc/lwc.h>

#include "backend.h"
#include "fields.h"

typedef struct {
    field customization, message, updates, reads, out;
} test_case;

static lwc_status run_whole(const char *name, const test_case *c) {
    if (strcmp(name, "cxof128") == 0) {
        return lwc_ascon_cxof128(c->out.bytes, c->out.len, c->message.bytes, c->message.len,
                                 c->customization.bytes, c->customization.len);
    }
    if (strcmp(name, "xof128") == 0) {
        lwc_ascon_xof128(c->out.bytes, c->out.len, c->message.bytes, c->message.len);
    } else {
        lwc_ascon_hash256(c->out.bytes, c->message.bytes, c->message.len);
    }
    return LWC_OK;
}

static lwc_status start(const char *name, lwc_ascon_hash_state *state, field customization) {
    if (strcmp(name, "cxof128") == 0) {
        return lwc_ascon_cxof128_start(state, customization.bytes, customization.len);
    }
    (strcmp(name, "xof128") == 0 ? lwc_ascon_xof128_start : lwc_ascon_hash256_start)(state);
    return LWC_OK;
}

static lwc_status run_in_pieces(const char *name, const test_case *c) {
    lwc_ascon_hash_state state;
    lwc_status status = start(name, &state, c->customization);
    for (size_t i = 0, at = 0; i < c->updates.len && status == LWC_OK; i += 4) {
        const size_t len = load_size(c->updates.bytes + i);
        status = lwc_ascon_hash_update(&state, len > 0 ? c->message.bytes + at : NULL, len);
        at += len;
    }
    for (size_t i = 0, at = 0; i < c->reads.len && status == LWC_OK; i += 4) {
        const size_t len = load_size(c->reads.bytes + i);
        status = lwc_ascon_hash_squeeze(&state, len > 0 ? c->out.bytes + at : NULL, len);
        at += len;
    }
    return status;
}

int main(int argc, char **argv) {
    require(argc == 3 && lwc_backend_select(argv[2]) == LWC_OK, "The back end is not available.");
    uint8_t words[8];
    while (board_read(words, sizeof words) == sizeof words) {
        test_case c;
        c.customization = read_field();
        c.message = read_field();
        c.updates = read_field();
        c.reads = read_field();
        c.out = allocate(load_size(words));
        require((load_size(words + 4) ? run_in_pieces : run_whole)(argv[1], &c) == LWC_OK,
                "A call failed.");
        board_write(c.out.bytes, c.out.len);
        const field fields[] = {c.customization, c.message, c.updates, c.reads, c.out};
        for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
            board_free(fields[i].bytes);
        }
    }
    write_word(lwc_kernels_run);
    return 0;
}
