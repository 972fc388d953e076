/* The windows that are traced: each function named WINDOW_BUILD_ALGORITHM, from its first
 * instruction to its last. It returns whether its calls had the status that they should.
 *
 *     refusal     key_init, and decrypt on a fixed forgery. No output depends on the key.
 *     roundtrip   key_init, encrypt and decrypt, on several blocks of each input.
 *
 * Before any trace, prepare_ALGORITHM makes the forgery. Under the fixed key it has only one wrong
 * bit, so that every stage of the comparison differs between the classes.
 */
#include <lwc/lwc.h>

#include "inputs.h"

trace_inputs inputs;

static const uint8_t nonce[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
static const _Alignas(4) uint8_t ad[47] = "What a forger may choose, and what all may see";
enum { SHORT_AD_LEN = 3, SHORT_LEN = 8 };
static uint8_t forgery[SHORT_LEN + 16];
static _Alignas(4) uint8_t out[LONG_TEXT_LEN + 16];

static bool copy_seed(void *from, uint8_t seed[LWC_MASKED_SEED_BYTES]) {
    for (size_t i = 0; i < LWC_MASKED_SEED_BYTES; i++) {
        seed[i] = ((const uint8_t *)from)[i];
    }
    return true;
}

static const lwc_random_source first = {copy_seed, inputs.seeds[0]};
static const lwc_random_source second = {copy_seed, inputs.seeds[1]};
static const lwc_random_source third = {copy_seed, inputs.seeds[2]};

#define WINDOW __attribute__((used, section(".text.windows"))) bool

#define WINDOWS(name, text_len)                                                                    \
    static lwc_masked_##name##_key masked_##name;                                                  \
    static bool import_##name(void) {                                                              \
        return lwc_masked_##name##_key_init(&masked_##name, inputs.shares[0], inputs.shares[1],    \
                                            &first) == LWC_OK;                                     \
    }                                                                                              \
    WINDOW prepare_##name(void) {                                                                  \
        const bool is_made = import_##name() && lwc_masked_##name##_encrypt(                       \
                                                    forgery, ad, SHORT_LEN, ad, SHORT_AD_LEN,      \
                                                    nonce, &masked_##name, &second) == LWC_OK;     \
        forgery[SHORT_LEN + 2] ^= 1;                                                               \
        return is_made;                                                                            \
    }                                                                                              \
    WINDOW refusal_masked_##name(void) {                                                           \
        return import_##name() &&                                                                  \
               lwc_masked_##name##_decrypt(out, forgery, lwc_##name##_ciphertext_len(SHORT_LEN),   \
                                           ad, SHORT_AD_LEN, nonce, &masked_##name,                \
                                           &second) == LWC_ERR_AUTH;                               \
    }                                                                                              \
    WINDOW roundtrip_masked_##name(void) {                                                         \
        return import_##name() &&                                                                  \
               lwc_masked_##name##_encrypt(out, inputs.plaintext, text_len, ad, sizeof ad, nonce,  \
                                           &masked_##name, &second) == LWC_OK &&                   \
               lwc_masked_##name##_decrypt(out, out, lwc_##name##_ciphertext_len(text_len), ad,    \
                                           sizeof ad, nonce, &masked_##name, &third) == LWC_OK;    \
    }                                                                                              \
    WINDOW refusal_plain_##name(void) {                                                            \
        lwc_##name##_key key;                                                                      \
        lwc_##name##_key_init(&key, inputs.shares[0]);                                             \
        return lwc_##name##_decrypt(out, forgery, lwc_##name##_ciphertext_len(SHORT_LEN), ad,      \
                                    SHORT_AD_LEN, nonce, &key) == LWC_ERR_AUTH;                    \
    }

WINDOWS(delirium, TEXT_LEN)
WINDOWS(dumbo, TEXT_LEN)
WINDOWS(jumbo, TEXT_LEN)
WINDOWS(xoodyak, LONG_TEXT_LEN)

WINDOW prepare_control(void) {
    return true;
}

/* A control for the model of distance. Every value here is a share or random, so no weight gives
 * anything away. But one register goes from one share of the key to the other.
 */
WINDOW overwriting_masked_control(void) {
#ifdef __arm__
    __asm__ volatile("ldrb r3, [%0]\n ldrb r3, [%0, #16]" : : "r"(inputs.shares) : "r3", "memory");
#else
    __asm__ volatile("lbu t0, 0(%0)\n lbu t0, 16(%0)" : : "r"(inputs.shares) : "t0", "memory");
#endif
    return true;
}
