/* Runs cases through the C API on a forced back end, for conformance.test.ts to judge.
 *
 *     driver ALGORITHM BACKEND encrypt|decrypt each|many|forked < cases > results
 *
 * A field is a little-endian 32-bit length and that many bytes. A case is five fields:
 * key, nonce, associated data, input and a plan of pieces. A result is a status and a
 * field. The set of kernels that ran comes last.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "algorithms.h"
#include "elephant/mode.h"

enum { MAX_CASES = 2048 };

typedef struct {
    uint8_t *bytes;
    size_t len;
} field;

typedef struct {
    any_key key;
    field nonce, ad, in, plan, out;
} test_case;

static const lwc_backend *const backends[ALGORITHM_COUNT][4] = {
#if LWC_HAS_SIMD128
    {&lwc_delirium_scalar32, &lwc_delirium_scalar, &lwc_delirium_simd128,
     &lwc_delirium_simd128_4x4},
    {&lwc_dumbo_scalar32, &lwc_dumbo_scalar, &lwc_dumbo_simd128},
    {&lwc_jumbo_scalar32, &lwc_jumbo_scalar, &lwc_jumbo_simd128},
#else
    {&lwc_delirium_scalar32, &lwc_delirium_scalar},
    {&lwc_dumbo_scalar32, &lwc_dumbo_scalar},
    {&lwc_jumbo_scalar32, &lwc_jumbo_scalar},
#endif
};

static void require(bool condition, const char *what) {
    if (!condition) {
        (void)fprintf(stderr, "driver: expected %s\n", what);
        exit(EXIT_FAILURE);
    }
}

/* Exactly sized, so that AddressSanitizer sees the first byte too many. */
static field allocate(size_t len) {
    require(len < (size_t)1 << 30, "a field below 1 GiB");
    const field result = {len > 0 ? calloc(len, 1) : NULL, len};
    require(len == 0 || result.bytes, "memory");
    return result;
}

static size_t load_word(const uint8_t *bytes) {
    return bytes[0] | (size_t)bytes[1] << 8 | (size_t)bytes[2] << 16 | (size_t)bytes[3] << 24;
}

static void write_bytes(const uint8_t *bytes, size_t len) {
    require(len == 0 || fwrite(bytes, 1, len, stdout) == len, "to write");
}

static void write_word(size_t word) {
    const uint8_t bytes[4] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                              (uint8_t)(word >> 24)};
    write_bytes(bytes, sizeof bytes);
}

static field read_field(void) {
    uint8_t header[4];
    require(fread(header, 1, sizeof header, stdin) == sizeof header, "a length");
    const field result = allocate(load_word(header));
    require(result.len == 0 || fread(result.bytes, 1, result.len, stdin) == result.len, "a field");
    return result;
}

/* The plan is pairs of words: so many bytes of associated data, then so many of message. */
static lwc_status encrypt_in_pieces(const algorithm *aead, const test_case *c) {
    any_state state;
    lwc_status status = aead->start(&state, c->nonce.bytes, &c->key);
    size_t ad_at = 0;
    size_t at = 0;
    for (size_t i = 0; i + 8 <= c->plan.len && status == LWC_OK; i += 8) {
        const size_t ad_len = load_word(c->plan.bytes + i);
        const size_t len = load_word(c->plan.bytes + i + 4);
        status = aead->add_ad(&state, ad_len > 0 ? c->ad.bytes + ad_at : NULL, ad_len);
        if (status == LWC_OK) {
            status =
                aead->update(&state, c->out.bytes + at, len > 0 ? c->in.bytes + at : NULL, len);
        }
        ad_at += ad_len;
        at += len;
    }
    return status == LWC_OK ? aead->finish(&state, c->out.bytes + at) : status;
}

