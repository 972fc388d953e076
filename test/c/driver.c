/* Runs cases through the C API on a forced back end, for conformance.test.ts to judge.
 *
 *     driver ALGORITHM BACKEND encrypt|decrypt each|many|forked|flawed < cases > results
 *     driver                                   lists the back ends that can run
 *
 * A case is five fields: key, nonce, associated data, input and a plan of pieces. A result is a
 * status and a field. The set of kernels that ran comes last.
 */
#include "algorithms.h"
#include "elephant/mode.h"
#include "fields.h"

enum { MAX_CASES = SIZE_MAX > UINT16_MAX ? 2048 : 16 };

typedef struct {
    any_key key;
    field nonce, ad, in, plan, out;
} test_case;

/* The plan is pairs of words: so many bytes of associated data, then so many of message. */
static lwc_status encrypt_in_pieces(const algorithm *aead, const test_case *c) {
    any_state state;
    lwc_status status = aead->start(&state, c->nonce.bytes, &c->key);
    size_t ad_at = 0;
    size_t at = 0;
    size_t written = 0;
    size_t out_len = 0;
    for (size_t i = 0; i + 8 <= c->plan.len && status == LWC_OK; i += 8) {
        const size_t ad_len = load_size(c->plan.bytes + i);
        const size_t len = load_size(c->plan.bytes + i + 4);
        /* All but Elephant take their associated data first. */
        const bool is_ad_over = ad_at + ad_len == c->ad.len;
        if (aead->family == ELEPHANT || ad_len > 0) {
            status = aead->add_ad(&state, ad_len > 0 ? c->ad.bytes + ad_at : NULL, ad_len);
        }
        if (status == LWC_OK && (aead->family == ELEPHANT || is_ad_over)) {
            status = aead->update(&state, c->out.bytes + written, &out_len,
                                  len > 0 ? c->in.bytes + at : NULL, len);
            require(out_len <= LWC_COLM127_ENCRYPT_UPDATE_BYTES(len), "An update wrote too much.");
            written += out_len;
        }
        ad_at += ad_len;
        at += len;
    }
    status = status == LWC_OK ? aead->finish(&state, c->out.bytes + written, &out_len) : status;
    require(written + out_len == c->out.len, "The pieces' lengths do not add up.");
    return status;
}

/* COLM127's reader. The plan is the length of every piece. */
static lwc_status decrypt_in_pieces(const test_case *c) {
    const size_t piece = load_size(c->plan.bytes);
    lwc_colm127_reader reader;
    size_t written = 0;
    size_t out_len = 0;
    unsigned failed = lwc_colm127_decrypt_start(&reader, c->nonce.bytes, &c->key.colm127);
    failed |= lwc_colm127_decrypt_ad(&reader, c->ad.bytes, c->ad.len);
    for (size_t at = 0; at < c->in.len; at += piece, written += out_len) {
        failed |= lwc_colm127_decrypt_update(
            &reader, written > 0 ? c->out.bytes + written : c->out.bytes, &out_len,
            c->in.bytes + at, c->in.len - at < piece ? c->in.len - at : piece);
    }
    failed |= lwc_colm127_decrypt_finish(
        &reader, written > 0 ? c->out.bytes + written : c->out.bytes, &out_len);
    require(failed || written + out_len == c->out.len, "The pieces' lengths do not add up.");
    return (lwc_status)failed;
}

/* As a pool does it, with the pieces in reverse order. The plan is their length in blocks. */
static lwc_status encrypt_forked(const test_case *c) {
    const size_t n = c->key.elephant.instance->block_bytes;
    const size_t piece = load_size(c->plan.bytes);
    const size_t pieces = c->in.len / n / piece;
    const size_t tail_at = pieces * piece * n;
    lwc_elephant_state state;
    unsigned failed =
        LWC_WIPING(lwc_elephant_encrypt_start, &state, c->nonce.bytes, &c->key.elephant);
    failed |= lwc_elephant_add_ad(&state, c->ad.bytes, c->ad.len);
    for (size_t i = pieces; i-- > 0;) {
        const size_t at = i * piece * n;
        lwc_elephant_state part = state;
        failed |= lwc_elephant_fork(&part, i * piece);
        failed |=
            lwc_elephant_encrypt_update(&part, c->out.bytes + at, c->in.bytes + at, piece * n);
        lwc_elephant_merge(&state, &part);
    }
    failed |= lwc_elephant_seek(&state, pieces * piece);
    if (tail_at < c->in.len) {
        failed |= lwc_elephant_encrypt_update(&state, c->out.bytes + tail_at, c->in.bytes + tail_at,
                                              c->in.len - tail_at);
    }
    failed |= lwc_elephant_encrypt_finish(&state, c->out.bytes + c->in.len);
    return failed ? LWC_ERR_STATE : LWC_OK;
}

