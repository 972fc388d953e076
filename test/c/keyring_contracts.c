/* What <lwc/keyring.h> promises beyond the right bytes, on the library as users link it.
 * support/native-keyring.ts has the damaged envelopes.
 */
#include "algorithms.h"
#include "checks.h"

enum { HEADER_BYTES = LWC_ENVELOPE_HEADER_BYTES, KEY_BYTES = LWC_ENVELOPE_KEY_BYTES };
enum { LEN = 53, AD_LEN = 9, ROOM = 160 };
#define ID UINT32_C(0x01020304)

static const algorithm *aead;
static lwc_keyring_key key;
static lwc_keyring ring;
static uint8_t message[ROOM];
static uint8_t sealed[ROOM];
static uint8_t out[ROOM];
static size_t sealed_len;
static size_t out_len;

static const size_t bad_lengths[] = {0, LWC_SECRET_MIN_BYTES - 1, LWC_SECRET_MAX_BYTES + 1,
                                     256 + LWC_SECRET_MIN_BYTES, SIZE_MAX};

static lwc_status seal(uint8_t *to, const uint8_t *from) {
    return lwc_keyring_seal(to, from, LEN, counting, AD_LEN, counting, &ring);
}

static lwc_status open_sealed(uint8_t *to, const uint8_t *from) {
    out_len = SIZE_MAX;
    return lwc_keyring_open(to, &out_len, from, sealed_len, counting, AD_LEN, &ring);
}

static void a_derived_key_may_replace_its_secret_or_its_context(void) {
    uint8_t expected[24];
    CHECK(lwc_derive_key(expected, sizeof expected, message, 32, message + 32, 30) == LWC_OK);
    for (size_t at = 0; at < 40; at += 13) {
        memcpy(out, message, ROOM);
        CHECK(lwc_derive_key(out + at, sizeof expected, out, 32, out + 32, 30) == LWC_OK);
        CHECK(memcmp(out + at, expected, sizeof expected) == 0);
        CHECK(out[at + sizeof expected] == message[at + sizeof expected]);
    }
}

static void derivation_refuses_other_lengths_and_writes_nothing(void) {
    for (size_t i = 0; i < sizeof bad_lengths / sizeof *bad_lengths; i++) {
        CHECK(lwc_derive_key(out, bad_lengths[i], message, 32, NULL, 0) == LWC_ERR_ARGUMENT);
        CHECK(lwc_derive_key(out, 32, message, bad_lengths[i], NULL, 0) == LWC_ERR_ARGUMENT);
    }
    CHECK(is_filled_with(out, ROOM, UNTOUCHED));
}

static void the_lengths_are_exact_and_do_not_wrap(void) {
    const size_t overhead = HEADER_BYTES + aead->ciphertext_len(0);
    CHECK(sealed_len == overhead + LEN && sealed_len <= LWC_ENVELOPE_BYTES(LEN));
    CHECK(lwc_keyring_envelope_len(&ring, SIZE_MAX - overhead) == SIZE_MAX);
    CHECK(lwc_keyring_envelope_len(&ring, SIZE_MAX - overhead + 2) == 0);
}

static void work_in_place_at_any_alignment_touches_only_its_own_bytes(void) {
    for (size_t offset = 0; offset < 5; offset++) {
        uint8_t *const envelope = out + offset;
        uint8_t *const body = envelope + HEADER_BYTES;
        memset(out, UNTOUCHED, ROOM);
        memcpy(body, message, LEN);
        CHECK(seal(envelope, body) == LWC_OK && memcmp(envelope, sealed, sealed_len) == 0);
        CHECK(open_sealed(body, envelope) == LWC_OK && out_len == LEN);
        CHECK(memcmp(body, message, LEN) == 0 && memcmp(envelope, sealed, HEADER_BYTES) == 0);
        CHECK(is_filled_with(out, offset, UNTOUCHED));
        CHECK(is_filled_with(envelope + sealed_len, ROOM - offset - sealed_len, UNTOUCHED));
    }
}

static void a_forgery_opened_in_place_leaves_no_plaintext(void) {
    uint8_t *const body = out + HEADER_BYTES;
    memcpy(out, sealed, sealed_len);
    out[sealed_len - 1] ^= 1;
    CHECK(open_sealed(body, out) == LWC_ERR_AUTH && out_len == 0);
    CHECK(is_filled_with(body, LEN, 0) || memcmp(body, sealed + HEADER_BYTES, LEN) == 0);
}

static void empty_buffers_may_be_null(void) {
    lwc_envelope_info info;
    const size_t len = lwc_keyring_envelope_len(&ring, 0);
    CHECK(lwc_keyring_seal(out, NULL, 0, NULL, 0, counting, &ring) == LWC_OK);
    CHECK(lwc_keyring_open(NULL, &out_len, out, len, NULL, 0, &ring) == LWC_OK && out_len == 0);
    out[len - 1] ^= 1;
    CHECK(lwc_keyring_open(NULL, &out_len, out, len, NULL, 0, &ring) == LWC_ERR_AUTH);
    CHECK(lwc_keyring_open(NULL, &out_len, NULL, 0, NULL, 0, &ring) == LWC_ERR_AUTH);
    CHECK(lwc_keyring_read_stream_header(out, NULL, 0, &ring) == LWC_ERR_TRUNCATED);
    CHECK(lwc_envelope_inspect(&info, NULL, 0) == LWC_ERR_TRUNCATED);
}

