/* The promises of the public headers that answer files cannot show. Prints a line a test. */
#include "algorithms.h"
#include "checks.h"

#ifdef __AVR__
/* It takes a block at a time, and its simulator is slow. The room is for the streams. */
enum { LONG_LEN = 51, ROOM = 600, IS_HURRIED = true };
static const size_t lengths[] = {0, LONG_LEN};
#else
/* Long enough for the widest kernel, the fused loops and a tail. */
enum { LONG_LEN = __STDC_HOSTED__ ? 14009 : 1511 };
enum { ROOM = LONG_LEN + LONG_LEN / 127 + 64, IS_HURRIED = false };
static const size_t lengths[] = {0, 1, 19, 25, 64, 401, LONG_LEN};
#endif
enum { AD_LEN = 37 };
enum { LENGTH_COUNT = sizeof lengths / sizeof *lengths };

static const uint8_t nonce[MAX_NONCE_BYTES] = {1, 2, 3};
static uint8_t message[ROOM];
static const uint8_t *const ad = message + 5;
static uint8_t sealed[ROOM];
static uint8_t out[ROOM];
static const algorithm *aead;
static any_key key;
static size_t out_len;
static size_t offset_step = 1;

static size_t seal(size_t len) {
    CHECK(aead->encrypt(sealed, message, len, ad, AD_LEN, nonce, &key) == LWC_OK);
    return aead->ciphertext_len(len);
}

static void work_in_place_at_any_alignment_touches_only_its_own_bytes(void) {
    for (size_t i = 0; i < LENGTH_COUNT; i++) {
        const size_t len = lengths[i];
        const size_t sealed_len = seal(len);
        for (size_t offset = 0; offset < 17; offset += offset_step) {
            uint8_t *const text = out + offset;
            memset(out, UNTOUCHED, ROOM);
            memcpy(text, message, len);
            CHECK(aead->encrypt(text, text, len, ad, AD_LEN, nonce, &key) == LWC_OK);
            CHECK(memcmp(text, sealed, sealed_len) == 0);
            CHECK(aead->decrypt(text, text, sealed_len, ad, AD_LEN, nonce, &key) == LWC_OK);
            CHECK(memcmp(text, message, len) == 0);
            CHECK(is_filled_with(out, offset, UNTOUCHED));
            CHECK(is_filled_with(text + sealed_len, ROOM - offset - sealed_len, UNTOUCHED));
        }
    }
}

static void incremental_encryption_works_in_place(void) {
    const bool takes_late_ad = aead->family == ELEPHANT;
    const size_t sealed_len = seal(LONG_LEN);
    any_state state;
    memcpy(out, message, LONG_LEN);
    CHECK(aead->start(&state, nonce, &key) == LWC_OK);
    CHECK(aead->add_ad(&state, ad, takes_late_ad ? 5 : AD_LEN) == LWC_OK);
    /* COLM's output lags behind its input or runs ahead of it, so the two lie apart. */
    const uint8_t *const in = aead->family == COLM ? message : out;
    CHECK(aead->update(&state, out, &out_len, in, 7) == LWC_OK);
    uint8_t *const next = out + out_len;
    CHECK(aead->update(&state, next, &out_len, in + 7, LONG_LEN - 7) == LWC_OK);
    /* The others refuse late associated data, and go on as though it had not come. */
    CHECK(aead->add_ad(&state, ad + 5, AD_LEN - 5) == (takes_late_ad ? LWC_OK : LWC_ERR_STATE));
    CHECK(aead->finish(&state, next + out_len, &out_len) == LWC_OK);
    CHECK(memcmp(out, sealed, sealed_len) == 0);
}

/* Elephant has written nothing, and the others have zeroed what they wrote. */
static void check_holds_no_plaintext(size_t len) {
    CHECK(is_filled_with(out, len, aead->family == ELEPHANT ? UNTOUCHED : 0));
    CHECK(is_filled_with(out + len, 64, UNTOUCHED));
}

