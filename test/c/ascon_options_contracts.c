/* What <lwc/ascon_options.h> promises, for each tag length with and without nonce masking. The
 * right bytes come from <lwc/ascon.h>, which the answer files hold.
 */
#include <lwc/lwc.h>

#include "checks.h"

enum { KEY_BYTES = 16, NONCE_BYTES = 16, FULL_TAG = 16, AD_LEN = 21, LEN = 45 };
enum { ROOM = LEN + FULL_TAG + 8 };

static const uint8_t *const reserved = (const uint8_t *)"lwc-strm01234567";

static uint8_t message[ROOM];
static const uint8_t *const ad = message + 3;
static const uint8_t *const nonce = message + 7;
static const uint8_t *const raw = message + 11;
static uint8_t expected[ROOM];
static uint8_t out[ROOM];
static size_t raw_len;
static size_t tag_len;
static lwc_ascon_options_key key;
static lwc_ascon_options_state state;

/* With the full tag. */
static void expect_for(size_t len, size_t key_len) {
    lwc_ascon_aead128_key plain;
    uint8_t masked[NONCE_BYTES];
    for (size_t i = 0; i < NONCE_BYTES; i++) {
        masked[i] = key_len > KEY_BYTES ? nonce[i] ^ raw[KEY_BYTES + i] : nonce[i];
    }
    lwc_ascon_aead128_key_init(&plain, raw);
    CHECK(lwc_ascon_aead128_encrypt(expected, message, len, ad, AD_LEN, masked, &plain) == LWC_OK);
}

static bool holds_only(const uint8_t *bytes, const uint8_t *wanted, size_t len) {
    return memcmp(bytes, wanted, len) == 0 && is_filled_with(bytes + len, ROOM - len, UNTOUCHED);
}

static lwc_status encrypt_under(const uint8_t *given_nonce) {
    return lwc_ascon_options_encrypt(out, message, LEN, ad, AD_LEN, given_nonce, &key);
}

static lwc_status decrypt_expected(size_t len) {
    memset(out, UNTOUCHED, ROOM);
    return lwc_ascon_options_decrypt(out, expected, len, ad, AD_LEN, nonce, &key);
}

static void the_tag_is_the_start_of_the_full_one_under_the_masked_nonce(void) {
    for (size_t len = 0; len <= LEN; len += 15) {
        expect_for(len, raw_len);
        CHECK(decrypt_expected(len + tag_len) == LWC_OK && holds_only(out, message, len));
        CHECK(lwc_ascon_options_encrypt(out, out, len, ad, AD_LEN, nonce, &key) == LWC_OK);
        CHECK(holds_only(out, expected, len + tag_len));
        CHECK(lwc_ascon_options_decrypt(out, out, len + tag_len, ad, AD_LEN, nonce, &key) ==
              LWC_OK);
        CHECK(memcmp(out, message, len) == 0);
    }
}

static void a_change_to_any_byte_of_the_tag_leaves_no_plaintext(void) {
    expect_for(LEN, raw_len);
    for (size_t at = LEN; at < LEN + tag_len; at++) {
        const uint8_t bit = (uint8_t)(1U << (at + tag_len) % 8);
        expected[at] ^= bit;
        CHECK(decrypt_expected(LEN + tag_len) == LWC_ERR_AUTH);
        CHECK(is_filled_with(out, LEN, 0) && is_filled_with(out + LEN, ROOM - LEN, UNTOUCHED));
        expected[at] ^= bit;
    }
}

static void a_genuine_tag_of_any_other_length_is_refused(void) {
    for (size_t len = 0; len <= LEN; len += LEN) {
        expect_for(len, raw_len);
        for (size_t other = 0; other <= FULL_TAG; other++) {
            CHECK(decrypt_expected(len + other) == (other == tag_len ? LWC_OK : LWC_ERR_AUTH));
        }
    }
}

static void check_state_is_unusable(void) {
    memset(out, UNTOUCHED, ROOM);
    CHECK(is_filled_with(&state, sizeof state, 0));
    CHECK(lwc_ascon_options_encrypt_ad(&state, ad, AD_LEN) == LWC_ERR_STATE);
    CHECK(lwc_ascon_options_encrypt_update(&state, out, message, LEN) == LWC_ERR_STATE);
    CHECK(lwc_ascon_options_encrypt_finish(&state, out) == LWC_ERR_STATE);
    CHECK(is_filled_with(out, ROOM, UNTOUCHED));
}

