/* Gathers independent block operations E(W, B) = P(B ^ W) ^ W into wide kernel calls.
 *
 * Work is queued in runs of consecutive blocks, which may belong to different
 * messages and keys. A run's input is read at once, except the text that keystream
 * is added to and the tag to check. Its result is delivered, in order, when the queue
 * fills or is flushed. A `mask` argument is the first block's mask, and is left at
 * the first unused one.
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

#if LWC_MAX_WIDTH == 1
typedef struct {
    const lwc_elephant_instance *instance;
    const lwc_kernel *kernel;
    uint8_t block[LWC_ELEPHANT_MAX_BLOCK_BYTES + 1];
} lwc_queue;
#else
typedef enum { LWC_RUN_SUM, LWC_RUN_KEYSTREAM, LWC_RUN_WRITE_TAG, LWC_RUN_CHECK_TAG } lwc_run_kind;

typedef struct {
    lwc_run_kind kind;
    size_t blocks;
    size_t len;
    lwc_elephant_tally *tally;
    uint8_t *out;
    const uint8_t *in;
} lwc_run;

typedef struct {
    const lwc_elephant_instance *instance;
    const lwc_backend *backend;
    size_t block_count;
    size_t run_count;
    size_t masks_len;
    /* The most that the two buffers have held, which is what needs erasing. */
    size_t peak_block_count;
    size_t peak_masks_len;
    bool has_fused;
    lwc_run runs[LWC_MAX_GROUP];
    uint8_t blocks[LWC_MAX_WIDTH * LWC_ELEPHANT_MAX_BLOCK_BYTES];
    /* For each run a stretch of its mask sequence: a block, and a byte for each block. */
    uint8_t masks[LWC_MAX_GROUP * LWC_ELEPHANT_MAX_BLOCK_BYTES + LWC_MAX_WIDTH];
} lwc_queue;
#endif

void lwc_queue_open(lwc_queue *queue, const lwc_elephant_key *key);

/* Add E(mask, block) to the tally's sum, for each of `count` blocks. */
void lwc_queue_sum(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                   const uint8_t *blocks, size_t count);

/* The same for the blocks of pad(data), after which `mask` is spent. */
void lwc_queue_sum_padded(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *mask,
                          const uint8_t *data, size_t len);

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
void lwc_queue_close(lwc_queue *queue);

#endif
