/* Between avr.c and avr_simulator.c. An AVR has no semihosting of its own, so a write to this port
 * asks for an operation of semihosting.h, or one below. Its number is in r25:r24, which get the
 * result, and its arguments are 16-bit words at r23:r22.
 */
#ifndef AVR_SIMULATOR_H
#define AVR_SIMULATOR_H

/* GPIOR0, as `out` numbers it. */
enum { SEMIHOSTING_PORT = 0x1E };

enum {
    /* Stores the low 32 bits of the count of cycles. */
    SYS_ELAPSED = 0x30,
    /* From now on, a stack that reaches below r23:r22 ends the program. */
    SYS_LIMIT_STACK = 0x100,
};

#endif
