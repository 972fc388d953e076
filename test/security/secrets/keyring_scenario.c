/* The scenarios of <lwc/ascon_hash.h> and <lwc/keyring.h>. */
#include "scenario.h"

/* No length here is whole blocks, so both the loops over blocks and those over bytes run. */
enum { IN_LEN = 100, OUT_LEN = 50, CUSTOMIZATION_LEN = 19 };
enum { COMMITMENT_AT = 32, SHORT_LEN = 27 };

static uint8_t out[LONG_LEN];
static lwc_ascon_hash_state state;

CALL(hash256, (lwc_ascon_hash256(out, secret.message, IN_LEN), LWC_OK))
CALL(xof128, (lwc_ascon_xof128(out, OUT_LEN, secret.message, IN_LEN), LWC_OK))
CALL(cxof128,
     lwc_ascon_cxof128(out, OUT_LEN, secret.message, IN_LEN, secret.key, CUSTOMIZATION_LEN))
CALL(cxof128_start, lwc_ascon_cxof128_start(&state, secret.key, CUSTOMIZATION_LEN))
CALL(hash_update, lwc_ascon_hash_update(&state, secret.message, IN_LEN))
CALL(hash_squeeze, lwc_ascon_hash_squeeze(&state, out, OUT_LEN))

void run_ascon_hashes(void) {
    STEP(hash256, LWC_OK);
    STEP(xof128, LWC_OK);
    STEP(cxof128, LWC_OK);
    STEP(cxof128_start, LWC_OK);
    /* The second call of each begins inside a block. */
    STEP(hash_update, LWC_OK);
    STEP(hash_update, LWC_OK);
    STEP(hash_squeeze, LWC_OK);
    STEP(hash_squeeze, LWC_OK);
}

CALL(derive_shortest,
     lwc_derive_key(out, LWC_SECRET_MIN_BYTES, secret.key, LWC_SECRET_MIN_BYTES, NULL, 0))
CALL(derive_longest, lwc_derive_key(out, LWC_SECRET_MAX_BYTES, secret.message, LWC_SECRET_MAX_BYTES,
                                    secret.key, sizeof secret.key))

void run_derivation(void) {
    STEP(derive_shortest, LWC_OK);
    STEP(derive_longest, LWC_OK);
}

static const lwc_keyring_key key = {7, secret.key, sizeof secret.key};
static lwc_keyring ring = {NULL, &key, 1, 7};
static uint8_t envelope[LWC_ENVELOPE_BYTES(LONG_LEN)];
static size_t len;
static size_t out_len;

CALL(keyring_seal, lwc_keyring_seal(envelope, secret.message, len, AD, counting, &ring))
CALL(keyring_open,
     lwc_keyring_open(out, &out_len, envelope, lwc_keyring_envelope_len(&ring, len), AD, &ring))
CALL(keyring_write_stream_header, lwc_keyring_write_stream_header(envelope, out, counting, &ring))
CALL(keyring_read_stream_header,
     lwc_keyring_read_stream_header(out, envelope, LWC_ENVELOPE_HEADER_BYTES, &ring))

static void seal_and_open(size_t message_len) {
    len = message_len;
    STEP(keyring_seal, LWC_OK);
    STEP(keyring_open, LWC_OK);
}

void run_envelopes(const lwc_envelope_algorithm *algorithm_of_body) {
    ring.algorithm = algorithm_of_body;
    seal_and_open(LONG_LEN);
    seal_and_open(SHORT_LEN);
    forge(envelope + lwc_keyring_envelope_len(&ring, len) - sizeof secret.forgery);
    STEP(keyring_open, LWC_ERR_AUTH);
    forge(envelope + COMMITMENT_AT);
    STEP(keyring_open, LWC_ERR_WRONG_KEY);

    STEP(keyring_write_stream_header, LWC_OK);
    STEP(keyring_read_stream_header, LWC_OK);
    forge(envelope + COMMITMENT_AT);
    STEP(keyring_read_stream_header, LWC_ERR_WRONG_KEY);
}
