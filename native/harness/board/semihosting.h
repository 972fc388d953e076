/* The part of Arm's semihosting interface that bare.c uses. */
#ifndef SEMIHOSTING_H
#define SEMIHOSTING_H

enum { SYS_OPEN = 1, SYS_WRITE = 5, SYS_READ = 6, SYS_GET_CMDLINE = 0x15, SYS_EXIT = 0x20 };

/* The modes in which ":tt" is each standard stream. */
enum { CONSOLE_INPUT = 0, CONSOLE_OUTPUT = 4, CONSOLE_ERRORS = 8 };

#endif
