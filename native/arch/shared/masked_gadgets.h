/* The functions that touch both shares, from native/tools/asm/masked-rounds.ts.
 *
 * `words` are groups of a few wires: first share 0 of each wire, then share 1. A round puts each
 * group through the nonlinear layer. It then calls step(words, constant), and step on share 1 with
 * 0.
 */
#ifndef LWC_MASKED_GADGETS_H
#define LWC_MASKED_GADGETS_H

#include "../masked.h"

/* For a gadget and the step that it calls, which have no mark to lower. */
enum {
    GADGET_STACK_BYTES =
        LWC_HELPER_STACK_BYTES + (LWC_MASKS_IN_ASSEMBLY ? 192 : 256) * LWC_FRAME_GROWTH
};

typedef void linear_step(uint32_t *share, uint32_t constant);

#if LWC_MASKS_IN_ASSEMBLY
/* The processor's folder defines them. No stub of a dynamic linker may run in between. */
#pragma GCC visibility push(hidden)
void lwc_gadget_each_share(void *context, void (*step)(void *context, size_t share));
/* `len` is not 0. */
void lwc_gadget_add_shares(uint8_t *out, const uint8_t *in, uint8_t *const *shares, size_t len);

typedef void masked_round(uint32_t *words, uint32_t constant, linear_step *step,
                          const uint32_t *random);
masked_round lwc_gadget_and_round, lwc_gadget_keccak_round, lwc_gadget_spongent_round;

void lwc_gadget_xoodoo_rounds(void *share0, void *share1, const uint32_t *constants,
                              const uint32_t *random);
#pragma GCC visibility pop
#else
#include "../portable/generated/masked_rounds.inc"
#endif

/* For a last round, whose linear part comes with the unpacking. */
/* NOLINTNEXTLINE(readability-non-const-parameter): it has the type of a step. */
static inline void no_step(uint32_t *share, uint32_t constant) {
    (void)share, (void)constant;
}

/* A permutation's state, as bytes and as its rounds have it. */
typedef struct {
    uint32_t words[24];
    const lwc_shares *bytes;
} packed;

#endif
