#include "algorithms.h"

#include "board.h"

/* Each ADAPT defines functions, and its MEMBERS put them into an `algorithm`. */
#define ONE_SHOT(name, call)                                                                       \
    static lwc_status name(uint8_t *out, const uint8_t *in, size_t len, const uint8_t *ad,         \
                           size_t ad_len, const uint8_t *nonce, const any_key *key) {              \
        (void)ad, (void)ad_len, (void)nonce;                                                       \
        return call;                                                                               \
    }

#define ADAPT_KEY(id)                                                                              \
    static void id##_key_init(any_key *key, const uint8_t *raw) {                                  \
        lwc_##id##_key_init(&key->id, raw);                                                        \
    }

#define ADAPT_WHOLE(id)                                                                            \
    ADAPT_KEY(id)                                                                                  \
    ONE_SHOT(id##_encrypt, lwc_##id##_encrypt(out, in, len, ad, ad_len, nonce, &key->id))          \
    ONE_SHOT(id##_decrypt, lwc_##id##_decrypt(out, in, len, ad, ad_len, nonce, &key->id))

#define WHOLE_MEMBERS(id)                                                                          \
    .ciphertext_len = lwc_##id##_ciphertext_len, .message_len = lwc_##id##_message_len,            \
    .key_init = id##_key_init, .encrypt = id##_encrypt, .decrypt = id##_decrypt,                   \
    .encrypt_many = lwc_##id##_encrypt_many, .decrypt_many = lwc_##id##_decrypt_many

#define ADAPT_PIECES(id, start, update, finish)                                                    \
    static lwc_status id##_start(any_state *state, const uint8_t *nonce, const any_key *key) {     \
        (void)nonce;                                                                               \
        return start;                                                                              \
    }                                                                                              \
    static lwc_status id##_update(any_state *state, uint8_t *out, size_t *out_len,                 \
                                  const uint8_t *in, size_t len) {                                 \
        return update;                                                                             \
    }                                                                                              \
    static lwc_status id##_finish(any_state *state, uint8_t *out, size_t *out_len) {               \
        return finish;                                                                             \
    }

