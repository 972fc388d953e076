/* The promises of <lwc/masked.h> that answers cannot show. */
#include "algorithms.h"
#include "checks.h"

/* Two blocks and a part beyond the keystream that Xoodyak's decryption keeps. */
enum { LEN = 293, ROOM = LEN + 32 };

static uint8_t message[ROOM];
static uint8_t sealed[ROOM];
static uint8_t out[ROOM];
static any_key key;
static any_key before;
static size_t seeds_drawn;
static bool has_seeds;

static bool fill(void *context, uint8_t seed[LWC_MASKED_SEED_BYTES]) {
    CHECK(context == &seeds_drawn);
    seeds_drawn++;
    return counting_seeds.fill(NULL, seed) && has_seeds;
}

static const lwc_random_source source = {fill, &seeds_drawn};

typedef lwc_status keyed_call(uint8_t *to, const uint8_t *in, size_t len, const uint8_t *nonce);

typedef struct {
    const char *name;
    lwc_status (*key_init)(void);
    keyed_call *encrypt;
    keyed_call *decrypt;
} masked;

#define ADAPT(id)                                                                                  \
    static lwc_status id##_key_init(void) {                                                        \
        return lwc_masked_##id##_key_init(&key.masked_##id, message, message + 16, &source);       \
    }                                                                                              \
    static lwc_status id##_encrypt(uint8_t *to, const uint8_t *in, size_t len,                     \
                                   const uint8_t *nonce) {                                         \
        return lwc_masked_##id##_encrypt(to, in, len, NULL, 0, nonce, &key.masked_##id, &source);  \
    }                                                                                              \
    static lwc_status id##_decrypt(uint8_t *to, const uint8_t *in, size_t len,                     \
                                   const uint8_t *nonce) {                                         \
        return lwc_masked_##id##_decrypt(to, in, len, NULL, 0, nonce, &key.masked_##id, &source);  \
    }                                                                                              \
    static const masked id = {#id, id##_key_init, id##_encrypt, id##_decrypt}

ADAPT(delirium);
ADAPT(dumbo);
ADAPT(jumbo);
ADAPT(xoodyak);

static const masked *aead;
static size_t sealed_len;

/* With the plain build, under the sum of the shares. */
static void seal_plainly(size_t len) {
    const algorithm *const plain = algorithm_named(aead->name);
    uint8_t raw[16];
    for (size_t i = 0; i < sizeof raw; i++) {
        raw[i] = message[i] ^ message[16 + i];
    }
    plain->key_init(&before, raw);
    CHECK(plain->encrypt(sealed, message, len, NULL, 0, counting, &before) == LWC_OK);
    sealed_len = plain->ciphertext_len(len);
}

static bool is_key_as_before(void) {
    return memcmp((const uint8_t *)&key, (const uint8_t *)&before, sizeof key) == 0;
}

static void each_call_draws_one_seed_and_changes_the_shares(void) {
    seal_plainly(LEN);
    CHECK(seeds_drawn == 1);
    for (size_t calls = 2; calls < 6; calls++) {
        memcpy(&before, &key, sizeof key);
        CHECK((calls % 2 ? aead->encrypt(out, message, LEN, counting)
                         : aead->decrypt(out, sealed, sealed_len, counting)) == LWC_OK);
        CHECK(memcmp(out, calls % 2 ? sealed : message, calls % 2 ? sealed_len : LEN) == 0);
        CHECK(seeds_drawn == calls && !is_key_as_before());
    }
}

static void without_a_seed_nothing_is_written_and_a_later_call_works(void) {
    seal_plainly(LEN);
    memcpy(&before, &key, sizeof key);
    has_seeds = false;
    CHECK(aead->key_init() == LWC_ERR_RANDOM);
    CHECK(aead->encrypt(out, message, LEN, counting) == LWC_ERR_RANDOM);
    CHECK(aead->decrypt(out, sealed, sealed_len, counting) == LWC_ERR_RANDOM);
    CHECK(lwc_masked_xoodyak_key_init(&key.masked_xoodyak, message, message, NULL) ==
          LWC_ERR_RANDOM);
    CHECK(is_key_as_before() && is_filled_with(out, ROOM, UNTOUCHED));
    has_seeds = true;
    CHECK(aead->decrypt(out, sealed, sealed_len, counting) == LWC_OK);
}

static void a_refusal_writes_nothing(void) {
    seal_plainly(LEN);
    sealed[sealed_len - 1] ^= 0x80;
    CHECK(aead->decrypt(out, sealed, sealed_len, counting) == LWC_ERR_AUTH);
    CHECK(aead->decrypt(NULL, NULL, 0, counting) == LWC_ERR_AUTH);
    CHECK(aead->encrypt(out, message, LEN, (const uint8_t *)"lwc-strm01234567") ==
          LWC_ERR_RESERVED_NONCE);
    lwc_wipe(&key, sizeof key);
    CHECK(aead->encrypt(out, message, LEN, counting) == LWC_ERR_STATE);
    CHECK(is_filled_with(out, ROOM, UNTOUCHED));
}

static void work_in_place_at_any_alignment_touches_only_its_own_bytes(void) {
    seal_plainly(LEN);
    for (size_t offset = 0; offset < 4; offset++) {
        uint8_t *const text = out + offset;
        memset(out, UNTOUCHED, ROOM);
        memcpy(text, message, LEN);
        CHECK(aead->encrypt(text, text, LEN, counting) == LWC_OK);
        CHECK(memcmp(text, sealed, sealed_len) == 0);
        CHECK(aead->decrypt(text, text, sealed_len, counting) == LWC_OK);
        CHECK(memcmp(text, message, LEN) == 0 && is_filled_with(out, offset, UNTOUCHED));
        CHECK(is_filled_with(text + sealed_len, ROOM - offset - sealed_len, UNTOUCHED));
    }
}

static void empty_buffers_may_be_null(void) {
    seal_plainly(0);
    CHECK(aead->encrypt(out, NULL, 0, counting) == LWC_OK && memcmp(out, sealed, sealed_len) == 0);
    CHECK(aead->decrypt(NULL, sealed, sealed_len, counting) == LWC_OK);
}

static const test tests[] = {
    TEST(each_call_draws_one_seed_and_changes_the_shares),
    TEST(without_a_seed_nothing_is_written_and_a_later_call_works),
    TEST(a_refusal_writes_nothing),
    TEST(work_in_place_at_any_alignment_touches_only_its_own_bytes),
    TEST(empty_buffers_may_be_null),
};

int main(int argc, char **argv) {
    static const masked *const all[] = {&delirium, &dumbo, &jumbo, &xoodyak, NULL};
    (void)argc, (void)argv;
    int failures = 0;
    for (size_t i = 0; i < ROOM; i++) {
        message[i] = (uint8_t)(i * i + 7);
    }
    for (size_t i = 0; (aead = all[i]) != NULL; i++) {
        for (size_t t = 0; t < sizeof tests / sizeof *tests; t++) {
            has_seeds = true;
            seeds_drawn = 0;
            memset(out, UNTOUCHED, ROOM);
            failures += aead->key_init() != LWC_OK || !passes(&tests[t], aead->name, "two shares");
        }
    }
    return failures > 0;
}
