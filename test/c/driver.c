/* Runs cases through the C API on a forced back end, for conformance.test.ts to judge.
 *
 *     driver ALGORITHM BACKEND OPERATION < cases > results
 *
 * A field is a little-endian 32-bit length and that many bytes. A case is five fields:
 * key, nonce, associated data, input and a plan of pieces. A result is a status and a
 * field. The set of kernels that ran comes last.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "algorithms.h"
#include "backend.h"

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

static void run_case(const algorithm *aead, const lwc_backend *backend, const char *operation) {
    const bool decrypts = strcmp(operation, "decrypt") == 0;
    const field raw_key = read_field();
    test_case c;
    c.nonce = read_field();
    c.ad = read_field();
    c.in = read_field();
    c.plan = read_field();
    c.out = allocate(decrypts ? aead->message_len(c.in.len) : aead->ciphertext_len(c.in.len));

    const unsigned kernels_before_key = lwc_kernels_run;
    aead->key_init(&c.key, raw_key.bytes);
    c.key.elephant.backend = backend;
    lwc_kernels_run = kernels_before_key;

    one_shot *const whole = decrypts ? aead->decrypt : aead->encrypt;
    write_word(c.plan.len > 0 ? encrypt_in_pieces(aead, &c)
                              : whole(c.out.bytes, c.in.bytes, c.in.len, c.ad.bytes, c.ad.len,
                                      c.nonce.bytes, &c.key));
    write_word(c.out.len);
    write_bytes(c.out.bytes, c.out.len);

    const field fields[] = {raw_key, c.nonce, c.ad, c.in, c.plan, c.out};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        free(fields[i].bytes);
    }
}

int main(int argc, char **argv) {
    require(argc == 4, "an algorithm, a back end and an operation");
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
    for (int next = getchar(); next != EOF; next = getchar()) {
        require(ungetc(next, stdin) != EOF, "to look ahead");
        run_case(aead, backend, argv[3]);
    }
    write_word(lwc_kernels_run);
    return EXIT_SUCCESS;
}