static void decrypt_leaves_no_plaintext_when_any_tag_bit_is_flipped(void) {
    for (size_t i = 0; i < LENGTH_COUNT; i++) {
        const size_t sealed_len = seal(lengths[i]);
        const size_t tag_len = aead->ciphertext_len(0);
        const size_t tag_at = aead->family == SUNDAE ? 0 : sealed_len - tag_len;
        for (size_t bit = 8 * tag_at; bit < 8 * (tag_at + tag_len);
             bit += lengths[i] < 100 && !IS_HURRIED ? 1 : 31) {
            const uint8_t flip = (uint8_t)(1 << bit % 8);
            sealed[bit / 8] ^= flip;
            CHECK(aead->decrypt(out, sealed, sealed_len, ad, AD_LEN, nonce, &key) == LWC_ERR_AUTH);
            sealed[bit / 8] ^= flip;
            check_holds_no_plaintext(lengths[i]);
        }
    }
}

static void empty_buffers_may_be_null(void) {
    const size_t tag_len = aead->ciphertext_len(0);
    CHECK(aead->encrypt(sealed, NULL, 0, NULL, 0, nonce, &key) == LWC_OK);
    CHECK(aead->decrypt(NULL, sealed, tag_len, NULL, 0, nonce, &key) == LWC_OK);
    CHECK(aead->decrypt(NULL, NULL, 0, NULL, 0, nonce, &key) == LWC_ERR_AUTH);
    lwc_wipe(NULL, 0);
}

static void empty_pieces_may_be_null(void) {
    any_state state;
    CHECK(aead->encrypt(sealed, NULL, 0, NULL, 0, nonce, &key) == LWC_OK);
    CHECK(aead->start(&state, nonce, &key) == LWC_OK);
    CHECK(aead->add_ad(&state, NULL, 0) == LWC_OK);
    CHECK(aead->update(&state, NULL, &out_len, NULL, 0) == LWC_OK);
    CHECK(aead->finish(&state, out, &out_len) == LWC_OK);
    CHECK(memcmp(out, sealed, aead->ciphertext_len(0)) == 0);
}

static void check_state_is_unusable(any_state *state) {
    CHECK(is_filled_with(state, aead->state_len, 0));
    CHECK(aead->add_ad(state, ad, AD_LEN) == LWC_ERR_STATE);
    CHECK(aead->update(state, out, &out_len, message, 50) == LWC_ERR_STATE);
    CHECK(aead->finish(state, out, &out_len) == LWC_ERR_STATE);
    CHECK(is_filled_with(out, ROOM, UNTOUCHED));
}

static void a_finished_state_is_wiped_and_refuses_more(void) {
    any_state state;
    CHECK(aead->start(&state, nonce, &key) == LWC_OK);
    CHECK(aead->update(&state, sealed, &out_len, message, 33) == LWC_OK);
    CHECK(aead->finish(&state, sealed + out_len, &out_len) == LWC_OK);
    check_state_is_unusable(&state);
}

static void a_wiped_key_is_refused(void) {
    const size_t sealed_len = seal(64);
    any_state state;
    lwc_wipe(&key, sizeof key);
    CHECK(aead->encrypt(out, message, 64, ad, AD_LEN, nonce, &key) == LWC_ERR_STATE);
    CHECK(aead->decrypt(out, sealed, sealed_len, ad, AD_LEN, nonce, &key) == LWC_ERR_STATE);
    if (aead->start) {
        CHECK(aead->start(&state, nonce, &key) == LWC_ERR_STATE);
        check_state_is_unusable(&state);
    }
}

static void a_nonce_reserved_for_streams_is_refused(void) {
    const uint8_t *const reserved = (const uint8_t *)"lwc-strm01234567";
    any_state state;
    if (!aead->stream) {
        CHECK(aead->encrypt(out, message, 64, NULL, 0, reserved, &key) == LWC_OK);
        CHECK(!aead->start || aead->start(&state, reserved, &key) == LWC_OK);
        return;
    }
    CHECK(aead->encrypt(out, message, 64, NULL, 0, reserved, &key) == LWC_ERR_RESERVED_NONCE);
    CHECK(aead->start(&state, reserved, &key) == LWC_ERR_RESERVED_NONCE);
    check_state_is_unusable(&state);
}

