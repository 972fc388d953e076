#include "queue.h"

#if LWC_MAX_WIDTH > 1
#include "../../arch/block.h"
#include "planes.h"
#include "scans.h"

/* Where the stack is scarce, a frame that only queues must not lie above a fused loop's. */
#if LWC_QUEUE_FITS_KEY
#define BESIDE_FUSED LWC_NOINLINE
#define ABOVE_FUSED LWC_ALWAYS_INLINE
#else
#define BESIDE_FUSED LWC_ALWAYS_INLINE
#define ABOVE_FUSED static
#endif

/* Room for a block in whole words, which small processors clear faster. */
enum { PADDED_BYTES = (LWC_ELEPHANT_MAX_BLOCK_BYTES + 3) / 4 * 4 };

static const lwc_kernel *widest_kernel(const lwc_queue *queue) {
    return queue->backend->rungs[0].kernel;
}

static void clear(lwc_queue *queue) {
    queue->block_count = 0;
    queue->run_count = 0;
    queue->masks_len = 0;
}

void lwc_queue_init(lwc_queue *queue, const lwc_elephant_key *key, void *storage) {
    queue->instance = key->instance;
    queue->backend = key->backend;
#if LWC_QUEUE_FITS_KEY
    const size_t width = widest_kernel(queue)->width;
    queue->runs = storage;
    queue->blocks = (uint8_t *)(queue->runs + width);
    queue->masks = queue->blocks + width * key->instance->block_bytes;
#else
    (void)storage;
#endif
    if (!LWC_CALLER_WIPES_STACK) {
        queue->peak_block_count = 0;
        queue->peak_masks_len = 0;
    }
    clear(queue);
}

LWC_INLINE void deliver_keystream(const lwc_run *run, uint8_t *blocks, const uint8_t *masks,
                                  size_t n) {
    size_t at = 0;
    for (; at + n <= run->len; at += n, masks++) {
        lwc_xor3_block(run->out + at, blocks + at, masks, run->in + at, n);
    }
    if (at < run->len) {
        lwc_xor_block(blocks + at, blocks + at, masks, n);
        lwc_xor_bytes(run->out + at, run->in + at, blocks + at, run->len - at);
    }
}

LWC_INLINE void deliver_tag(const lwc_run *run, uint8_t *block, const uint8_t *mask) {
    lwc_xor_block(block, block, mask, 16);
    if (run->kind == LWC_RUN_WRITE_TAG) {
        lwc_copy_bytes(run->out, block, run->len);
    } else {
        run->tally->verdict = lwc_verdict(block, run->in, run->len);
    }
}

void lwc_queue_flush(lwc_queue *queue) {
    const size_t n = queue->instance->block_bytes;
    uint8_t *blocks = queue->blocks;
    const uint8_t *masks = queue->masks;
    lwc_permute_blocks(queue->backend, blocks, queue->block_count, n, lwc_queue_mark(queue));
    for (size_t i = 0; i < queue->run_count; i++) {
        const lwc_run run = queue->runs[i];
        if (run.kind == LWC_RUN_SUM) {
            lwc_sum_blocks(run.tally->sum, blocks, masks, run.blocks, n);
        } else if (run.kind != LWC_RUN_KEYSTREAM) {
            deliver_tag(&run, blocks, masks);
        } else if (run.tally->verdict == LWC_KEYSTREAM_ALLOWED) {
            deliver_keystream(&run, blocks, masks, n);
        }
        blocks += run.blocks * n;
        masks += n + run.blocks;
    }
    if (!LWC_CALLER_WIPES_STACK) {
        queue->peak_block_count = lwc_larger(queue->peak_block_count, queue->block_count);
        queue->peak_masks_len = lwc_larger(queue->peak_masks_len, queue->masks_len);
    }
    clear(queue);
}

void lwc_queue_erase(lwc_queue *queue) {
    lwc_erase(queue->blocks, queue->peak_block_count * queue->instance->block_bytes);
    lwc_erase(queue->masks, queue->peak_masks_len);
}

/* How many of `wanted` blocks the next run can take: at least one. */
static size_t make_room(lwc_queue *queue, size_t wanted) {
    const size_t width = widest_kernel(queue)->width;
    const bool lacks_runs = LWC_MAX_GROUP < LWC_MAX_WIDTH && queue->run_count == LWC_MAX_GROUP;
    if (queue->block_count == width || lacks_runs) {
        lwc_queue_flush(queue);
    }
    return lwc_smaller(wanted, width - queue->block_count);
}

/* A queued run's places. Its blocks are yet to be filled with input ^ mask. */
typedef struct {
    uint8_t *blocks;
    const uint8_t *masks;
} slots;

