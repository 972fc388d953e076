/* RV32 with all 32 registers: Ascon and Keccak in assembly, the latter with Zbb's rotations where
 * there are any.
 */
#if !defined(LWC_CPU_RV32) && defined(__ELF__) && defined(__riscv) && __riscv_xlen == 32 &&        \
    !defined(__riscv_32e)
#define LWC_CPU_RV32

/* Even in the size profile, since compiled code would not keep the shares apart. */
#define LWC_MASKS_IN_ASSEMBLY 1

#if !LWC_SIZE_PROFILE
#define LWC_KECCAK200_LADDERS lwc_riscv_keccak200
#define LWC_ASCON_LADDERS lwc_riscv_ascon
#endif

extern const struct lwc_kernel lwc_keccak200_x1_rv32, lwc_keccak200_x4_rv32;
extern const struct lwc_duplex_kernel lwc_ascon_x1_rv32;
#endif