/* As a pool does it, with the pieces in reverse order. The plan is their length in blocks. */
static lwc_status encrypt_forked(const test_case *c) {
    const size_t n = c->key.elephant.instance->block_bytes;
    const size_t piece = load_word(c->plan.bytes);
    const size_t pieces = c->in.len / n / piece;
    const size_t tail_at = pieces * piece * n;
    lwc_elephant_state state;
    unsigned failed = lwc_elephant_encrypt_start(&state, c->nonce.bytes, &c->key.elephant);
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

static test_case read_case(const algorithm *aead, const lwc_backend *backend, bool decrypts) {
    const field raw_key = read_field();
    test_case c;
    c.nonce = read_field();
    c.ad = read_field();
    c.in = read_field();
    c.plan = read_field();
    c.out = allocate(decrypts ? aead->message_len(c.in.len) : aead->ciphertext_len(c.in.len));
    aead->key_init(&c.key, raw_key.bytes);
    c.key.elephant.backend = backend;
    free(raw_key.bytes);
    return c;
}

static void finish_case(const test_case *c, lwc_status status) {
    write_word(status);
    write_word(c->out.len);
    write_bytes(c->out.bytes, c->out.len);
    const field fields[] = {c->nonce, c->ad, c->in, c->plan, c->out};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        free(fields[i].bytes);
    }
}

static lwc_status run_alone(const algorithm *aead, const test_case *c, bool decrypts, bool forks) {
    if (c->plan.len >= 4) {
        return forks ? encrypt_forked(c) : encrypt_in_pieces(aead, c);
    }
    one_shot *const whole = decrypts ? aead->decrypt : aead->encrypt;
    return whole(c->out.bytes, c->in.bytes, c->in.len, c->ad.bytes, c->ad.len, c->nonce.bytes,
                 &c->key);
}

static test_case cases[MAX_CASES];
static lwc_message messages[MAX_CASES];

static void run_together(const algorithm *aead, size_t count, bool decrypts) {
    for (size_t i = 0; i < count; i++) {
        const test_case *const c = &cases[i];
        messages[i] = (lwc_message){c->out.bytes, c->in.bytes,    c->in.len, c->ad.bytes,
                                    c->ad.len,    c->nonce.bytes, &c->key,   LWC_ERR_STATE};
    }
    const lwc_status overall =
        (decrypts ? aead->decrypt_many : aead->encrypt_many)(messages, count);
    lwc_status first_failure = LWC_OK;
    for (size_t i = 0; i < count && first_failure == LWC_OK; i++) {
        first_failure = messages[i].status;
    }
    require(overall == first_failure, "the first failure as the result");
}

int main(int argc, char **argv) {
    require(argc == 5, "an algorithm, a back end, an operation and a form");
    const algorithm *aead = NULL;
    const lwc_backend *backend = NULL;
    for (size_t i = 0; i < ALGORITHM_COUNT; i++) {
        for (size_t j = 0; j < 4 && backends[i][j]; j++) {
            if (strcmp(algorithms[i]->name, argv[1]) == 0 &&
                strcmp(backends[i][j]->name, argv[2]) == 0) {
                aead = algorithms[i];
                backend = backends[i][j];
            }
        }
    }
    require(aead && backend, "a back end of this build");
    const bool decrypts = strcmp(argv[3], "decrypt") == 0;
    const bool is_together = strcmp(argv[4], "many") == 0;
    const bool forks = strcmp(argv[4], "forked") == 0;

    size_t count = 0;
    for (int next = getchar(); next != EOF; next = getchar()) {
        require(ungetc(next, stdin) != EOF, "to look ahead");
        require(count < MAX_CASES, "fewer cases");
        cases[count++] = read_case(aead, backend, decrypts);
    }
    lwc_kernels_run = 0;
    if (is_together) {
        run_together(aead, count, decrypts);
    }
    for (size_t i = 0; i < count; i++) {
        finish_case(&cases[i],
                    is_together ? messages[i].status : run_alone(aead, &cases[i], decrypts, forks));
    }
    write_word(lwc_kernels_run);
    return EXIT_SUCCESS;
}
