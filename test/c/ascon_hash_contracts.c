/* What <lwc/ascon_hash.h> promises beyond the right bytes, on the library as users link it. */
#include <lwc/lwc.h>

#include "checks.h"

enum { LEN = 43, ROOM = 300, HASH_BYTES = LWC_ASCON_HASH256_BYTES };
enum { MAX_CUSTOMIZATION = LWC_ASCON_CXOF128_MAX_CUSTOMIZATION_BYTES };

static uint8_t message[ROOM];
static uint8_t expected[ROOM];
static uint8_t out[ROOM];
static lwc_ascon_hash_state state;

static void output_may_overlap_input_at_any_alignment(void) {
    for (size_t offset = 0; offset < 9; offset++) {
        uint8_t *const text = out + offset;
        lwc_ascon_hash256(expected, message, LEN);
        memcpy(text, message, LEN);
        lwc_ascon_hash256(text + 1, text, LEN);
        CHECK(memcmp(text + 1, expected, HASH_BYTES) == 0);

        lwc_ascon_xof128(expected, LEN, message, LEN);
        memcpy(text, message, LEN);
        lwc_ascon_xof128(text, LEN, text, LEN);
        CHECK(memcmp(text, expected, LEN) == 0);

        CHECK(lwc_ascon_cxof128(expected, LEN, message, LEN, message + 1, 9) == LWC_OK);
        memcpy(text, message, LEN);
        CHECK(lwc_ascon_cxof128(text, LEN, text, LEN, text + 1, 9) == LWC_OK);
        CHECK(memcmp(text, expected, LEN) == 0);
        CHECK(is_filled_with(text + LEN, ROOM - offset - LEN, UNTOUCHED));
    }
}

static void a_shorter_output_is_the_start_of_a_longer_one_and_no_more(void) {
    lwc_ascon_xof128(expected, LEN, message, LEN);
    for (size_t len = 0; len < LEN; len++) {
        lwc_ascon_xof128(out, len, message, LEN);
        CHECK(memcmp(out, expected, len) == 0 && is_filled_with(out + len, 8, UNTOUCHED));
    }
}

static void empty_buffers_may_be_null(void) {
    lwc_ascon_xof128(NULL, 0, NULL, 0);
    CHECK(lwc_ascon_cxof128(NULL, 0, NULL, 0, NULL, 0) == LWC_OK);
    CHECK(lwc_ascon_cxof128(expected, LEN, message, 0, message, 0) == LWC_OK);
    CHECK(lwc_ascon_cxof128_start(&state, NULL, 0) == LWC_OK);
    CHECK(lwc_ascon_hash_update(&state, NULL, 0) == LWC_OK);
    CHECK(lwc_ascon_hash_squeeze(&state, NULL, 0) == LWC_OK);
    CHECK(lwc_ascon_hash_squeeze(&state, out, LEN) == LWC_OK && memcmp(out, expected, LEN) == 0);
}

static void check_state_is_dead(void) {
    CHECK(is_filled_with(&state, sizeof state, 0));
    CHECK(lwc_ascon_hash_update(&state, message, LEN) == LWC_ERR_STATE);
    CHECK(lwc_ascon_hash_squeeze(&state, out, 1) == LWC_ERR_STATE);
    CHECK(is_filled_with(out, ROOM, UNTOUCHED));
}

static void too_long_a_customization_writes_nothing_and_wipes_the_state(void) {
    static const size_t lengths[] = {MAX_CUSTOMIZATION + 1, SIZE_MAX / 8 + 1, SIZE_MAX};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        CHECK(lwc_ascon_cxof128(out, LEN, message, LEN, message, lengths[i]) == LWC_ERR_ARGUMENT);
        CHECK(lwc_ascon_cxof128_start(&state, message, MAX_CUSTOMIZATION) == LWC_OK);
        CHECK(lwc_ascon_cxof128_start(&state, message, lengths[i]) == LWC_ERR_ARGUMENT);
        check_state_is_dead();
    }
}

static void a_wiped_state_refuses_every_call(void) {
    lwc_ascon_hash256_start(&state);
    lwc_wipe(&state, sizeof state);
    check_state_is_dead();
}

static void hash256_gives_32_bytes_and_a_refusal_changes_nothing(void) {
    lwc_ascon_hash256(expected, message, LEN);
    lwc_ascon_hash256_start(&state);
    CHECK(lwc_ascon_hash_squeeze(&state, out, HASH_BYTES + 1) == LWC_ERR_ARGUMENT);
    CHECK(lwc_ascon_hash_update(&state, message, LEN) == LWC_OK);
    CHECK(lwc_ascon_hash_squeeze(&state, out, 5) == LWC_OK);
    CHECK(lwc_ascon_hash_update(&state, message, LEN) == LWC_ERR_STATE);
    CHECK(lwc_ascon_hash_squeeze(&state, out + 5, HASH_BYTES - 4) == LWC_ERR_ARGUMENT);
    CHECK(lwc_ascon_hash_squeeze(&state, out + 5, SIZE_MAX - 4) == LWC_ERR_ARGUMENT);
    CHECK(is_filled_with(out + 5, ROOM - 5, UNTOUCHED));
    CHECK(lwc_ascon_hash_squeeze(&state, out + 5, HASH_BYTES - 5) == LWC_OK);
    CHECK(lwc_ascon_hash_squeeze(&state, out + HASH_BYTES, 1) == LWC_ERR_ARGUMENT);
    CHECK(memcmp(out, expected, HASH_BYTES) == 0 && out[HASH_BYTES] == UNTOUCHED);
}

static void a_copy_of_a_state_goes_its_own_way(void) {
    lwc_ascon_xof128_start(&state);
    CHECK(lwc_ascon_hash_update(&state, message, 11) == LWC_OK);
    lwc_ascon_hash_state copy = state;
    CHECK(lwc_ascon_hash_update(&copy, message + 11, LEN - 11) == LWC_OK);
    lwc_ascon_xof128(expected, LEN, message, 11);
    CHECK(lwc_ascon_hash_squeeze(&state, out, LEN) == LWC_OK && memcmp(out, expected, LEN) == 0);
    lwc_ascon_xof128(expected, LEN, message, LEN);
    CHECK(lwc_ascon_hash_squeeze(&copy, out, LEN) == LWC_OK && memcmp(out, expected, LEN) == 0);
}

static const test tests[] = {
    TEST(output_may_overlap_input_at_any_alignment),
    TEST(a_shorter_output_is_the_start_of_a_longer_one_and_no_more),
    TEST(empty_buffers_may_be_null),
    TEST(too_long_a_customization_writes_nothing_and_wipes_the_state),
    TEST(a_wiped_state_refuses_every_call),
    TEST(hash256_gives_32_bytes_and_a_refusal_changes_nothing),
    TEST(a_copy_of_a_state_goes_its_own_way),
};

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    int failures = 0;
    for (size_t i = 0; i < ROOM; i++) {
        message[i] = (uint8_t)(i * i + 7);
    }
    for (size_t rank = 0; lwc_backend_select(lwc_backend_name(rank)) == LWC_OK; rank++) {
        for (size_t t = 0; t < sizeof tests / sizeof *tests; t++) {
            memset(out, UNTOUCHED, ROOM);
            failures += !passes(&tests[t], "Ascon's hashes", lwc_backend_name(rank));
        }
    }
    return failures > 0;
}
