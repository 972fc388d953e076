/* The promises of <lwc/colm.h>, <lwc/lightmac.h> and <lwc/ciphers.h> that are theirs alone. */
#include "algorithms.h"
#include "checks.h"

enum { RUN = LWC_COLM127_RUN_BYTES, SEALED_RUN = RUN + LWC_COLM127_TAG_BYTES };
enum { LEN = 3 * RUN + 100, SEALED_LEN = LEN + 4 * LWC_COLM127_TAG_BYTES };

static uint8_t message[LEN];
static uint8_t sealed[SEALED_LEN];
static uint8_t out[SEALED_LEN];
static size_t out_len;
static lwc_colm127_key key;
static lwc_colm127_reader reader;

static void start_reading(void) {
    lwc_colm127_key_init(&key, counting);
    CHECK(lwc_colm127_encrypt(sealed, message, LEN, NULL, 0, counting, &key) == LWC_OK);
    CHECK(lwc_colm127_decrypt_start(&reader, counting, &key) == LWC_OK);
    memset(out, UNTOUCHED, sizeof out);
}

static void check_released(size_t len) {
    CHECK(memcmp(out, message, len) == 0);
    CHECK(is_filled_with(out + len, sizeof out - len, UNTOUCHED));
}

static void check_reader_has_ended(lwc_status status) {
    CHECK(is_filled_with(&reader, offsetof(lwc_colm127_reader, has_failed), 0));
    CHECK(lwc_colm127_decrypt_ad(&reader, message, 1) == status);
    CHECK(lwc_colm127_decrypt_update(&reader, out, &out_len, sealed, SEALED_LEN) == status);
    CHECK(out_len == 0);
    CHECK(lwc_colm127_decrypt_finish(&reader, out, &out_len) == status);
}

static void the_reader_releases_each_run_when_the_byte_after_its_tag_arrives(void) {
    start_reading();
    size_t released = 0;
    for (size_t at = 0; at < SEALED_LEN; at++) {
        CHECK(lwc_colm127_decrypt_update(&reader, out + released, &out_len, sealed + at, 1) ==
              LWC_OK);
        released += out_len;
        CHECK(released == at / SEALED_RUN * RUN && out[released] == UNTOUCHED);
    }
    CHECK(lwc_colm127_decrypt_ad(&reader, message, 1) == LWC_ERR_STATE);
    CHECK(lwc_colm127_decrypt_finish(&reader, out + released, &out_len) == LWC_OK);
    CHECK(released + out_len == LEN);
    check_reader_has_ended(LWC_ERR_STATE);
    check_released(LEN);
}

static void the_reader_stops_at_the_first_bad_tag(void) {
    for (size_t at = 0; at < SEALED_LEN; at += at % SEALED_RUN == 0 ? SEALED_RUN - 1 : 1) {
        start_reading();
        sealed[at] ^= 1;
        const size_t good = at / SEALED_RUN * RUN;
        CHECK(lwc_colm127_decrypt_update(&reader, out, &out_len, sealed, SEALED_LEN) ==
              (good < 3 * RUN ? LWC_ERR_AUTH : LWC_OK));
        CHECK(out_len == good);
        CHECK(lwc_colm127_decrypt_finish(&reader, out + good, &out_len) == LWC_ERR_AUTH);
        check_reader_has_ended(LWC_ERR_AUTH);
        check_released(good);
    }
}

static void a_message_cut_near_a_run_is_refused_at_its_end(void) {
    for (size_t len = 2 * SEALED_RUN - 1; len < 2 * SEALED_RUN + 19; len++) {
        start_reading();
        CHECK(lwc_colm127_decrypt_update(&reader, out, &out_len, sealed, len) == LWC_OK);
        const size_t released = out_len;
        CHECK(lwc_colm127_decrypt_finish(&reader, out + released, &out_len) == LWC_ERR_AUTH);
        check_released(released);
        CHECK(lwc_colm127_decrypt(out, sealed, len, NULL, 0, counting, &key) == LWC_ERR_AUTH);
    }
}

