/* Between bare.c and a processor's file. */
#ifndef BARE_H
#define BARE_H

#include "board.h"

/* Set up memory and run main. The stack pointer must be set. */
_Noreturn void bare_start(void);

/* Run main, where memory is set up. */
_Noreturn void bare_run(void);

/* For any trap. The stack pointer must be set anew, as an overflow may be the cause. */
_Noreturn void bare_fault(void);

/* One operation of Arm's semihosting interface, which RISC-V shares. */
uintptr_t bare_semihost(uintptr_t operation, const void *arguments);

#endif
