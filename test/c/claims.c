/* What arch/x86/features.h finds on this processor if leaf 7 of CPUID claims the EBX and ECX given
 * in hexadecimal. The system's own answer about its registers is left as it is.
 */
#include "board.h"
#include "target.h"

#ifdef LWC_CPU_X86
#include <cpuid.h>
#include <stdlib.h>

static unsigned claimed_ebx, claimed_ecx;

static int claim(unsigned leaf, unsigned subleaf, unsigned *eax, unsigned *ebx, unsigned *ecx,
                 unsigned *edx) {
    const int has_leaf = __get_cpuid_count(leaf, subleaf, eax, ebx, ecx, edx);
    if (leaf == 7) {
        *ebx = claimed_ebx;
        *ecx = claimed_ecx;
    }
    return has_leaf;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler's name. */
#define __get_cpuid_count claim
#include "x86/features.h"

int main(int argc, char **argv) {
    if (argc != 3) {
        board_fail("Usage: claims EBX ECX");
    }
    claimed_ebx = (unsigned)strtoul(argv[1], NULL, 16);
    claimed_ecx = (unsigned)strtoul(argv[2], NULL, 16);
    board_print(has_gfni()     ? "avx512-gfni"
                : has_avx512() ? "avx512"
                : has_avx2()   ? "avx2"
                               : "none");
    return 0;
}
#else
int main(void) {
    board_fail("This needs x86-64.");
}
#endif
