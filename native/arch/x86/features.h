/* What this processor and its operating system can run. */
#ifndef LWC_X86_FEATURES_H
#define LWC_X86_FEATURES_H

#include <cpuid.h>

#include "../platform.h"

typedef struct {
    unsigned eax, ebx, ecx, edx;
} cpuid_leaf;

/* All zero if the processor has no such leaf. */
static inline cpuid_leaf read_cpuid(unsigned number) {
    cpuid_leaf leaf = {0};
    (void)__get_cpuid_count(number, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
    return leaf;
}

static inline bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

/* Whether the system saves these groups of registers when it switches threads. */
static inline bool saves_registers(unsigned groups) {
    if (!has_all(read_cpuid(1).ecx, bit_OSXSAVE)) {
        return false;
    }
    unsigned saved = 0;
    __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
    return has_all(saved, groups);
}

enum { XMM_AND_YMM = 0x06, MASKS_AND_ZMM = 0xE0 };

static inline bool has_ssse3(void) {
    return has_all(read_cpuid(1).ecx, bit_SSSE3);
}

static inline bool has_aes(void) {
    return has_all(read_cpuid(1).ecx, bit_SSSE3 | bit_AES);
}

static inline bool has_avx2(void) {
    return has_all(read_cpuid(1).ecx, bit_SSSE3 | bit_AVX) &&
           has_all(read_cpuid(7).ebx, bit_AVX2) && saves_registers(XMM_AND_YMM);
}

static inline bool has_avx512(void) {
    return has_all(read_cpuid(7).ebx, bit_AVX512F | bit_AVX512BW) && has_avx2() &&
           saves_registers(MASKS_AND_ZMM);
}

/* In leaf 7. An old compiler has no names for them. */
enum { VBMI_BIT = 1 << 1, GFNI_BIT = 1 << 8 };

/* On AVX-512's registers: some processors have GFNI without them. */
static inline bool has_gfni(void) {
    return has_all(read_cpuid(7).ecx, VBMI_BIT | GFNI_BIT) && has_avx512();
}

#endif
