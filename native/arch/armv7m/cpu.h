/* Cortex-M3 and later: Keccak, Xoodoo and Ascon in assembly. Under FDPIC a pointer to a function
 * is not its address, which the masked rounds assume.
 */
#if !defined(LWC_CPU_ARMV7M) && defined(__ELF__) && defined(__thumb2__) &&                         \
    __ARM_ARCH_PROFILE == 'M' && !defined(__FDPIC__)
#define LWC_CPU_ARMV7M

/* Only code that never touches r9. */
#ifndef LWC_RESERVES_R9
#ifdef __ARM_RWPI
#define LWC_RESERVES_R9 1
#else
#define LWC_RESERVES_R9 0
#endif
#endif

#define LWC_SPILLS_LATE 1

/* Even in the size profile, since compiled code would not keep the shares apart. */
#define LWC_MASKS_IN_ASSEMBLY 1

/* In the size profile too, since it is the shortest. */
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define LWC_ASCON_ASSEMBLY_STACK_BYTES 36
#endif

#define LWC_KECCAK200_LADDERS lwc_armv7m_keccak200

/* Its state and two words to spare take every register. */
#if !LWC_SIZE_PROFILE && !LWC_RESERVES_R9
#define LWC_XOODOO_LADDERS lwc_armv7m_xoodoo
#endif

extern const struct lwc_kernel lwc_keccak200_x1_armv7m, lwc_keccak200_x4_armv7m;
extern const struct lwc_duplex_kernel lwc_xoodoo_x1_armv7m;
#endif
