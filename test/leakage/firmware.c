/* The windows that are traced: each function named WINDOW_BUILD_ALGORITHM, from its first
 * instruction to its last. It returns whether its calls had the status that they should.
 *
 *     refusal      key_init, and decrypt on a fixed forgery. No output depends on the key.
 *     encryption   key_init, and encrypt.
 */
#include <lwc/lwc.h>

#include "inputs.h"

trace_inputs inputs;

static const uint8_t nonce[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
static const uint8_t ad[3] = {17, 18, 19};
static const uint8_t forgery[TEXT_LEN + 16] = "not a genuine message";
static uint8_t out[TEXT_LEN + 16];

static bool copy_seed(void *from, uint8_t seed[LWC_MASKED_SEED_BYTES]) {
    for (size_t i = 0; i < LWC_MASKED_SEED_BYTES; i++) {
        seed[i] = ((const uint8_t *)from)[i];
    }
    return true;
}

static const lwc_random_source first = {copy_seed, inputs.seeds[0]};
static const lwc_random_source second = {copy_seed, inputs.seeds[1]};

#define WINDOW __attribute__((used, section(".text.windows"))) bool

#define WINDOWS(name)                                                                              \
    static lwc_masked_##name##_key masked_##name;                                                  \
    static bool import_##name(void) {                                                              \
        return lwc_masked_##name##_key_init(&masked_##name, inputs.shares[0], inputs.shares[1],    \
                                            &first) == LWC_OK;                                     \
    }                                                                                              \
    WINDOW refusal_masked_##name(void) {                                                           \
        return import_##name() && lwc_masked_##name##_decrypt(                                     \
                                      out, forgery, lwc_##name##_ciphertext_len(TEXT_LEN), ad,     \
                                      sizeof ad, nonce, &masked_##name, &second) == LWC_ERR_AUTH;  \
    }                                                                                              \
    WINDOW encryption_masked_##name(void) {                                                        \
        return import_##name() &&                                                                  \
               lwc_masked_##name##_encrypt(out, inputs.plaintext, TEXT_LEN, ad, sizeof ad, nonce,  \
                                           &masked_##name, &second) == LWC_OK;                     \
    }                                                                                              \
    WINDOW refusal_plain_##name(void) {                                                            \
        lwc_##name##_key key;                                                                      \
        lwc_##name##_key_init(&key, inputs.shares[0]);                                             \
        return lwc_##name##_decrypt(out, forgery, lwc_##name##_ciphertext_len(TEXT_LEN), ad,       \
                                    sizeof ad, nonce, &key) == LWC_ERR_AUTH;                       \
    }

WINDOWS(delirium)
WINDOWS(dumbo)
WINDOWS(jumbo)
WINDOWS(xoodyak)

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