static void among_many_each_message_fails_alone_and_leaves_no_plaintext(void) {
    const size_t sealed_len = seal(64);
    const uint8_t *const reserved = (const uint8_t *)"lwc-strm01234567";
    /* A HiFive1 has no stack to spare for these. */
    static any_key wiped;
    static any_key foreign;
    wiped = key;
    lwc_wipe(&wiped, sizeof wiped);
    algorithms[aead == algorithms[0]]->key_init(&foreign, message);

    uint8_t text[64 + MAX_TAG_BYTES];
    memcpy(text, message, 64);
    lwc_message many[] = {
        {out, message, 64, ad, AD_LEN, reserved, aead->stream ? &key : &wiped, LWC_OK},
        {out, message, 64, ad, AD_LEN, nonce, &wiped, LWC_OK},
        {text, text, 64, ad, AD_LEN, nonce, &key, LWC_ERR_STATE},
        {out, message, 64, ad, AD_LEN, nonce, &foreign, LWC_OK},
    };
    CHECK(aead->encrypt_many(many, 4) == (aead->stream ? LWC_ERR_RESERVED_NONCE : LWC_ERR_STATE));
    CHECK(many[1].status == LWC_ERR_STATE && many[3].status == LWC_ERR_STATE);
    CHECK(many[2].status == LWC_OK && memcmp(text, sealed, sealed_len) == 0);

    many[2].in_len = sealed_len;
    CHECK(aead->decrypt_many(many, 4) == (aead->stream ? LWC_ERR_AUTH : LWC_ERR_STATE));
    CHECK(many[2].status == LWC_OK && memcmp(text, message, 64) == 0);
    check_holds_no_plaintext(aead->stream ? aead->message_len(64) : 0);
    CHECK(aead->encrypt_many(NULL, 0) == LWC_OK && aead->decrypt_many(NULL, 0) == LWC_OK);
}

static uint8_t stream_buffer[LWC_STREAM_BUFFER_BYTES(256)];
static size_t sink_calls_left;

static bool count_down(void *context, const uint8_t *bytes, size_t len) {
    (void)context;
    memcpy(sealed, bytes, len);
    return sink_calls_left-- > 0;
}

static lwc_status start_stream(lwc_stream *stream, size_t allowed_calls) {
    const lwc_stream_setup setup = {aead->stream,         &key,       NULL, 0, stream_buffer,
                                    sizeof stream_buffer, count_down, NULL};
    sink_calls_left = allowed_calls;
    return lwc_stream_encrypt_start(stream, &setup, message, 256);
}

static void check_stream_has_ended(lwc_stream *stream, lwc_status status) {
    CHECK(is_filled_with(&stream->keys, sizeof stream->keys, 0));
    CHECK(is_filled_with(stream_buffer, sizeof stream_buffer, 0));
    CHECK(lwc_stream_update(stream, message, 300) == status);
    CHECK(lwc_stream_finish(stream) == status);
}

static void a_stream_that_has_ended_is_wiped_and_stays_ended(void) {
    lwc_stream stream;
    lwc_stream_info info;
    CHECK(start_stream(&stream, 2) == LWC_OK);
    CHECK(lwc_stream_inspect(&info, sealed, 12) == LWC_OK && info.chunk_len == 256);
    CHECK(lwc_stream_update(&stream, NULL, 0) == LWC_OK);
    CHECK(lwc_stream_update(&stream, message, 100) == LWC_OK);
    CHECK(lwc_stream_finish(&stream) == LWC_OK);
    check_stream_has_ended(&stream, LWC_ERR_STATE);

    CHECK(start_stream(&stream, 2) == LWC_OK);
    CHECK(lwc_stream_update(&stream, message, 600) == LWC_ERR_SINK);
    check_stream_has_ended(&stream, LWC_ERR_SINK);

    algorithms[aead == algorithms[0]]->key_init(&key, message);
    CHECK(start_stream(&stream, 2) == LWC_ERR_STATE);
    check_stream_has_ended(&stream, LWC_ERR_STATE);
}

static void a_stream_stops_before_its_chunk_number_wraps(void) {
    lwc_stream stream;
    for (size_t len = 511; len <= 512; len++) {
        CHECK(start_stream(&stream, 9) == LWC_OK);
        stream.chunk_index = UINT32_MAX - 2;
        CHECK(lwc_stream_update(&stream, message, len) == LWC_OK);
        CHECK(lwc_stream_finish(&stream) == (len == 511 ? LWC_OK : LWC_ERR_TOO_LARGE));
    }
}

