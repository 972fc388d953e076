/* A long run of one message, cut into as many stripes as there are lanes. Each lane's mask then
 * moves one step a batch, as a packet's does.
 */
#include "planes.h"

#if LWC_HAS_PLANES
/* The whole run's mask sequence, a byte for each block, passes through `chunk` and `bytes`. That
 * bounds a stripe, as the caches would anyway.
 */
static size_t longest_stripe(const lwc_planes *planes) {
    return planes->stride + planes->chunk_blocks * planes->block_bytes - planes->block_bytes;
}

static void pack_first_masks(const lwc_planes *planes, uint8_t *mask, size_t stripe_blocks) {
    const size_t n = planes->block_bytes;
    uint8_t *const sequence = planes->chunk;
    lwc_copy_text(sequence, mask, n);
    planes->instance->extend_masks(sequence, planes->width * stripe_blocks);
    planes->loops->pack(planes->masks, sequence, stripe_blocks, n, planes->mark);
    lwc_copy_text(mask, sequence + planes->width * stripe_blocks, n);
}

/* Of a chunk, whose lanes begin every `stripe_len` bytes from `at`. */
static void run_chunk(const lwc_planes *planes, const lwc_stripes *run, size_t at,
                      size_t stripe_len, size_t blocks) {
    const size_t len = blocks * planes->block_bytes;
    if (run->sum) {
        planes->loops->pack(planes->chunk, run->in + at, stripe_len, len, planes->mark);
        planes->loops->absorb(planes->sum, planes->chunk, NULL, planes->masks, blocks,
                              planes->mark);
        return;
    }
    lwc_make_keystream(planes, blocks);
    for (size_t lane = 0; lane < planes->width; lane++, at += stripe_len) {
        lwc_xor_text(run->out + at, run->in + at, lwc_lane_bytes(planes, lane), len);
    }
}

void lwc_run_stripes(const lwc_planes *planes, const void *argument) {
    const lwc_stripes *const run = argument;
    const size_t n = planes->block_bytes;
    lwc_trace_kernel(LWC_RAN_STRIPES);
    if (run->sum) {
        lwc_zero(planes->sum, planes->width * n);
    } else {
        planes->loops->pack(planes->nonce, run->nonce_block, 0, n, planes->mark);
    }
    for (size_t done = 0; done < run->batches; done += longest_stripe(planes)) {
        const size_t stripe_blocks = lwc_smaller(run->batches - done, longest_stripe(planes));
        pack_first_masks(planes, run->mask, stripe_blocks);
        for (size_t block = 0; block < stripe_blocks; block += planes->chunk_blocks) {
            run_chunk(planes, run, (done * planes->width + block) * n, stripe_blocks * n,
                      lwc_smaller(stripe_blocks - block, planes->chunk_blocks));
        }
    }
    if (run->sum) {
        lwc_unpack(planes, planes->sum, n);
        for (size_t lane = 0; lane < planes->width; lane++) {
            lwc_xor_text(run->sum, run->sum, lwc_lane_bytes(planes, lane), n);
        }
    }
}
#endif
