/* Which block-cipher kernel runs when. */
#include "ciphers.h"

#define OFFERS_WORD32 (LWC_OFFERS_SCALAR32 || LWC_MAX_WIDTH == 1)

const lwc_cipher_backend lwc_aes_backends[] = {
#if LWC_HAS_SIMD128
    {lwc_aes_expand, &lwc_aes_x4_simd128, 3, &lwc_aes_x1_simd128},
#endif
#if LWC_OFFERS_SCALAR
    {lwc_aes_expand, &lwc_aes_x4, 1, &lwc_aes_x4},
#endif
#if OFFERS_WORD32
    {lwc_aes_expand, &lwc_aes_x2, 1, &lwc_aes_x2},
#endif
};

const lwc_cipher_backend lwc_gift_backends[] = {
#if LWC_HAS_SIMD128
    {lwc_gift_expand, &lwc_gift_x8_simd128, 3, &lwc_gift_x1},
#endif
#if LWC_OFFERS_SCALAR
    {lwc_gift_expand, &lwc_gift_x1, 1, &lwc_gift_x1},
#endif
#if OFFERS_WORD32
    {lwc_gift_expand, &lwc_gift_x1, 1, &lwc_gift_x1},
#endif
};

/* The back ends on vectors come first, and share one entry. */
static size_t chosen_entry(void) {
    const size_t shared = LWC_BACKEND_COUNT - sizeof lwc_aes_backends / sizeof *lwc_aes_backends;
    const size_t id = lwc_chosen_backend();
    return id > shared ? id - shared : 0;
}

const lwc_cipher_backend *lwc_aes_backend(void) {
#if LWC_HAS_AES_KERNELS
    static const lwc_cipher_backend hardware = {lwc_aes_expand, &lwc_aes_x8_hardware, 3,
                                                &lwc_aes_x1_hardware};
    if (lwc_uses_aes_instructions()) {
        return &hardware;
    }
#endif
    return &lwc_aes_backends[chosen_entry()];
}

const lwc_cipher_backend *lwc_gift_backend(void) {
    return &lwc_gift_backends[chosen_entry()];
}
