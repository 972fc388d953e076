/* The bare block ciphers, for study and for checking others' code. <lwc/research.h> brings them
 * in. They are no way to encrypt data: equal blocks stay equal, and nothing is authenticated.
 *
 * Each call takes `block_count` blocks of 16 bytes, at any alignment. `out` may equal `in`, but
 * must not otherwise overlap it. A wiped key gives LWC_ERR_STATE. Branches and addresses depend
 * on nothing but the count.
 */
#ifndef LWC_CIPHERS_H
#define LWC_CIPHERS_H

#include <lwc/block.h>

LWC_BEGIN_API

#define LWC_AES128_KEY_BYTES 16
#define LWC_GIFT128_KEY_BYTES 16

/* The members of both are private and secret. End them with lwc_wipe. */
typedef struct {
    const struct lwc_cipher_backend *backend;
    lwc_aes_schedules schedules;
} lwc_aes128_key;

typedef struct {
    const struct lwc_cipher_backend *backend;
    uint32_t schedule[80];
} lwc_gift128_key;

void lwc_aes128_key_init(lwc_aes128_key *key, const uint8_t raw[LWC_AES128_KEY_BYTES]);

LWC_MUST_USE lwc_status lwc_aes128_encrypt(uint8_t *out, const uint8_t *in, size_t block_count,
                                           const lwc_aes128_key *key);

LWC_MUST_USE lwc_status lwc_aes128_decrypt(uint8_t *out, const uint8_t *in, size_t block_count,
                                           const lwc_aes128_key *key);

void lwc_gift128_key_init(lwc_gift128_key *key, const uint8_t raw[LWC_GIFT128_KEY_BYTES]);

/* In the byte order of GIFT's paper and its test vectors. */
LWC_MUST_USE lwc_status lwc_gift128_encrypt(uint8_t *out, const uint8_t *in, size_t block_count,
                                            const lwc_gift128_key *key);

/* GIFTb-128: the same cipher in the sliced order, which SUNDAE-GIFT and LightMAC-GIFT use. */
LWC_MUST_USE lwc_status lwc_gift128_encrypt_sliced(uint8_t *out, const uint8_t *in,
                                                   size_t block_count, const lwc_gift128_key *key);

LWC_END_API

#endif