static void pieces_give_the_same_bytes_and_leave_the_state_wiped(void) {
    expect_for(LEN, raw_len);
    memset(&state, UNTOUCHED, sizeof state);
    CHECK(lwc_ascon_options_encrypt_start(&state, nonce, &key) == LWC_OK);
    lwc_wipe(&key, sizeof key);
    CHECK(lwc_ascon_options_encrypt_ad(&state, ad, 5) == LWC_OK);
    CHECK(lwc_ascon_options_encrypt_ad(&state, ad + 5, AD_LEN - 5) == LWC_OK);
    CHECK(lwc_ascon_options_encrypt_update(&state, out, message, 7) == LWC_OK);
    CHECK(lwc_ascon_options_encrypt_update(&state, out + 7, message + 7, LEN - 7) == LWC_OK);
    CHECK(lwc_ascon_options_encrypt_finish(&state, out + LEN) == LWC_OK);
    CHECK(holds_only(out, expected, LEN + tag_len));
    check_state_is_unusable();
}

/* The first five fill the widest kernel, though their keys differ in masking. */
static void among_many_each_message_has_its_own_options_and_fails_alone(void) {
    enum { COUNT = 9, FORGED = 2, OTHER_LENGTH = 5, WIPED = 6, FOREIGN = 7 };
    static lwc_ascon_options_key keys[COUNT];
    static lwc_ascon_aead128_key foreign;
    static uint8_t texts[COUNT][ROOM];
    static lwc_message many[COUNT];
    size_t tag_lens[COUNT];
    memset(texts, UNTOUCHED, sizeof texts);
    for (size_t i = 0; i < COUNT; i++) {
        tag_lens[i] = i == OTHER_LENGTH ? 4 + tag_len % 13 : tag_len;
        CHECK(lwc_ascon_options_key_init(&keys[i], raw, i % 2 ? 32 : raw_len, tag_lens[i]) ==
              LWC_OK);
        many[i] = (lwc_message){texts[i], message, LEN - i, ad, AD_LEN, nonce, &keys[i], LWC_OK};
    }
    lwc_wipe(&keys[WIPED], sizeof *keys);
    lwc_ascon_aead128_key_init(&foreign, raw);
    many[FOREIGN].key = &foreign;

    CHECK(lwc_ascon_options_encrypt_many(many, COUNT) == LWC_ERR_STATE);
    for (size_t i = 0; i < COUNT; i++) {
        const bool has_key = i != WIPED && i != FOREIGN;
        expect_for(LEN - i, i % 2 ? 32 : raw_len);
        many[i].in = texts[i];
        many[i].in_len += tag_lens[i];
        CHECK(many[i].status == (has_key ? LWC_OK : LWC_ERR_STATE));
        CHECK(holds_only(texts[i], expected, has_key ? many[i].in_len : 0));
    }

    texts[FORGED][many[FORGED].in_len - 1] ^= 1;
    CHECK(lwc_ascon_options_decrypt_many(many, COUNT) == LWC_ERR_AUTH);
    CHECK(many[FORGED].status == LWC_ERR_AUTH && is_filled_with(texts[FORGED], LEN - FORGED, 0));
    for (size_t i = 0; i < COUNT; i++) {
        CHECK(i == FORGED || i == WIPED || i == FOREIGN ||
              (many[i].status == LWC_OK && memcmp(texts[i], message, LEN - i) == 0));
    }
    CHECK(lwc_ascon_aead128_encrypt_many(many, 1) == LWC_ERR_STATE);
    CHECK(lwc_ascon_options_decrypt_many(NULL, 0) == LWC_OK);
}

static void a_nonce_is_reserved_as_it_is_given_and_not_as_it_is_masked(void) {
    CHECK(encrypt_under(reserved) == LWC_ERR_RESERVED_NONCE);
    CHECK(is_filled_with(out, ROOM, UNTOUCHED));
    memset(&state, UNTOUCHED, sizeof state);
    CHECK(lwc_ascon_options_encrypt_start(&state, reserved, &key) == LWC_ERR_RESERVED_NONCE);
    check_state_is_unusable();

    /* A refusal here would give away half of the mask. */
    uint8_t disguised[NONCE_BYTES];
    for (size_t i = 0; i < NONCE_BYTES; i++) {
        disguised[i] = reserved[i] ^ raw[KEY_BYTES + i];
    }
    CHECK(encrypt_under(disguised) == LWC_OK);
    CHECK(lwc_ascon_options_encrypt_start(&state, disguised, &key) == LWC_OK);
}

