/* One state of Ascon version 1.2, which reads the same 40 bytes as big-endian words. */
#define WORD_BYTES 8
#include "../shared/word.h"

#include "../shared/ascon/words.h"

static void run_128(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    run_steps(lanes[0], op, steps,
              (ascon_version){LWC_ASCON128_V12_RATE, FIRST_OF_SIX, true, false}, mark);
}

static void run_128a(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    run_steps(lanes[0], op, steps, (ascon_version){LWC_ASCON_RATE, FIRST_OF_EIGHT, true, false},
              mark);
}

const lwc_duplex_kernel lwc_ascon128_v12_x1 = {LWC_KERNEL_SINGLE, 1, run_128};
const lwc_duplex_kernel lwc_ascon128a_v12_x1 = {LWC_KERNEL_SINGLE, 1, run_128a};
