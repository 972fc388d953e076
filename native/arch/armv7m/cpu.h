/* Cortex-M3 and later: Keccak and Xoodoo in assembly. It borrows r9, which under RWPI an interrupt
 * may need at any time.
 */
#if !defined(LWC_CPU_ARMV7M) && defined(__ELF__) && defined(__thumb2__) &&                         \
    __ARM_ARCH_PROFILE == 'M' && !defined(__ARM_RWPI)
#define LWC_CPU_ARMV7M

#define LWC_SPILLS_LATE 1

/* Even in the size profile, since compiled code would not keep the shares apart. */
#define LWC_MASKS_IN_ASSEMBLY 1

#if !LWC_SIZE_PROFILE
#define LWC_KECCAK200_LADDERS lwc_armv7m_keccak200
#define LWC_XOODOO_LADDERS lwc_armv7m_xoodoo
#endif

extern const struct lwc_kernel lwc_keccak200_x4_armv7m;
extern const struct lwc_duplex_kernel lwc_xoodoo_x1_armv7m;
#endif