static void a_wrong_length_leaves_a_wiped_key_which_is_refused(void) {
    const size_t lengths[][2] = {{raw_len, 0},       {raw_len, 3},        {raw_len, 17},
                                 {raw_len, 256 + 8}, {raw_len, SIZE_MAX}, {0, tag_len},
                                 {15, tag_len},      {24, tag_len},       {33, tag_len}};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        CHECK(lwc_ascon_options_key_init(&key, raw, raw_len, tag_len) == LWC_OK);
        CHECK(lwc_ascon_options_key_init(&key, NULL, lengths[i][0], lengths[i][1]) ==
              LWC_ERR_ARGUMENT);
        CHECK(is_filled_with(&key, sizeof key, 0));
    }
    CHECK(encrypt_under(nonce) == LWC_ERR_STATE && is_filled_with(out, ROOM, UNTOUCHED));
    CHECK(decrypt_expected(LEN) == LWC_ERR_STATE && is_filled_with(out, ROOM, UNTOUCHED));
    CHECK(lwc_ascon_options_ciphertext_len(LEN, &key) == 0);
    CHECK(lwc_ascon_options_message_len(LEN, &key) == 0);
    memset(&state, UNTOUCHED, sizeof state);
    CHECK(lwc_ascon_options_encrypt_start(&state, nonce, &key) == LWC_ERR_STATE);
    check_state_is_unusable();
}

static void empty_buffers_may_be_null(void) {
    CHECK(lwc_ascon_options_encrypt(out, NULL, 0, NULL, 0, nonce, &key) == LWC_OK);
    CHECK(lwc_ascon_options_decrypt(NULL, out, tag_len, NULL, 0, nonce, &key) == LWC_OK);
    CHECK(lwc_ascon_options_decrypt(NULL, NULL, 0, NULL, 0, nonce, &key) == LWC_ERR_AUTH);
}

static void length_helpers_do_not_wrap(void) {
    CHECK(lwc_ascon_options_ciphertext_len(SIZE_MAX - tag_len, &key) == SIZE_MAX);
    CHECK(lwc_ascon_options_ciphertext_len(SIZE_MAX, &key) == 0);
    CHECK(lwc_ascon_options_message_len(tag_len + 1, &key) == 1);
    CHECK(lwc_ascon_options_message_len(tag_len - 1, &key) == 0);
}

static const test tests[] = {
    TEST(the_tag_is_the_start_of_the_full_one_under_the_masked_nonce),
    TEST(a_change_to_any_byte_of_the_tag_leaves_no_plaintext),
    TEST(a_genuine_tag_of_any_other_length_is_refused),
    TEST(pieces_give_the_same_bytes_and_leave_the_state_wiped),
    TEST(among_many_each_message_has_its_own_options_and_fails_alone),
    TEST(a_nonce_is_reserved_as_it_is_given_and_not_as_it_is_masked),
    TEST(a_wrong_length_leaves_a_wiped_key_which_is_refused),
    TEST(empty_buffers_may_be_null),
    TEST(length_helpers_do_not_wrap),
};

static const test *current;

static void run_with_every_choice(void) {
    for (raw_len = KEY_BYTES; raw_len <= LWC_ASCON_OPTIONS_MASKING_KEY_BYTES;
         raw_len += KEY_BYTES) {
        for (tag_len = 4; tag_len <= FULL_TAG; tag_len++) {
            memset(out, UNTOUCHED, ROOM);
            memset(&key, UNTOUCHED, sizeof key);
            CHECK(lwc_ascon_options_key_init(&key, raw, raw_len, tag_len) == LWC_OK);
            current->run();
        }
    }
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    int failures = 0;
    for (size_t i = 0; i < ROOM; i++) {
        message[i] = (uint8_t)(i * i + 7);
    }
    for (size_t rank = 0; lwc_backend_select(lwc_backend_name(rank)) == LWC_OK; rank++) {
        for (current = tests; current < tests + sizeof tests / sizeof *tests; current++) {
            const test each = {current->name, run_with_every_choice};
            failures += !passes(&each, "Ascon's options", lwc_backend_name(rank));
        }
    }
    return failures > 0;
}
