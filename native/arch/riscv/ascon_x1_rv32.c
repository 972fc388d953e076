/* One state of Ascon-AEAD128 or of the hashes. The assembly takes text that is aligned. */
#include "../target.h"

#if defined(LWC_CPU_RV32) && !LWC_SIZE_PROFILE
#define WORD_BYTES 4
#include "../shared/word.h"

#include "../shared/duplex_words.h"

#include "generated/ascon_x1.inc"

_Static_assert(LWC_DUPLEX_PERMUTE == 0 && LWC_DUPLEX_ABSORB == 3 && LWC_DUPLEX_ENCRYPT == 4 &&
                   offsetof(lwc_duplex, out) == 48 && offsetof(lwc_duplex, in) == 52,
               "native/tools/asm/ascon-rv32.ts has these numbers.");

LWC_NOINLINE void run_misaligned(lwc_duplex *lane, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    lwc_mark_leaf(mark, ASCON_STEPS_STACK_BYTES);
    aligned_word *const state = (aligned_word *)lane->state;
    for (size_t at = 0; at != steps * LWC_ASCON_RATE; at += LWC_ASCON_RATE) {
        ascon_steps(lane, LWC_DUPLEX_PERMUTE_BRIEFLY, 1);
        if (op == LWC_DUPLEX_ABSORB) {
            absorb_block(state, lane->in + at, LWC_ASCON_RATE, true);
        } else {
            crypt_block(state, lane->out + at, lane->in + at, LWC_ASCON_RATE,
                        op == LWC_DUPLEX_DECRYPT, true);
        }
    }
}

static void run(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    if (op >= LWC_DUPLEX_ABSORB && goes_by_bytes(lanes[0], op)) {
        run_misaligned(lanes[0], op, steps, mark);
    } else {
        lwc_mark_leaf(mark, ASCON_STEPS_STACK_BYTES);
        ascon_steps(lanes[0], op, steps);
    }
}

const lwc_duplex_kernel lwc_ascon_x1_rv32 = {LWC_KERNEL_SINGLE, 1, run};
#endif
