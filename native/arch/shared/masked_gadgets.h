/* The functions that touch both shares, from native/tools/asm/masked-rounds.ts.
 *
 *     each_share(context, step)
 *     add_shares(out, in, shares, len)                len is not 0
 *     NAME_round(words, constant, step, random)
 *
 * `words` are groups of a few wires: first share 0 of each wire, then share 1. A round puts each
 * group through the nonlinear layer. It then calls step(words, constant), and step on share 1 with
 * 0.
 */
#ifndef LWC_MASKED_GADGETS_H
#define LWC_MASKED_GADGETS_H

#include "masked.h"

typedef void linear_step(uint32_t *share, uint32_t constant);

/* Even the size profile needs the assembly. It borrows r9, as the other kernels' does. */
#if LWC_PORTABLE || !defined(__ELF__)
#elif defined(__thumb2__) && __ARM_ARCH_PROFILE == 'M' && !defined(__ARM_RWPI)
#define MASKS_ON_ARMV7M
#elif defined(__riscv) && __riscv_xlen == 32 && !defined(__riscv_32e)
#define MASKS_ON_RV32
#endif

#if defined(MASKS_ON_ARMV7M)
#include "armv7m/generated/masked_rounds.inc"
#elif defined(MASKS_ON_RV32)
#include "riscv/generated/masked_rounds.inc"
#else
#include "portable/generated/masked_rounds.inc"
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
