/* Elephant with a message, or a stripe of one, in each lane of the widest kernel. Masks and sums
 * then stay in the kernel's layout, and text is packed or unpacked once. kernel.h explains planes.
 */
#ifndef LWC_ELEPHANT_PLANES_H
#define LWC_ELEPHANT_PLANES_H

#include "../backend.h"
#include "../../arch/block.h"
#include "instance.h"

#if LWC_HAS_PLANES
/* Text goes a chunk at a time: so many blocks of each lane. Seven of Delirium's nearly fill eleven
 * squares of 16 bytes. Wider kernels take fewer, to spare the stack, unless the buffers lie
 * elsewhere.
 */
#define LWC_CHUNK_BLOCKS(width)                                                                    \
    ((width) <= 32 ? 7 : LWC_CALLER_WIPES_STACK ? 4 : (width) <= 64 ? 3 : (width) <= 256 ? 2 : 1)

/* A lane's share of `bytes`, which also takes a key, and of all the buffers below. */
#define LWC_LANE_STRIDE(n, blocks) ((blocks) * ((n) + 1) > 32 ? (blocks) * ((n) + 1) : 32)
#define LWC_LANE_BYTES(n, blocks) (4 * (n) + 2 + (blocks) * ((n) + 2) + LWC_LANE_STRIDE(n, blocks))

/* All of the buffers are secret. */
typedef struct {
    const lwc_elephant_instance *instance;
    const lwc_plane_loops *loops;
    size_t width;
    size_t block_bytes;
    size_t chunk_blocks;
    /* Of a lane in `bytes`. */
    size_t stride;

    /* Planes: a key's `masks`. */
    uint8_t *key;
    /* Planes: a mask, and room for it to slide through a chunk. */
    uint8_t *masks;
    /* Planes: a block each. */
    uint8_t *nonce;
    uint8_t *sum;
    /* Planes: a chunk, and a plane more for each of its blocks. */
    uint8_t *chunk;
    /* As much again, a lane after the other. */
    uint8_t *bytes;

    lwc_mark mark;
} lwc_planes;

typedef void lwc_planes_task(const lwc_planes *planes, const void *argument);

/* Runs `task` on buffers for the ladder's widest kernel. It always succeeds. */
lwc_status lwc_with_planes(const lwc_elephant_instance *instance, const lwc_backend *backend,
                           lwc_planes_task *task, const void *argument, lwc_mark mark);

#if LWC_CALLER_WIPES_STACK
/* From the embedder, which wipes them with the stack. Not on it, or every call would pay for that.
 */
uint8_t *lwc_borrow_planes(size_t len);
#endif

static inline uint8_t *lwc_lane_bytes(const lwc_planes *planes, size_t lane) {
    return planes->bytes + lane * planes->stride;
}

/* Between the first `len` of each lane's `bytes`, and planes. */
static inline void lwc_pack(const lwc_planes *planes, uint8_t *to, size_t len) {
    planes->loops->pack(to, planes->bytes, planes->stride, len, planes->mark);
}

static inline void lwc_unpack(const lwc_planes *planes, uint8_t *from, size_t len) {
    planes->loops->unpack(planes->bytes, planes->stride, from, len, planes->mark);
}

/* Leaves the keystream of the next `blocks` in each lane's `bytes`. */
static inline void lwc_make_keystream(const lwc_planes *planes, size_t blocks) {
    planes->loops->keystream(planes->chunk, planes->nonce, planes->masks, blocks, planes->mark);
    lwc_unpack(planes, planes->chunk, blocks * planes->block_bytes);
}

/* As in block.h, for any length. */
void lwc_copy_text(uint8_t *out, const uint8_t *in, size_t len);
void lwc_xor_text(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len);

/* In stripes.c. For `batches` times the width of whole blocks, it adds E(mask, block) to `sum`, or,
 * without one, keystream to the text. `mask` is left at the first unused one.
 */
typedef struct {
    uint8_t *sum;
    uint8_t *mask;
    const uint8_t *nonce_block;
    uint8_t *out;
    const uint8_t *in;
    size_t batches;
} lwc_stripes;

lwc_planes_task lwc_run_stripes;

/* So many are sorted together. */
enum { LWC_SORTED_PACKETS = LWC_MAX_WIDTH > 128 ? 2048 : 512 };

/* In packets.c. It settles those LWC_PENDING messages that fill lanes well, and leaves the rest. */
void lwc_run_packets(lwc_message *messages, size_t count, bool decrypts);
#endif

/* The status of a message that has passed its checks, and is yet to run. No check gives it. */
#define LWC_PENDING LWC_ERR_UNAVAILABLE

#endif