static void the_largest_chunk_is_read_exactly_or_refused(void) {
    lwc_stream stream;
    lwc_stream_info info;
    CHECK(start_stream(&stream, 1) == LWC_OK);
    for (uint8_t bits = 15; bits <= 16; bits++) {
        const unsigned long chunk_len = 1UL << bits;
        sealed[10] = bits;
        const lwc_status status = lwc_stream_inspect(&info, sealed, 12);
        CHECK(status == (chunk_len <= SIZE_MAX ? LWC_OK : LWC_ERR_TOO_LARGE));
        CHECK(status != LWC_OK || info.chunk_len == chunk_len);
        CHECK((status == LWC_OK) == (chunk_len <= LWC_STREAM_MAX_CHUNK_BYTES));
    }
}

static void length_helpers_do_not_wrap(void) {
    const size_t tag_len = aead->ciphertext_len(0);
    CHECK(aead->ciphertext_len(aead->message_len(SIZE_MAX)) == SIZE_MAX);
    CHECK(aead->ciphertext_len(aead->message_len(SIZE_MAX) + 1) == 0);
    CHECK(aead->ciphertext_len(SIZE_MAX) == 0);
    CHECK(aead->message_len(tag_len + 1) == 1);
    CHECK(aead->message_len(tag_len - 1) == 0);
}

static void only_a_listed_back_end_can_be_selected(void) {
    CHECK(lwc_backend_name(0) != NULL && lwc_backend_name(SIZE_MAX) == NULL);
    CHECK(lwc_backend_select("avx") == LWC_ERR_UNAVAILABLE);
    CHECK(lwc_backend_select("") == LWC_ERR_UNAVAILABLE);
    CHECK(lwc_backend_select(NULL) == LWC_ERR_UNAVAILABLE);
}

static const test tests[] = {
    TEST(work_in_place_at_any_alignment_touches_only_its_own_bytes),
    TEST(decrypt_leaves_no_plaintext_when_any_tag_bit_is_flipped),
    TEST(empty_buffers_may_be_null),
    TEST(a_wiped_key_is_refused),
    TEST(a_nonce_reserved_for_streams_is_refused),
    TEST(among_many_each_message_fails_alone_and_leaves_no_plaintext),
    TEST(length_helpers_do_not_wrap),
    TEST(only_a_listed_back_end_can_be_selected),
    TEST(incremental_encryption_works_in_place),
    TEST(empty_pieces_may_be_null),
    TEST(a_finished_state_is_wiped_and_refuses_more),
    TEST(a_stream_that_has_ended_is_wiped_and_stays_ended),
    TEST(a_stream_stops_before_its_chunk_number_wraps),
    TEST(the_largest_chunk_is_read_exactly_or_refused),
};

/* The last ones, which not every algorithm can take. */
enum { INCREMENTAL_TESTS = 3, STREAM_TESTS = 3 };

/* With any argument it only shows that the code runs: on the fastest back end, at two offsets. */
int main(int argc, char **argv) {
    (void)argv;
    int failures = 0;
    offset_step = argc > 1 || IS_HURRIED ? 9 : 1;
    for (size_t i = 0; i < ROOM; i++) {
        message[i] = (uint8_t)(i * i + i / 251);
    }
    for (size_t rank = 0; lwc_backend_select(lwc_backend_name(rank)) == LWC_OK; rank++) {
        for (size_t i = 0; i < AEAD_COUNT; i++) {
            aead = algorithms[i];
            const size_t count = sizeof tests / sizeof *tests - (aead->stream ? 0 : STREAM_TESTS) -
                                 (aead->start ? 0 : INCREMENTAL_TESTS);
            for (size_t t = 0; t < count; t++) {
                aead->key_init(&key, message + 100);
                memset(out, UNTOUCHED, ROOM);
                failures += !passes(&tests[t], aead->name, lwc_backend_name(rank));
            }
        }
        if (argc > 1) {
            break;
        }
    }
    return failures > 0;
}
