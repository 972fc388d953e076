/* For assembly that borrows r9, which a platform that reserves it may need in any interrupt.
 *
 * No macro tells of -ffixed-r9 or -msingle-pic-base, and GCC accepts a clobber of a fixed register.
 * But no compiler allocates one. So this asks for a high register and rules out all the others.
 * It is never called, and its name is what the error shows.
 */
#ifndef LWC_BORROWS_R9_H
#define LWC_BORROWS_R9_H

#define ALL_BUT_R9 "r8", "r10", "r11", "r12", "lr"

__attribute__((used)) static void r9_is_reserved_so_define_LWC_RESERVES_R9(void) {
    unsigned r9 = 0;
    __asm__ volatile("" : "=h"(r9) : : ALL_BUT_R9); /* r9 is reserved: define LWC_RESERVES_R9=1 */
    (void)r9;
}

#endif
