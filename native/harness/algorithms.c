#include "algorithms.h"

#include "adapters.h"
#include "board.h"

#include "generated/aeads.inc"

A_MAC(lightmac_aes, "lightmac-aes", "\x61\x52\x7C\xB5\xAA\x3D\x30\xC0");
A_MAC(lightmac_gift, "lightmac-gift", "\x62\xD9\xD5\xD0\x17\x7B\x05\x97");

ADAPT_KEY(aes128)
ADAPT_KEY(gift128)
ONE_SHOT(aes128_encrypt, lwc_aes128_encrypt(out, in, len / LWC_BLOCK_BYTES, &key->aes128))
ONE_SHOT(aes128_decrypt, lwc_aes128_decrypt(out, in, len / LWC_BLOCK_BYTES, &key->aes128))
ONE_SHOT(gift128_encrypt, lwc_gift128_encrypt(out, in, len / LWC_BLOCK_BYTES, &key->gift128))
ONE_SHOT(giftb128_encrypt,
         lwc_gift128_encrypt_sliced(out, in, len / LWC_BLOCK_BYTES, &key->gift128))
A_CIPHER(aes128, aes128, aes128_decrypt, "\x0A\x94\x0B\xB5\x41\x6E\xF0\x45");
A_CIPHER(gift128, gift128, NULL, "\x22\xB4\x23\xB5\xA8\xB0\x72\x15");
A_CIPHER(giftb128, gift128, NULL, "\xA9\x4A\xF7\xF9\xBA\x18\x1D\xF9");

uint8_t masking_secret[LWC_MASKED_SEED_BYTES] = "Not random, but not zero either";

static bool next_seed(void *context, uint8_t seed[LWC_MASKED_SEED_BYTES]) {
    static uint32_t calls;
    (void)context;
    calls++;
    memcpy(seed, masking_secret, LWC_MASKED_SEED_BYTES);
    memcpy(seed, &calls, sizeof calls);
    return true;
}

const lwc_random_source counting_seeds = {next_seed, NULL};

/* Static, so that no secret is left on the stack, and not inlined, so that what it spills lies
 * where the library will wipe. The other share is `masking_secret`.
 */
__attribute__((noinline)) static const uint8_t *first_share_of(const uint8_t *raw) {
    static uint8_t share[16];
    for (size_t i = 0; i < sizeof share; i++) {
        share[i] = raw[i] ^ masking_secret[i];
    }
    return share;
}

/* A masked call changes its key, which no caller here keeps in constant memory. */
#define A_MASKED(id, answer)                                                                       \
    static void masked_##id##_key_init(any_key *key, const uint8_t *raw) {                         \
        if (lwc_masked_##id##_key_init(&key->masked_##id, first_share_of(raw), masking_secret,     \
                                       &counting_seeds) != LWC_OK) {                               \
            board_fail("A masked key was refused.");                                               \
        }                                                                                          \
    }                                                                                              \
    ONE_SHOT(masked_##id##_encrypt,                                                                \
             lwc_masked_##id##_encrypt(out, in, len, ad, ad_len, nonce,                            \
                                       &((any_key *)key)->masked_##id, &counting_seeds))           \
    ONE_SHOT(masked_##id##_decrypt,                                                                \
             lwc_masked_##id##_decrypt(out, in, len, ad, ad_len, nonce,                            \
                                       &((any_key *)key)->masked_##id, &counting_seeds))           \
    static const algorithm masked_##id = {"masked-" #id,                                           \
                                          MASKED,                                                  \
                                          answer,                                                  \
                                          .ciphertext_len = lwc_##id##_ciphertext_len,             \
                                          .message_len = lwc_##id##_message_len,                   \
                                          .key_init = masked_##id##_key_init,                      \
                                          .encrypt = masked_##id##_encrypt,                        \
                                          .decrypt = masked_##id##_decrypt}

A_MASKED(delirium, "\x48\xBF\x25\x76\x07\xD0\x9E\xBE");
A_MASKED(dumbo, "\x66\x55\xB7\x17\x73\x6A\xDF\xF3");
A_MASKED(jumbo, "\x14\x07\xEF\x22\x63\x9E\x4A\xE1");
A_MASKED(xoodyak, "\x49\x68\xDC\x9C\x71\x4B\x06\xA9");

/* Nonce masking, and a tag that ends within a word. */
enum { CUT_TAG_BYTES = 11 };

static void ascon_options_key_init(any_key *key, const uint8_t *raw) {
    if (lwc_ascon_options_key_init(&key->ascon_options, raw, MAX_KEY_BYTES, CUT_TAG_BYTES) !=
        LWC_OK) {
        board_fail("Ascon's options were refused.");
    }
}

static size_t with_cut_tag(size_t len) {
    return len + CUT_TAG_BYTES;
}

static size_t without_cut_tag(size_t len) {
    return len > CUT_TAG_BYTES ? len - CUT_TAG_BYTES : 0;
}

ONE_SHOT(ascon_options_encrypt,
         lwc_ascon_options_encrypt(out, in, len, ad, ad_len, nonce, &key->ascon_options))
ONE_SHOT(ascon_options_decrypt,
         lwc_ascon_options_decrypt(out, in, len, ad, ad_len, nonce, &key->ascon_options))
ADAPT_PIECES(ascon_options,
             lwc_ascon_options_encrypt_start(&state->ascon_options, nonce, &key->ascon_options),
             (*out_len = len,
              lwc_ascon_options_encrypt_update(&state->ascon_options, out, in, len)),
             (*out_len = CUT_TAG_BYTES,
              lwc_ascon_options_encrypt_finish(&state->ascon_options, out)))

static lwc_status ascon_options_add_ad(any_state *state, const uint8_t *ad, size_t len) {
    return lwc_ascon_options_encrypt_ad(&state->ascon_options, ad, len);
}

static const algorithm ascon_options = {"ascon-options",
                                        SPONGE,
                                        "\x12\x5E\x00\x5F\x13\xC3\x94\x0F",
                                        .ciphertext_len = with_cut_tag,
                                        .message_len = without_cut_tag,
                                        .key_init = ascon_options_key_init,
                                        .encrypt = ascon_options_encrypt,
                                        .decrypt = ascon_options_decrypt,
                                        .encrypt_many = lwc_ascon_options_encrypt_many,
                                        .decrypt_many = lwc_ascon_options_decrypt_many,
                                        PIECE_MEMBERS(ascon_options),
                                        .add_ad = ascon_options_add_ad};

const algorithm *const algorithms[ALGORITHM_COUNT] = {
    AEADS,         &lightmac_aes,   &lightmac_gift,   &aes128,
    &gift128,      &giftb128,       &masked_delirium, &masked_dumbo,
    &masked_jumbo, &masked_xoodyak, &ascon_options};

const uint8_t counting[MAX_KEY_BYTES] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                         11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                         22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

const algorithm *algorithm_named(const char *name) {
    for (size_t i = 0; i < ALGORITHM_COUNT; i++) {
        if (strcmp(algorithms[i]->name, name) == 0) {
            return algorithms[i];
        }
    }
    board_fail("There is no such algorithm.");
}

bool gives_known_answer(const algorithm *aead, const any_key *key) {
    uint8_t out[MAX_TAG_BYTES];
    const size_t len = aead->family == CIPHER ? LWC_BLOCK_BYTES : 0;
    return aead->encrypt(out, counting, len, NULL, 0, counting, key) == LWC_OK &&
           memcmp(out, aead->known_answer, 8) == 0;
}
