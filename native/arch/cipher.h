/* The contract between the block-cipher modes and their kernels.
 *
 * A kernel enciphers any number of independent blocks under one key, or advances a fixed
 * number of serial chains under a key each. It knows nothing of padding or tags. Buffers may
 * have any alignment. Every byte that it is given is secret, and only counts are public.
 *
 * A schedule is the same for all of a cipher's kernels, so any key can join any batch.
 */
#ifndef LWC_CIPHER_H
#define LWC_CIPHER_H

#include "block128.h"
#include "kernel.h"

enum { LWC_AES_ROUNDS = 10, LWC_AES_SCHEDULE_WORDS = 4 * (LWC_AES_ROUNDS + 1) };
enum { LWC_GIFT_ROUNDS = 40, LWC_GIFT_SCHEDULE_WORDS = 2 * LWC_GIFT_ROUNDS };

/* FIPS 197's round keys as bytes, and those of its equivalent inverse cipher in order of use. */
void lwc_aes_expand(uint32_t *schedule, const uint8_t *key, lwc_mark mark);
void lwc_aes_invert(uint32_t *inverse, const uint32_t *schedule, lwc_mark mark);

/* The two words of each round, in that round's fixsliced layout. */
void lwc_gift_expand(uint32_t *schedule, const uint8_t *key, lwc_mark mark);

/* GIFT's kernels take the sliced order, GIFTb-128. This converts from the order of its paper,
 * or back. `out` may equal `in`.
 */
void lwc_gift_reorder(uint8_t *out, const uint8_t *in, size_t count, bool to_sliced, lwc_mark mark);

typedef struct {
    lwc_block128 value;
    const uint32_t *schedule;
    const uint8_t *in;
    uint8_t *out;
} lwc_chain;

/* A step, on the next block of text:
 *
 *     ABSORB    value = E(value) ^ in
 *     STREAM    value = E(value),  out = in ^ value       `out` may lie at or before `in`
 */
typedef enum { LWC_CHAIN_ABSORB, LWC_CHAIN_STREAM } lwc_chain_op;

/* `out` may equal `in`. */
typedef void lwc_cipher_call(uint8_t *out, const uint8_t *in, size_t count,
                             const uint32_t *schedule, lwc_mark mark);

typedef struct lwc_cipher_kernel {
    lwc_kernel_id id;
    /* Blocks at a time, and chains in a call. */
    size_t width;
    lwc_cipher_call *encrypt;
    /* Takes the inverse schedule. NULL for GIFT, which no mode inverts. */
    lwc_cipher_call *decrypt;
    /* Do `steps` steps on each of `width` chains, of which several may be the same one. Their
     * pointers stay as they are.
     */
    void (*run)(lwc_chain *const *chains, lwc_chain_op op, size_t steps, lwc_mark mark);
} lwc_cipher_kernel;

#endif
