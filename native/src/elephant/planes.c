#include "planes.h"

#if LWC_HAS_PLANES
lwc_status lwc_with_planes(const lwc_elephant_instance *instance, const lwc_backend *backend,
                           lwc_planes_task *task, const void *argument, lwc_mark mark) {
    const lwc_kernel *const kernel = backend->rungs[0].kernel;
    const size_t width = kernel->width;
    const size_t n = instance->block_bytes;
    const size_t blocks = LWC_CHUNK_BLOCKS(width);
    const size_t len = width * LWC_LANE_BYTES(n, blocks);
#if LWC_CALLER_WIPES_STACK
    uint8_t *const storage = lwc_borrow_planes(len);
#else
    uint8_t *const storage = __builtin_alloca_with_align(len, (size_t)8 * LWC_PLANE_ALIGNMENT);
#endif
    lwc_planes planes = {
        instance, kernel->planes, width, n, blocks, LWC_LANE_STRIDE(n, blocks), .key = storage};
    planes.mark = mark;
    planes.masks = planes.key + width * (n + 2);
    planes.nonce = planes.masks + width * (n + blocks);
    planes.sum = planes.nonce + width * n;
    planes.chunk = planes.sum + width * n;
    planes.bytes = planes.chunk + width * blocks * (n + 1);
    if (!LWC_CALLER_WIPES_STACK) {
        /* Lanes never mix, but idle ones must not be read uninitialised. */
        lwc_zero(planes.bytes, width * planes.stride);
    }
    lwc_trace_kernel(kernel->id);
    task(&planes, argument);
    return LWC_OK;
}

enum { STEP = 32 };

void lwc_copy_text(uint8_t *out, const uint8_t *in, size_t len) {
    LWC_ROLLED
    for (; len > STEP; len -= STEP, out += STEP, in += STEP) {
        lwc_copy_block(out, in, STEP);
    }
    lwc_copy_bytes(out, in, len);
}

void lwc_xor_text(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len) {
    LWC_ROLLED
    for (; len >= 2 * STEP; len -= 2 * STEP, out += 2 * STEP, a += 2 * STEP, b += 2 * STEP) {
        lwc_xor_block(out, a, b, STEP);
        lwc_xor_block(out + STEP, a + STEP, b + STEP, STEP);
    }
    if (len > STEP) {
        lwc_xor_block(out, a, b, STEP);
        len -= STEP, out += STEP, a += STEP, b += STEP;
    }
    lwc_xor_bytes(out, a, b, len);
}
#endif