LWC_INLINE slots reserve(lwc_queue *queue, lwc_run run, const uint8_t *mask) {
    const size_t n = queue->instance->block_bytes;
    uint8_t *const blocks = queue->blocks + queue->block_count * n;
    uint8_t *const masks = queue->masks + queue->masks_len;
    queue->runs[queue->run_count++] = run;
    queue->block_count += run.blocks;
    queue->masks_len += n + run.blocks;

    lwc_copy_block(masks, mask, n);
    if (run.kind == LWC_RUN_SUM || run.kind == LWC_RUN_KEYSTREAM) {
        queue->instance->extend_masks(masks, run.blocks);
    }
    return (slots){blocks, masks};
}

/* Block i is at input[i * stride]. Returns the slots that follow. */
LWC_INLINE slots fill(slots at, size_t count, const uint8_t *input, size_t stride, size_t n) {
    for (size_t i = 0; i < count; i++) {
        lwc_xor_block(at.blocks + i * n, input + i * stride, at.masks + i, n);
    }
    return (slots){at.blocks + count * n, at.masks + count};
}

/* Queue a run for which there is room. Returns the mask that follows its last. */
LWC_INLINE const uint8_t *push(lwc_queue *queue, lwc_run run, const uint8_t *mask,
                               const uint8_t *input, size_t stride) {
    const size_t n = queue->instance->block_bytes;
    return fill(reserve(queue, run, mask), run.blocks, input, stride, n).masks;
}

/* The batches of `count` blocks that should bypass the queue, for stripes or a fused loop. */
static size_t fused_batches(const lwc_queue *queue, size_t count) {
    const size_t least = queue->backend->fused_min_blocks;
    return least > 0 && count >= least ? count / widest_kernel(queue)->width : 0;
}

/* Sums if `out` is NULL, and otherwise adds keystream. */
ABOVE_FUSED void run_fused(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                           const uint8_t *nonce_block, uint8_t *out, const uint8_t *in,
                           size_t batches) {
#if LWC_HAS_PLANES
    if (!LWC_HAS_FUSED_LOOPS || widest_kernel(queue)->planes) {
        const lwc_stripes run = {out ? NULL : tally->sum, mask, nonce_block, out, in, batches};
        lwc_with_planes(queue->instance, queue->backend, lwc_run_stripes, &run,
                        lwc_queue_mark(queue));
        return;
    }
#endif
    const lwc_kernel *const kernel = widest_kernel(queue);
    const size_t n = queue->instance->block_bytes;
    uint8_t masks[LWC_ELEPHANT_MAX_BLOCK_BYTES + LWC_MAX_FUSED_WIDTH];
    lwc_copy_block(masks, mask, n);
    queue->instance->extend_masks(masks, kernel->width);
    lwc_trace_kernel(kernel->id);
    if (out) {
        kernel->keystream(out, in, batches, nonce_block, masks, lwc_queue_mark(queue));
    } else {
        kernel->absorb(tally->sum, in, batches, masks, lwc_queue_mark(queue));
    }
    lwc_copy_block(mask, masks, n);
}

BESIDE_FUSED void queue_blocks(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                               const uint8_t *blocks, size_t count) {
    const size_t n = queue->instance->block_bytes;
    lwc_mark_frame(lwc_queue_mark(queue));
    while (count > 0) {
        const lwc_run run = {
            .kind = LWC_RUN_SUM, .blocks = make_room(queue, count), .tally = tally};
        lwc_copy_block(mask, push(queue, run, mask, blocks, n), n);
        blocks += run.blocks * n;
        count -= run.blocks;
    }
}

ABOVE_FUSED void sum_blocks(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                            const uint8_t *blocks, size_t count) {
    const size_t n = queue->instance->block_bytes;
#if LWC_HAS_SCANS
    const size_t scanned = lwc_blocks_to_scan(queue->backend, count);
    if (scanned > 0) {
        lwc_scan(&(lwc_scan_run){queue->instance, widest_kernel(queue), mask, blocks, scanned * n,
                                 scanned, .sum = tally->sum},
                 lwc_queue_mark(queue));
        blocks += scanned * n;
        count -= scanned;
    }
#endif
    const size_t batches = fused_batches(queue, count);
    if (batches > 0) {
        const size_t done = batches * widest_kernel(queue)->width;
        run_fused(queue, tally, mask, NULL, NULL, blocks, batches);
        blocks += done * n;
        count -= done;
    }
    queue_blocks(queue, tally, mask, blocks, count);
}

void lwc_queue_sum(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                   const uint8_t *blocks, size_t count) {
    sum_blocks(queue, tally, mask, blocks, count);
}

