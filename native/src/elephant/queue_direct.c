/* queue.h for the size profile. With one block to a batch nothing is worth waiting for, so
 * each operation is done as it is asked for.
 */
#include "queue.h"

#if LWC_MAX_WIDTH == 1
#include "../../arch/block.h"

/* The block becomes `len` bytes, and then zeros. */
static void load(lwc_queue *queue, const uint8_t *bytes, size_t len) {
    lwc_zero(queue->block, sizeof queue->block);
    lwc_copy_bytes(queue->block, bytes, len);
}

/* The block becomes E(mask, block). Inlined, so that the kernel has one frame less above it. */
LWC_ALWAYS_INLINE void encipher(lwc_queue *queue, const uint8_t *mask) {
    lwc_xor_block(queue->block, queue->block, mask, queue->instance->block_bytes);
    lwc_trace_kernel(queue->kernel->id);
    queue->kernel->permute(queue->block, lwc_queue_mark(queue));
    lwc_xor_block(queue->block, queue->block, mask, queue->instance->block_bytes);
}

/* Overwrites the block. */
static void advance(lwc_queue *queue, uint8_t *mask) {
    load(queue, mask, queue->instance->block_bytes);
    queue->instance->extend_masks(queue->block, 1);
    lwc_copy_block(mask, queue->block + 1, queue->instance->block_bytes);
}

/* Sums the whole blocks of `data`, and then the rest if it `pads`. */
void lwc_queue_sum_bytes(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                         const uint8_t *data, size_t len, bool pads) {
    const size_t n = queue->instance->block_bytes;
    for (; pads || len > 0; data += n, len -= n) {
        load(queue, data, len < n ? len : n);
        if (len < n) {
            queue->block[len] = LWC_ELEPHANT_PADDING;
        }
        encipher(queue, mask);
        lwc_xor_block(tally->sum, tally->sum, queue->block, n);
        if (len < n) {
            return;
        }
        advance(queue, mask);
    }
}

void lwc_queue_keystream(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                         const uint8_t *nonce, uint8_t *out, const uint8_t *in, size_t len) {
    if (tally->verdict != LWC_KEYSTREAM_ALLOWED) {
        return;
    }
    while (len > 0) {
        load(queue, nonce, LWC_ELEPHANT_NONCE_BYTES);
        encipher(queue, mask);
        const size_t n = queue->instance->block_bytes;
        const size_t taken = len < n ? len : n;
        lwc_xor_bytes(out, in, queue->block, taken);
        out += taken;
        in += taken;
        len -= taken;
        advance(queue, mask);
    }
}

static void load_tag(lwc_queue *queue, const lwc_elephant_tally *tally, const uint8_t *mask) {
    load(queue, tally->sum, queue->instance->block_bytes);
    encipher(queue, mask);
}

void lwc_queue_write_tag(lwc_queue *queue, lwc_elephant_tally *tally, const uint8_t *mask,
                         uint8_t *tag) {
    load_tag(queue, tally, mask);
    lwc_copy_bytes(tag, queue->block, queue->instance->tag_bytes);
}

void lwc_queue_check_tag(lwc_queue *queue, lwc_elephant_tally *tally, const uint8_t *mask,
                         const uint8_t *tag) {
    load_tag(queue, tally, mask);
    tally->verdict = lwc_verdict(queue->block, tag, queue->instance->tag_bytes);
}
#endif