/* False at the end of the input. */
static bool read_case(test_case *c, const algorithm *aead, bool decrypts) {
    uint8_t raw_key[4 + MAX_KEY_BYTES];
    if (board_read(raw_key, 4 + (aead->family == MAC ? 32 : 16)) == 0) {
        return false;
    }
    /* The kernel that expands the key does not count. */
    const unsigned kernels_run = lwc_kernels_run;
    aead->key_init(&c->key, raw_key + 4);
    lwc_kernels_run = kernels_run;
    c->nonce = read_field();
    c->ad = read_field();
    c->in = read_field();
    c->plan = read_field();
    /* The reader may release runs of a ciphertext whose length turns out to be impossible. */
    const size_t len = aead->message_len(c->in.len);
    c->out = allocate(!decrypts ? aead->ciphertext_len(c->in.len)
                      : c->plan.len > 0 && len == 0 && c->in.len > MAX_TAG_BYTES ? c->in.len
                                                                                 : len);
    return true;
}

static void finish_case(const test_case *c, lwc_status status) {
    write_word(status);
    write_word(c->out.len);
    board_write(c->out.bytes, c->out.len);
    const field fields[] = {c->nonce, c->ad, c->in, c->plan, c->out};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        board_free(fields[i].bytes);
    }
}

static lwc_status run_alone(const algorithm *aead, const test_case *c, bool decrypts, bool forks) {
    if (c->plan.len >= 4) {
        return decrypts ? decrypt_in_pieces(c)
               : forks  ? encrypt_forked(c)
                        : encrypt_in_pieces(aead, c);
    }
    one_shot *const whole = decrypts ? aead->decrypt : aead->encrypt;
    return whole(c->out.bytes, c->in.bytes, c->in.len, c->ad.bytes, c->ad.len, c->nonce.bytes,
                 &c->key);
}

/* The code behind v1's published answers kept only 16 bytes of the expanded key. */
static void shorten_key(lwc_elephant_key *key) {
    memset(key->masks + 16, 0, sizeof key->masks - 16);
    key->instance->extend_masks(key->masks, 2);
}

static void run_each(const algorithm *aead, bool decrypts, const char *form) {
    static test_case c;
    while (read_case(&c, aead, decrypts)) {
        if (strcmp(form, "flawed") == 0) {
            shorten_key(&c.key.elephant);
        }
        finish_case(&c, run_alone(aead, &c, decrypts, strcmp(form, "forked") == 0));
    }
}

static void run_together(const algorithm *aead, bool decrypts) {
    test_case *const cases = board_allocate(MAX_CASES * sizeof *cases);
    lwc_message *const messages = board_allocate(MAX_CASES * sizeof *messages);
    size_t count = 0;
    for (; read_case(&cases[count], aead, decrypts); count++) {
        const test_case *const c = &cases[count];
        messages[count] = (lwc_message){c->out.bytes, c->in.bytes,    c->in.len, c->ad.bytes,
                                        c->ad.len,    c->nonce.bytes, &c->key,   LWC_ERR_STATE};
        require(count + 1 < MAX_CASES, "There are too many cases.");
    }
    const lwc_status overall =
        (decrypts ? aead->decrypt_many : aead->encrypt_many)(messages, count);
    lwc_status first_failure = LWC_OK;
    for (size_t i = 0; i < count; i++) {
        first_failure = first_failure == LWC_OK ? messages[i].status : first_failure;
        finish_case(&cases[i], messages[i].status);
    }
    require(overall == first_failure, "The result is not the first failure.");
    board_free(messages);
    board_free(cases);
}

int main(int argc, char **argv) {
    if (argc != 5) {
        for (size_t rank = 0; lwc_backend_name(rank); rank++) {
            board_print(lwc_backend_name(rank));
            board_print("\n");
        }
        return 0;
    }
    const algorithm *const aead = algorithm_named(argv[1]);
    require(lwc_backend_select(argv[2]) == LWC_OK, "The back end is not available.");
    const bool decrypts = strcmp(argv[3], "decrypt") == 0;
    if (strcmp(argv[4], "many") == 0) {
        run_together(aead, decrypts);
    } else {
        run_each(aead, decrypts, argv[4]);
    }
    write_word(lwc_kernels_run);
    return 0;
}
