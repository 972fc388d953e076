/* For a family with NONCE_BYTES, whose ciphertexts are longer than their messages by tag_bytes. */
#ifndef LWC_WASM_FIXED_LENGTHS_H
#define LWC_WASM_FIXED_LENGTHS_H

static inline size_t nonce_bytes(const mode_instance *instance) {
    (void)instance;
    return NONCE_BYTES;
}

static inline size_t sealed_bytes(const mode_instance *instance, size_t message_len) {
    return message_len + tag_bytes(instance);
}

static inline size_t opened_bytes(const mode_instance *instance, size_t ciphertext_len) {
    return ciphertext_len - tag_bytes(instance);
}

#endif
