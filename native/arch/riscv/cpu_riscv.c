/* Which kernel runs when on RV32. */
#include "../ladder.h"

#if defined(LWC_CPU_RV32) && !LWC_SIZE_PROFILE
const lwc_ladder lwc_riscv_keccak200[] = {
    {.rungs = {{&lwc_keccak200_x4_rv32, 2}, {&lwc_keccak200_x1_rv32, 1}}, .fused_min_blocks = 12},
};

const lwc_duplex_ladder lwc_riscv_ascon[] = {{.kernels = {&lwc_ascon_x1_rv32}}};
#endif
