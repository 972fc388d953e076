/* The NIST interface, for the algorithm whose api.h is on the include path. */
#include <lwc/common.h>

#include "../src/aead.h"
#include "api.h"
#include "crypto_aead.h"

/* `message.key` is the raw key. */
lwc_status LWC_NIST(run_nist)(lwc_message message, lwc_direction direction);
size_t LWC_NIST(ciphertext_len)(size_t message_len);
size_t LWC_NIST(message_len)(size_t ciphertext_len);

static bool fits_memory(unsigned long long len) {
    return len <= SIZE_MAX - CRYPTO_ABYTES;
}

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen, const unsigned char *m,
                        unsigned long long mlen, const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub,
                        const unsigned char *k) {
    (void)nsec;
    const lwc_message message = {c, m, (size_t)mlen, ad, (size_t)adlen, npub, k, LWC_OK};
    const size_t len = LWC_NIST(ciphertext_len)((size_t)mlen);
    const bool is_done = fits_memory(mlen) && fits_memory(adlen) && len - mlen <= CRYPTO_ABYTES &&
                         LWC_NIST(run_nist)(message, LWC_ENCRYPT_ANY_NONCE) == LWC_OK;
    *clen = is_done ? len : 0;
    return is_done ? 0 : -1;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the interface fixes the types. */
int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen, const unsigned char *ad,
                        unsigned long long adlen, const unsigned char *npub,
                        const unsigned char *k) {
    (void)nsec;
    const lwc_message message = {m, c, (size_t)clen, ad, (size_t)adlen, npub, k, LWC_OK};
    const bool is_done = fits_memory(clen) && fits_memory(adlen) &&
                         LWC_NIST(run_nist)(message, LWC_DECRYPT) == LWC_OK;
    *mlen = is_done ? LWC_NIST(message_len)((size_t)clen) : 0;
    return is_done ? 0 : -1;
}
