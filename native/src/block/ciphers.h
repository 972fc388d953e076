/* A block cipher on one back end, as the modes see it. */
#ifndef LWC_BLOCK_CIPHERS_H
#define LWC_BLOCK_CIPHERS_H

#include "../backend.h"

/* How many blocks a parallel mode hands over at once. That repays a kernel's setting up of keys. */
enum { LWC_PIECE_BLOCKS = LWC_SIZE_PROFILE ? 4 : LWC_HAS_WORD64 ? 128 : 32 };

static inline const lwc_cipher_kernel *lwc_kernel_for(const lwc_cipher_backend *backend,
                                                      size_t count) {
    const lwc_cipher_kernel *const kernel =
        count >= backend->min_blocks ? backend->wide : backend->narrow;
    lwc_trace_kernel(kernel->id);
    return kernel;
}

static inline void lwc_encipher(const lwc_cipher_backend *backend, void *blocks, size_t count,
                                const uint32_t *schedule, lwc_mark mark) {
    lwc_kernel_for(backend, count)->encrypt(blocks, blocks, count, schedule, mark);
}

static inline void lwc_decipher(const lwc_cipher_backend *backend, void *blocks, size_t count,
                                const uint32_t *inverse_schedule, lwc_mark mark) {
    lwc_kernel_for(backend, count)->decrypt(blocks, blocks, count, inverse_schedule, mark);
}

/* All three modes begin their padding with this byte. */
enum { LWC_BLOCK_PADDING = 0x80 };

#endif
