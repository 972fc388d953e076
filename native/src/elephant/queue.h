/* Gathers independent block operations E(W, B) = P(B ^ W) ^ W into wide kernel calls.
 *
 * Work is queued in runs of consecutive blocks, which may belong to different
 * messages and keys. A run's input is read at once, except the text that keystream
 * is added to and the tag to check. Its result is delivered, in order, when the queue
 * fills or is flushed. A `mask` argument is the first block's mask, and is left at
 * the first unused one.
 *
 * A queue is too large to wipe whole after a short message. So it lies in a frame that touches no
 * secret, and the work is done below that:
 *
 *     LWC_OPEN_QUEUE(&queue, key);
 *     LWC_APART(task)(&queue, ...);
 *     lwc_queue_close(&queue);
 */
#ifndef LWC_ELEPHANT_QUEUE_H
#define LWC_ELEPHANT_QUEUE_H

#include "../aead.h"
#include "../backend.h"
#include "instance.h"

/* A tally's verdict, which is public. Zero refuses, so a wiped tally fails closed. */
enum { LWC_KEYSTREAM_REFUSED, LWC_KEYSTREAM_AWAITS_TAG, LWC_KEYSTREAM_ALLOWED };

static inline uint8_t lwc_verdict(const uint8_t *expected, const uint8_t *tag, size_t len) {
    return lwc_tags_match(expected, tag, len) ? LWC_KEYSTREAM_ALLOWED : LWC_KEYSTREAM_REFUSED;
}

/* Where RAM is scarce, the buffers fit the key's widest kernel, and not the build's. */
#define LWC_QUEUE_FITS_KEY (LWC_MAX_WIDTH > 1 && !LWC_HAS_PLANES && !LWC_CALLER_WIPES_STACK)

#if LWC_MAX_WIDTH == 1
typedef struct {
    const lwc_elephant_instance *instance;
    const lwc_kernel *kernel;
    lwc_guard guard;
    uint8_t block[LWC_ELEPHANT_MAX_BLOCK_BYTES + 1];
} lwc_queue;
#else
enum { LWC_RUN_SUM, LWC_RUN_KEYSTREAM, LWC_RUN_WRITE_TAG, LWC_RUN_CHECK_TAG };

/* Runs are never erased, so they have no padding, in which a copy could bring a secret along. */
typedef struct {
    size_t kind;
    size_t blocks;
    size_t len;
    lwc_elephant_tally *tally;
    uint8_t *out;
    const uint8_t *in;
} lwc_run;

/* For each run a stretch of its mask sequence: a block, and a byte for each block. */
#define LWC_QUEUE_MASK_BYTES(runs, width, n) ((runs) * (n) + (width))

typedef struct {
    const lwc_elephant_instance *instance;
    const lwc_backend *backend;
    lwc_guard guard;
    size_t block_count;
    size_t run_count;
    size_t masks_len;
    /* The most that the two buffers have held, which is what needs erasing. */
    size_t peak_block_count;
    size_t peak_masks_len;
#if LWC_QUEUE_FITS_KEY
    lwc_run *runs;
    uint8_t *blocks;
    uint8_t *masks;
#else
    lwc_run runs[LWC_MAX_GROUP];
    uint8_t blocks[LWC_MAX_WIDTH * LWC_ELEPHANT_MAX_BLOCK_BYTES];
    uint8_t masks[LWC_QUEUE_MASK_BYTES(LWC_MAX_GROUP, LWC_MAX_WIDTH, LWC_ELEPHANT_MAX_BLOCK_BYTES)];
#endif
} lwc_queue;
#endif

#if LWC_QUEUE_FITS_KEY
static inline size_t lwc_queue_room(const lwc_elephant_key *key) {
    const size_t width = key->backend->rungs[0].kernel->width;
    const size_t n = key->instance->block_bytes;
    return width * (sizeof(lwc_run) + n) + LWC_QUEUE_MASK_BYTES(width, width, n);
}

#define LWC_QUEUE_STORAGE(key) __builtin_alloca(lwc_queue_room(key))
#else
#define LWC_QUEUE_STORAGE(key) NULL
#endif

#if LWC_MAX_WIDTH == 1
LWC_ALWAYS_INLINE void lwc_queue_init(lwc_queue *queue, const lwc_elephant_key *key,
                                      void *storage) {
    (void)storage;
    queue->instance = key->instance;
    queue->kernel = key->backend->rungs[0].kernel;
}

LWC_ALWAYS_INLINE void lwc_queue_erase(lwc_queue *queue) {
    lwc_erase(queue->block, sizeof queue->block);
}
#else
void lwc_queue_init(lwc_queue *queue, const lwc_elephant_key *key, void *storage);
void lwc_queue_erase(lwc_queue *queue);
#endif

/* A macro, as the storage must last as long as the caller. So it must not stand in a loop. */
#define LWC_OPEN_QUEUE(queue, key)                                                                 \
    (lwc_queue_init(queue, key, LWC_QUEUE_STORAGE(key)), lwc_open_guard(&(queue)->guard))

LWC_ALWAYS_INLINE lwc_mark lwc_queue_mark(lwc_queue *queue) {
    return lwc_mark_of(&queue->guard);
}

/* lwc_queue_sum adds E(mask, block) to the tally's sum, for each of `count` blocks.
 * lwc_queue_sum_padded does the same for the blocks of pad(data), after which `mask` is spent.
 */
#if LWC_MAX_WIDTH == 1
/* Both in one, which saves flash. `len` counts bytes. */
void lwc_queue_sum_bytes(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                         const uint8_t *data, size_t len, bool pads);

LWC_ALWAYS_INLINE void lwc_queue_sum(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                                     const uint8_t *blocks, size_t count) {
    lwc_queue_sum_bytes(queue, tally, mask, blocks, count * queue->instance->block_bytes, false);
}

LWC_ALWAYS_INLINE void lwc_queue_sum_padded(lwc_queue *queue, lwc_elephant_tally *tally,
                                            uint8_t *mask, const uint8_t *data, size_t len) {
    lwc_queue_sum_bytes(queue, tally, mask, data, len, true);
}
#else
void lwc_queue_sum(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                   const uint8_t *blocks, size_t count);
void lwc_queue_sum_padded(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                          const uint8_t *data, size_t len);
#endif

/* out = in ^ keystream, if the tally's verdict allows it by then. */
void lwc_queue_keystream(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                         const uint8_t *nonce, uint8_t *out, const uint8_t *in, size_t len);

/* The tag is the start of E(mask, sum); the sum must be complete. Checking it settles
 * the verdict before any keystream queued later is delivered, even from the same call.
 */
void lwc_queue_write_tag(lwc_queue *queue, lwc_elephant_tally *tally, const uint8_t *mask,
                         uint8_t *tag);
void lwc_queue_check_tag(lwc_queue *queue, lwc_elephant_tally *tally, const uint8_t *mask,
                         const uint8_t *tag);

#if LWC_MAX_WIDTH == 1
static inline void lwc_queue_flush(lwc_queue *queue) {
    (void)queue;
}
#else
void lwc_queue_flush(lwc_queue *queue);
#endif

/* Flush, then erase the queue and the stack below it. */
LWC_ALWAYS_INLINE void lwc_queue_close(lwc_queue *queue) {
    if (LWC_MAX_WIDTH > 1) {
        LWC_APART(lwc_queue_flush)(queue);
    }
    if (!LWC_CALLER_WIPES_STACK) {
        lwc_queue_erase(queue);
    }
    lwc_close_guard(&queue->guard, LWC_OK);
}

#endif