static void check_writing_is_refused(lwc_status status) {
    CHECK(seal(out, message) == status);
    CHECK(lwc_keyring_write_stream_header(out, out + HEADER_BYTES, counting, &ring) == status);
    CHECK(is_filled_with(out, ROOM, UNTOUCHED));
}

static void a_ring_without_the_key_writes_nothing(void) {
    ring.primary = ID + 1;
    check_writing_is_refused(LWC_ERR_UNKNOWN_KEY);
    /* Nothing could open an envelope with an id of 0. */
    ring.primary = key.id = 0;
    check_writing_is_refused(LWC_ERR_UNKNOWN_KEY);
    ring = (lwc_keyring){aead->envelope, NULL, 0, ID};
    check_writing_is_refused(LWC_ERR_UNKNOWN_KEY);
    CHECK(open_sealed(out, sealed) == LWC_ERR_UNKNOWN_KEY && out_len == 0);
    CHECK(is_filled_with(out, ROOM, UNTOUCHED));
}

static void a_secret_of_another_length_writes_nothing(void) {
    uint8_t header[HEADER_BYTES];
    uint8_t stream_key[KEY_BYTES];
    CHECK(lwc_keyring_write_stream_header(header, stream_key, counting, &ring) == LWC_OK);
    for (size_t i = 0; i < sizeof bad_lengths / sizeof *bad_lengths; i++) {
        key.secret_len = bad_lengths[i];
        CHECK(open_sealed(out, sealed) == LWC_ERR_ARGUMENT && out_len == 0);
        CHECK(lwc_keyring_read_stream_header(out, header, sizeof header, &ring) ==
              LWC_ERR_ARGUMENT);
        check_writing_is_refused(LWC_ERR_ARGUMENT);
    }
}

static void only_a_genuine_stream_header_gives_its_key(void) {
    uint8_t header[HEADER_BYTES];
    uint8_t stream_key[KEY_BYTES];
    CHECK(lwc_keyring_write_stream_header(header, stream_key, counting, &ring) == LWC_OK);
    header[HEADER_BYTES - 1] ^= 1;
    CHECK(lwc_keyring_read_stream_header(out, header, sizeof header, &ring) == LWC_ERR_WRONG_KEY);
    CHECK(is_filled_with(out, ROOM, UNTOUCHED));
    header[HEADER_BYTES - 1] ^= 1;
    CHECK(lwc_keyring_read_stream_header(out, header, sizeof header, &ring) == LWC_OK);
    CHECK(memcmp(out, stream_key, KEY_BYTES) == 0 && out[KEY_BYTES] == UNTOUCHED);
}

static void inspection_tells_what_opens_an_envelope(void) {
    lwc_envelope_info info;
    CHECK(lwc_envelope_inspect(&info, sealed, 7) == LWC_ERR_TRUNCATED);
    CHECK(lwc_envelope_inspect(&info, sealed, 8) == LWC_OK);
    CHECK(info.algorithm == sealed[2] && !info.is_stream && info.key_id == ID && info.cost == 0);

    uint8_t locked[8] = {0xE1, 1, LWC_STREAM_XOODYAK, 3};
    for (uint8_t cost = 0; cost < 32; cost++) {
        locked[4] = cost;
        const bool is_known = cost >= 10 && cost <= 20;
        CHECK(lwc_envelope_inspect(&info, locked, 8) == (is_known ? LWC_OK : LWC_ERR_FORMAT));
        CHECK(!is_known || (info.algorithm == LWC_STREAM_XOODYAK && info.is_stream &&
                            info.key_id == 0 && info.cost == cost));
    }
    locked[4] = 17;
    static const uint8_t unknown[8] = {0xE0, 2, 6, 4, 21, 1, 1, 1};
    for (size_t at = 0; at < 8; at++) {
        memcpy(out, locked, 8);
        out[at] = unknown[at];
        CHECK(lwc_envelope_inspect(&info, out, at + 1) == LWC_ERR_FORMAT);
    }
}

static const test tests[] = {
    TEST(a_derived_key_may_replace_its_secret_or_its_context),
    TEST(derivation_refuses_other_lengths_and_writes_nothing),
    TEST(the_lengths_are_exact_and_do_not_wrap),
    TEST(work_in_place_at_any_alignment_touches_only_its_own_bytes),
    TEST(a_forgery_opened_in_place_leaves_no_plaintext),
    TEST(empty_buffers_may_be_null),
    TEST(a_ring_without_the_key_writes_nothing),
    TEST(a_secret_of_another_length_writes_nothing),
    TEST(only_a_genuine_stream_header_gives_its_key),
    TEST(inspection_tells_what_opens_an_envelope),
};

static bool passes_afresh(const test *t, const char *backend) {
    key = (lwc_keyring_key){ID, counting, sizeof counting};
    ring = (lwc_keyring){aead->envelope, &key, 1, ID};
    sealed_len = lwc_keyring_envelope_len(&ring, LEN);
    memset(out, UNTOUCHED, ROOM);
    return seal(sealed, message) == LWC_OK && passes(t, aead->name, backend);
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    int failures = 0;
    for (size_t i = 0; i < ROOM; i++) {
        message[i] = (uint8_t)(i * i + 7);
    }
    for (size_t rank = 0; lwc_backend_select(lwc_backend_name(rank)) == LWC_OK; rank++) {
        for (size_t i = 0; i < ALGORITHM_COUNT; i++) {
            aead = algorithms[i];
            for (size_t t = 0; aead->envelope && t < sizeof tests / sizeof *tests; t++) {
                failures += !passes_afresh(&tests[t], lwc_backend_name(rank));
            }
        }
    }
    return failures > 0;
}
