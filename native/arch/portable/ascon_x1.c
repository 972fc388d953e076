/* One state of Ascon-AEAD128 or of the hashes, whose words are little-endian. */
#define WORD_BYTES 8
#include "../shared/word.h"

#include "../shared/ascon/words.h"

/* For a build with the hashes alone. */
#ifndef LWC_ONLY_PERMUTES
#define LWC_ONLY_PERMUTES 0
#endif

LWC_INLINE void run_any(lwc_duplex *duplex, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    const bool unrolls = LWC_HAS_WORD64 && !LWC_SIZE_PROFILE;
    run_steps(duplex, LWC_ONLY_PERMUTES ? LWC_DUPLEX_PERMUTE : op, steps,
              (ascon_version){LWC_ASCON_RATE, FIRST_OF_EIGHT, false, unrolls}, mark);
}

#if LWC_ASCON_ASSEMBLY_STACK_BYTES && !LWC_SIZE_PROFILE
LWC_NOINLINE void run_blocks(lwc_duplex *duplex, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    run_any(duplex, op, steps, mark);
}

/* A short message is three bare permutations, which should not pay for the loop's registers. */
static void run(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    if (op >= LWC_DUPLEX_ABSORB) {
        run_blocks(lanes[0], op, steps, mark);
        return;
    }
    lwc_mark_leaf(mark, LWC_ASCON_ASSEMBLY_STACK_BYTES);
    lwc_ascon_rounds(lanes[0]->state, op == LWC_DUPLEX_PERMUTE ? FIRST_OF_TWELVE : FIRST_OF_EIGHT);
}
#else
static void run(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    run_any(lanes[0], op, steps, mark);
}
#endif

const lwc_duplex_kernel lwc_ascon_x1 = {LWC_KERNEL_SINGLE, 1, run};