#define PIECE_MEMBERS(id)                                                                          \
    .state_len = sizeof(lwc_##id##_state), .start = id##_start, .update = id##_update,             \
    .finish = id##_finish

#define ONLINE(id, title, kind, stream_algorithm, answer, update, finish)                          \
    ADAPT_WHOLE(id)                                                                                \
    ADAPT_PIECES(id, lwc_##id##_encrypt_start(&state->id, nonce, &key->id), update, finish)        \
    static lwc_status id##_add_ad(any_state *state, const uint8_t *ad, size_t len) {               \
        return lwc_##id##_encrypt_ad(&state->id, ad, len);                                         \
    }                                                                                              \
    static const algorithm id = {title,                                                            \
                                 kind,                                                             \
                                 answer,                                                           \
                                 WHOLE_MEMBERS(id),                                                \
                                 PIECE_MEMBERS(id),                                                \
                                 .add_ad = id##_add_ad,                                            \
                                 .stream = (stream_algorithm)}

#define ON_PERMUTATION(id, title, kind, stream_algorithm, answer)                                  \
    ONLINE(id, title, kind, stream_algorithm, answer,                                              \
           (*out_len = len, lwc_##id##_encrypt_update(&state->id, out, in, len)),                  \
           (*out_len = lwc_##id##_ciphertext_len(0), lwc_##id##_encrypt_finish(&state->id, out)))

#define A_COLM(id, answer)                                                                         \
    ONLINE(id, #id, COLM, NULL, answer,                                                            \
           lwc_##id##_encrypt_update(&state->id, out, out_len, in, len),                           \
           lwc_##id##_encrypt_finish(&state->id, out, out_len))

#define A_SUNDAE(id, title, answer)                                                                \
    ADAPT_WHOLE(id)                                                                                \
    static const algorithm id = {title, SUNDAE, answer, WHOLE_MEMBERS(id)}

static size_t same_length(size_t len) {
    return len;
}

static size_t with_tag(size_t len) {
    return len + MAX_TAG_BYTES;
}

static size_t without_tag(size_t len) {
    return len > MAX_TAG_BYTES ? len - MAX_TAG_BYTES : 0;
}

/* Returns `len`. */
static size_t pass_on(uint8_t *out, const uint8_t *in, size_t len) {
    if (out != in && len > 0) {
        memcpy(out, in, len);
    }
    return len;
}

#define A_MAC(id, title, answer)                                                                   \
    ADAPT_KEY(id)                                                                                  \
    ONE_SHOT(id##_sign, lwc_##id##_sign(out + pass_on(out, in, len), in, len, &key->id))           \
    ONE_SHOT(id##_verify, len < MAX_TAG_BYTES                                                      \
                              ? LWC_ERR_AUTH                                                       \
                              : lwc_##id##_verify(in + pass_on(out, in, without_tag(len)), in,     \
                                                  without_tag(len), &key->id))                     \
    ADAPT_PIECES(id, lwc_##id##_start(&state->id, &key->id),                                       \
                 (*out_len = pass_on(out, in, len), lwc_##id##_update(&state->id, in, len)),       \
                 (*out_len = MAX_TAG_BYTES, lwc_##id##_finish(&state->id, out)))                   \
    static const algorithm id = {title,                                                            \
                                 MAC,                                                              \
                                 answer,                                                           \
                                 .ciphertext_len = with_tag,                                       \
                                 .message_len = without_tag,                                       \
                                 .key_init = id##_key_init,                                        \
                                 .encrypt = id##_sign,                                             \
                                 .decrypt = id##_verify,                                           \
                                 PIECE_MEMBERS(id)}

#define A_CIPHER(id, keyed_as, decryption, answer)                                                 \
    static const algorithm id = {#id,                                                              \
                                 CIPHER,                                                           \
                                 answer,                                                           \
                                 .ciphertext_len = same_length,                                    \
                                 .message_len = same_length,                                       \
                                 .key_init = keyed_as##_key_init,                                  \
                                 .encrypt = id##_encrypt,                                          \
                                 .decrypt = (decryption)}

ON_PERMUTATION(delirium, "delirium", ELEPHANT, &lwc_stream_delirium,
               "\x48\xBF\x25\x76\x07\xD0\x9E\xBE");
ON_PERMUTATION(dumbo, "dumbo", ELEPHANT, &lwc_stream_dumbo, "\x66\x55\xB7\x17\x73\x6A\xDF\xF3");
ON_PERMUTATION(jumbo, "jumbo", ELEPHANT, &lwc_stream_jumbo, "\x14\x07\xEF\x22\x63\x9E\x4A\xE1");
ON_PERMUTATION(xoodyak, "xoodyak", SPONGE, &lwc_stream_xoodyak, "\x49\x68\xDC\x9C\x71\x4B\x06\xA9");
ON_PERMUTATION(ascon_aead128, "ascon-aead128", SPONGE, &lwc_stream_ascon_aead128,
               "\x44\x27\xD6\x4B\x8E\x1E\x14\x51");
ON_PERMUTATION(delirium_v1, "delirium-v1", ELEPHANT, NULL, "\x3B\x57\xBD\xA2\xD6\xFC\xF5\xB1");
ON_PERMUTATION(dumbo_v1, "dumbo-v1", ELEPHANT, NULL, "\x0E\x65\x7F\xFA\xF5\x37\x93\x13");
ON_PERMUTATION(jumbo_v1, "jumbo-v1", ELEPHANT, NULL, "\x37\x26\xD5\x0A\x23\x73\xA7\x95");
ON_PERMUTATION(jumbo192, "jumbo192", ELEPHANT, NULL, "\x91\xF8\x8A\x6F\x77\x3C\x24\xB5");
A_SUNDAE(sundae_gift_0, "sundae-gift-0", "\xDE\x50\xF4\x1F\xBE\xFE\xF3\x6D");
A_SUNDAE(sundae_gift_64, "sundae-gift-64", "\x2E\xFE\xAB\xD1\xC5\xA2\x29\x3C");
A_SUNDAE(sundae_gift_96, "sundae-gift-96", "\x27\xE3\xEC\x93\x5A\x23\xEB\x97");
A_SUNDAE(sundae_gift_128, "sundae-gift-128", "\xF3\x46\x7A\x06\x08\x3B\x64\x35");
A_SUNDAE(sundae_aes, "sundae-aes", "\x51\xBB\xD3\x6B\xCF\xC4\xAD\x7C");
A_COLM(colm127, "\x5C\x36\x8A\x1D\x05\x32\x1A\x22");
A_COLM(colm0, "\x83\x72\xD8\xA4\xAA\x95\x96\x91");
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

/* Static, so that no secret is left on the stack. The other share is `masking_secret`. */
static const uint8_t *first_share_of(const uint8_t *raw) {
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

const algorithm *const algorithms[ALGORITHM_COUNT] = {
    &delirium,       &dumbo,           &jumbo,           &xoodyak,      &ascon_aead128,
    &delirium_v1,    &dumbo_v1,        &jumbo_v1,        &jumbo192,     &sundae_gift_0,
    &sundae_gift_64, &sundae_gift_96,  &sundae_gift_128, &sundae_aes,   &colm127,
    &colm0,          &lightmac_aes,    &lightmac_gift,   &aes128,       &gift128,
    &giftb128,       &masked_delirium, &masked_dumbo,    &masked_jumbo, &masked_xoodyak};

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