/* The queue has room for the `whole` blocks and the padded one. */
BESIDE_FUSED void queue_padded(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                               const uint8_t *data, size_t whole, size_t rest_len) {
    const size_t n = queue->instance->block_bytes;
    _Alignas(4) uint8_t last[PADDED_BYTES] = {0};
    lwc_mark_frame(lwc_queue_mark(queue));
    if (rest_len > 0) {
        lwc_copy_bytes(last, data + whole * n, rest_len);
    }
    last[rest_len] = LWC_ELEPHANT_PADDING;
    const lwc_run run = {.kind = LWC_RUN_SUM, .blocks = whole + 1, .tally = tally};
    fill(fill(reserve(queue, run, mask), whole, data, n, n), 1, last, 0, n);
}

void lwc_queue_sum_padded(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                          const uint8_t *data, size_t len) {
    const size_t n = queue->instance->block_bytes;
    size_t whole = len / n;
    const size_t rest_len = len - whole * n;
#if LWC_HAS_SCANS
    if (lwc_blocks_to_scan(queue->backend, whole + 1) > whole) {
        lwc_scan(&(lwc_scan_run){queue->instance, widest_kernel(queue), mask, data, len, whole + 1,
                                 .sum = tally->sum},
                 lwc_queue_mark(queue));
        return;
    }
#endif
    if (make_room(queue, whole + 1) <= whole) {
        sum_blocks(queue, tally, mask, data, whole);
        data += whole * n;
        whole = 0;
        make_room(queue, 1);
    }
    queue_padded(queue, tally, mask, data, whole, rest_len);
}

void lwc_queue_keystream(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                         const uint8_t *nonce, uint8_t *out, const uint8_t *in, size_t len) {
    lwc_mark_frame(lwc_queue_mark(queue));
    const size_t n = queue->instance->block_bytes;
    _Alignas(4) uint8_t nonce_block[PADDED_BYTES] = {0};
    lwc_copy_bytes(nonce_block, nonce, LWC_ELEPHANT_NONCE_BYTES);

#if LWC_HAS_SCANS
    const size_t scanned = lwc_blocks_to_scan(queue->backend, len / n + (len % n > 0));
    if (scanned > 0 && tally->verdict == LWC_KEYSTREAM_AWAITS_TAG) {
        lwc_queue_flush(queue);
    }
    if (scanned > 0 && tally->verdict == LWC_KEYSTREAM_ALLOWED) {
        const size_t done = lwc_smaller(len, scanned * n);
        lwc_scan(&(lwc_scan_run){queue->instance, widest_kernel(queue), mask, in, done, scanned,
                                 .out = out, .nonce_block = nonce_block},
                 lwc_queue_mark(queue));
        out += done;
        in += done;
        len -= done;
    }
#endif
    const size_t batches = fused_batches(queue, len / n);
    if (batches > 0 && tally->verdict == LWC_KEYSTREAM_AWAITS_TAG) {
        lwc_queue_flush(queue);
    }
    if (batches > 0 && tally->verdict == LWC_KEYSTREAM_ALLOWED) {
        const size_t done = batches * widest_kernel(queue)->width * n;
        run_fused(queue, tally, mask, nonce_block, out, in, batches);
        out += done;
        in += done;
        len -= done;
    }
    while (len > 0 && tally->verdict != LWC_KEYSTREAM_REFUSED) {
        const size_t blocks = make_room(queue, (len - 1) / n + 1);
        const lwc_run run = {
            LWC_RUN_KEYSTREAM, blocks, lwc_smaller(len, blocks * n), tally, out, in};
        lwc_copy_block(mask, push(queue, run, mask, nonce_block, 0), n);
        out += run.len;
        in += run.len;
        len -= run.len;
    }
}

static void push_tag(lwc_queue *queue, lwc_run run, const uint8_t *mask) {
    run.blocks = make_room(queue, 1);
    run.len = queue->instance->tag_bytes;
    push(queue, run, mask, run.tally->sum, 0);
}

void lwc_queue_write_tag(lwc_queue *queue, lwc_elephant_tally *tally, const uint8_t *mask,
                         uint8_t *tag) {
    push_tag(queue, (lwc_run){.kind = LWC_RUN_WRITE_TAG, .tally = tally, .out = tag}, mask);
}

void lwc_queue_check_tag(lwc_queue *queue, lwc_elephant_tally *tally, const uint8_t *mask,
                         const uint8_t *tag) {
    tally->verdict = LWC_KEYSTREAM_AWAITS_TAG;
    push_tag(queue, (lwc_run){.kind = LWC_RUN_CHECK_TAG, .tally = tally, .in = tag}, mask);
}
#endif
