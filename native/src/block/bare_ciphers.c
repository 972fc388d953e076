#include <lwc/ciphers.h>

#include "../guard.h"
#include "ciphers.h"

static lwc_status run(uint8_t *out, const uint8_t *in, size_t count,
                      const lwc_cipher_backend *backend, const uint32_t *schedule, bool inverts,
                      lwc_mark mark) {
    if (!backend) {
        return LWC_ERR_STATE;
    }
    const lwc_cipher_kernel *const kernel = lwc_kernel_for(backend, count);
    (inverts ? kernel->decrypt : kernel->encrypt)(out, in, count, schedule, mark);
    return LWC_OK;
}

static lwc_status expand_aes(lwc_aes128_key *key, const uint8_t *raw, lwc_mark mark) {
    lwc_aes_expand(key->schedules.forward, raw, mark);
    lwc_aes_invert(key->schedules.inverse, key->schedules.forward, mark);
    return LWC_OK;
}

void lwc_aes128_key_init(lwc_aes128_key *key, const uint8_t raw[LWC_AES128_KEY_BYTES]) {
    key->backend = lwc_choose_cipher_ladder(LWC_AES_LADDERS);
    LWC_WIPING(expand_aes, key, raw);
}

lwc_status lwc_aes128_encrypt(uint8_t *out, const uint8_t *in, size_t block_count,
                              const lwc_aes128_key *key) {
    return LWC_WIPING(run, out, in, block_count, key->backend, key->schedules.forward, false);
}

lwc_status lwc_aes128_decrypt(uint8_t *out, const uint8_t *in, size_t block_count,
                              const lwc_aes128_key *key) {
    return LWC_WIPING(run, out, in, block_count, key->backend, key->schedules.inverse, true);
}

static lwc_status expand_gift(lwc_gift128_key *key, const uint8_t *raw, lwc_mark mark) {
    lwc_gift_expand(key->schedule, raw, mark);
    return LWC_OK;
}

void lwc_gift128_key_init(lwc_gift128_key *key, const uint8_t raw[LWC_GIFT128_KEY_BYTES]) {
    key->backend = lwc_choose_cipher_ladder(LWC_GIFT_LADDERS);
    LWC_WIPING(expand_gift, key, raw);
}

lwc_status lwc_gift128_encrypt_sliced(uint8_t *out, const uint8_t *in, size_t block_count,
                                      const lwc_gift128_key *key) {
    return LWC_WIPING(run, out, in, block_count, key->backend, key->schedule, false);
}

static lwc_status run_reordered(uint8_t *out, const uint8_t *in, size_t count,
                                const lwc_gift128_key *key, lwc_mark mark) {
    if (!key->backend) {
        return LWC_ERR_STATE;
    }
    lwc_gift_reorder(out, in, count, true, mark);
    lwc_encipher(key->backend, out, count, key->schedule, mark);
    lwc_gift_reorder(out, out, count, false, mark);
    return LWC_OK;
}

lwc_status lwc_gift128_encrypt(uint8_t *out, const uint8_t *in, size_t block_count,
                               const lwc_gift128_key *key) {
    return LWC_WIPING(run_reordered, out, in, block_count, key);
}
