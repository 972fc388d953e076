#include <lwc/ciphers.h>

#include "ciphers.h"
#include "../stack.h"

static lwc_status run(uint8_t *out, const uint8_t *in, size_t count,
                      const lwc_cipher_backend *backend, const uint32_t *schedule, bool inverts,
                      size_t stack_bytes) {
    if (!backend) {
        return LWC_ERR_STATE;
    }
    const lwc_cipher_kernel *const kernel = lwc_kernel_for(backend, count);
    (inverts ? kernel->decrypt : kernel->encrypt)(out, in, count, schedule);
    return lwc_with_stack_wiped(LWC_OK, stack_bytes);
}

void lwc_aes128_key_init(lwc_aes128_key *key, const uint8_t raw[LWC_AES128_KEY_BYTES]) {
    key->backend = lwc_choose_cipher_ladder(LWC_AES_LADDERS);
    lwc_aes_expand(key->schedules.forward, raw);
    lwc_aes_invert(key->schedules.inverse, key->schedules.forward);
    lwc_with_stack_wiped(LWC_OK, LWC_STACK_AES);
}

lwc_status lwc_aes128_encrypt(uint8_t *out, const uint8_t *in, size_t block_count,
                              const lwc_aes128_key *key) {
    return run(out, in, block_count, key->backend, key->schedules.forward, false, LWC_STACK_AES);
}

lwc_status lwc_aes128_decrypt(uint8_t *out, const uint8_t *in, size_t block_count,
                              const lwc_aes128_key *key) {
    return run(out, in, block_count, key->backend, key->schedules.inverse, true, LWC_STACK_AES);
}

void lwc_gift128_key_init(lwc_gift128_key *key, const uint8_t raw[LWC_GIFT128_KEY_BYTES]) {
    key->backend = lwc_choose_cipher_ladder(LWC_GIFT_LADDERS);
    lwc_gift_expand(key->schedule, raw);
    lwc_with_stack_wiped(LWC_OK, LWC_STACK_GIFT);
}

lwc_status lwc_gift128_encrypt_sliced(uint8_t *out, const uint8_t *in, size_t block_count,
                                      const lwc_gift128_key *key) {
    return run(out, in, block_count, key->backend, key->schedule, false, LWC_STACK_GIFT);
}

lwc_status lwc_gift128_encrypt(uint8_t *out, const uint8_t *in, size_t block_count,
                               const lwc_gift128_key *key) {
    if (!key->backend) {
        return LWC_ERR_STATE;
    }
    lwc_gift_reorder(out, in, block_count, true);
    lwc_encipher(key->backend, out, block_count, key->schedule);
    lwc_gift_reorder(out, out, block_count, false);
    return lwc_with_stack_wiped(LWC_OK, LWC_STACK_GIFT);
}
