/* Cortex-M0, M0+ and M23: Ascon and Xoodoo in assembly, which leaves r9 alone. */
#if !defined(LWC_CPU_ARMV6M) && defined(__ELF__) && defined(__thumb__) && !defined(__thumb2__) &&  \
    __ARM_ARCH_PROFILE == 'M'
#define LWC_CPU_ARMV6M

/* Its frames are larger, and a batch takes so long that the moves hardly count. */
#define LWC_SLIDING_BATCHES 1

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define LWC_ASCON_ASSEMBLY_STACK_BYTES 40
#endif

#if !LWC_SIZE_PROFILE
#define LWC_XOODOO_LADDERS lwc_armv6m_xoodoo
#endif

extern const struct lwc_duplex_kernel lwc_xoodoo_x1_armv6m;
#endif