static void a_late_forgery_takes_the_earlier_runs_with_it(void) {
    start_reading();
    sealed[2 * SEALED_RUN] ^= 1;
    CHECK(lwc_colm127_decrypt(out, sealed, SEALED_LEN, NULL, 0, counting, &key) == LWC_ERR_AUTH);
    CHECK(is_filled_with(out, LEN, 0));
}

static void the_reader_refuses_a_wiped_key_and_one_without_runs(void) {
    lwc_colm0_key other;
    lwc_colm0_key_init(&other, counting);
    key.block = other.block;
    CHECK(lwc_colm127_decrypt_start(&reader, counting, &key) == LWC_ERR_STATE);
    lwc_wipe(&key, sizeof key);
    CHECK(lwc_colm127_decrypt_start(&reader, counting, &key) == LWC_ERR_STATE);
    check_reader_has_ended(LWC_ERR_STATE);
}

static void a_mac_in_pieces_verifies_and_then_refuses_more(void) {
    lwc_lightmac_gift_key mac_key;
    lwc_lightmac_gift_state state;
    uint8_t tag[LWC_LIGHTMAC_GIFT_TAG_BYTES];
    lwc_lightmac_gift_key_init(&mac_key, counting);
    CHECK(lwc_lightmac_gift_sign(tag, message, 100, &mac_key) == LWC_OK);
    for (size_t len = 99; len <= 100; len++) {
        CHECK(lwc_lightmac_gift_start(&state, &mac_key) == LWC_OK);
        CHECK(lwc_lightmac_gift_update(&state, NULL, 0) == LWC_OK);
        CHECK(lwc_lightmac_gift_update(&state, message, len) == LWC_OK);
        CHECK(lwc_lightmac_gift_finish_verify(&state, tag) == (len == 100 ? LWC_OK : LWC_ERR_AUTH));
        CHECK(is_filled_with(&state, sizeof state, 0));
        CHECK(lwc_lightmac_gift_update(&state, message, 1) == LWC_ERR_STATE);
        CHECK(lwc_lightmac_gift_finish_verify(&state, tag) == LWC_ERR_STATE);
    }
}

static void macs_and_ciphers_work_at_any_alignment_and_refuse_a_wiped_key(void) {
    for (size_t i = AEAD_COUNT; i < MASKED_AT; i++) {
        const algorithm *const each = algorithms[i];
        any_key own;
        each->key_init(&own, counting);
        for (size_t offset = 0; offset < 17; offset++) {
            const size_t len = offset * LWC_BLOCK_BYTES;
            memset(out, UNTOUCHED, sizeof out);
            memcpy(out + offset, message, len);
            CHECK(each->encrypt(sealed, message, len, NULL, 0, NULL, &own) == LWC_OK);
            CHECK(each->encrypt(out + offset, out + offset, len, NULL, 0, NULL, &own) == LWC_OK);
            CHECK(memcmp(out + offset, sealed, each->ciphertext_len(len)) == 0);
            CHECK(is_filled_with(out + offset + each->ciphertext_len(len), 200, UNTOUCHED));
        }
        lwc_wipe(&own, sizeof own);
        CHECK(each->encrypt(out, message, 16, NULL, 0, NULL, &own) == LWC_ERR_STATE);
    }
}

static const test tests[] = {
    TEST(the_reader_releases_each_run_when_the_byte_after_its_tag_arrives),
    TEST(the_reader_stops_at_the_first_bad_tag),
    TEST(a_message_cut_near_a_run_is_refused_at_its_end),
    TEST(a_late_forgery_takes_the_earlier_runs_with_it),
    TEST(the_reader_refuses_a_wiped_key_and_one_without_runs),
    TEST(a_mac_in_pieces_verifies_and_then_refuses_more),
    TEST(macs_and_ciphers_work_at_any_alignment_and_refuse_a_wiped_key),
};

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    int failures = 0;
    for (size_t i = 0; i < LEN; i++) {
        message[i] = (uint8_t)(i % 199);
    }
    for (size_t rank = 0; lwc_backend_select(lwc_backend_name(rank)) == LWC_OK; rank++) {
        for (size_t t = 0; t < sizeof tests / sizeof *tests; t++) {
            failures += !passes(&tests[t], "the block ciphers", lwc_backend_name(rank));
        }
    }
    return failures > 0;
}
