/* The contract between the sponge modes and their kernels.
 *
 * A sponge is serial, so a kernel's width is that many independent messages. All of a state
 * and of the text is secret, and only the operation and the count are public.
 */
#ifndef LWC_DUPLEX_H
#define LWC_DUPLEX_H

#include "kernel.h"

enum { LWC_DUPLEX_STATE_BYTES = 48 };

/* One message's place in a kernel. Text may have any alignment, and `out` may equal `in`. */
typedef struct {
    _Alignas(8) uint8_t state[LWC_DUPLEX_STATE_BYTES];
    uint8_t *out;
    const uint8_t *in;
} lwc_duplex;

/* The first two only permute: in full, or with Ascon's eight rounds. The others are fused loops,
 * whose step leaves a full block behind as the mode does, and takes the next:
 *
 *     Xoodoo   add 1 to the byte after the block, and permute
 *     Ascon    eight rounds, or six in Ascon-128 of version 1.2
 *
 * The block is then added to the start of the state. When encrypting that sum is the output;
 * when decrypting it is, and the input takes its place.
 */
typedef enum {
    LWC_DUPLEX_PERMUTE,
    LWC_DUPLEX_PERMUTE_BRIEFLY,
    LWC_DUPLEX_HASH,
    LWC_DUPLEX_ABSORB,
    LWC_DUPLEX_ENCRYPT,
    LWC_DUPLEX_DECRYPT,
} lwc_duplex_op;

/* The bytes of a block. */
enum { LWC_XOODOO_HASH_RATE = 16, LWC_XOODOO_ABSORB_RATE = 44, LWC_XOODOO_TEXT_RATE = 24 };
enum { LWC_ASCON_RATE = 16, LWC_ASCON128_V12_RATE = 8 };

static inline size_t lwc_xoodoo_rate(lwc_duplex_op op) {
    return op == LWC_DUPLEX_HASH     ? LWC_XOODOO_HASH_RATE
           : op == LWC_DUPLEX_ABSORB ? LWC_XOODOO_ABSORB_RATE
                                     : LWC_XOODOO_TEXT_RATE;
}

/* Ascon's rounds from the one with this constant on, on five aligned words of the processor's own.
 * Where it is in assembly, the portable kernels call it.
 */
void lwc_ascon_rounds(void *state, unsigned first_constant);

typedef struct lwc_duplex_kernel {
    lwc_kernel_id id;
    size_t width;
    /* Do `steps` steps, 1 or more, on each of `width` lanes. Their pointers stay as they are. The
     * first two operations take one step.
     */
    void (*run)(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps, lwc_mark mark);
} lwc_duplex_kernel;

#endif
