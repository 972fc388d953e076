/* What the tracer writes into the firmware before each trace. */
#ifndef TEST_LEAKAGE_INPUTS_H
#define TEST_LEAKAGE_INPUTS_H

#include <stdint.h>

/* The longer passes the keystream that Xoodyak's decryption keeps. */
enum { TEXT_LEN = 28, LONG_TEXT_LEN = 270 };

typedef struct {
    /* The plain build's key is the first, and the second is then zero. */
    uint8_t shares[2][16];
    /* For the key's set-up, and for each of two messages. */
    uint8_t seeds[3][32];
    /* Random in both classes, so that ciphertext and tag, which are public, are alike in both. */
    uint8_t plaintext[LONG_TEXT_LEN];
} trace_inputs;

#endif
