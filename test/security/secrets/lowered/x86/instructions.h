/* Stands in for arch/x86/instructions.h: those instructions in plain C, as Intel's manual defines
 * them. No branch or address depends on a value.
 */
#ifndef TEST_LOWERED_INSTRUCTIONS_H
#define TEST_LOWERED_INSTRUCTIONS_H

/* MemorySanitizer takes any secret operand of an asm statement for a fault. */
LWC_INLINE word hidden(word value) {
    return value;
}

LWC_INLINE word pinned(word value) {
    return value;
}

LWC_INLINE void leave_vectors(void) {
}

#if WORD_BYTES == 64
LWC_INLINE word look_up_bits(unsigned table, word a, word b, word c) {
    word result = {0};
    LWC_UNROLL
    for (unsigned row = 0; row < 8; row++) {
        if (table >> row & 1) {
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
        }
    }
    return result;
}

#define TERNARY look_up_bits
#endif

#ifdef USES_GFNI
LWC_NOINLINE word multiply_bits(word matrix, word bytes) {
    uint8_t rows[WORD_BYTES];
    uint8_t values[WORD_BYTES];
    lwc_copy(rows, &matrix, sizeof rows);
    lwc_copy(values, &bytes, sizeof values);
    for (size_t j = 0; j < WORD_BYTES; j++) {
        unsigned product = 0;
        for (size_t i = 0; i < 8; i++) {
            product |= (unsigned)__builtin_parity(values[j] & rows[j / 8 * 8 + 7 - i]) << i;
        }
        values[j] = (uint8_t)product;
    }
    lwc_copy(&bytes, values, sizeof values);
    return bytes;
}

LWC_NOINLINE word permute_bytes(word value, octets indices) {
    octets result;
    for (size_t i = 0; i < WORD_BYTES; i++) {
        result[i] = ((octets)value)[(uint8_t)indices[i] % WORD_BYTES];
    }
    return (word)result;
}
#endif

#endif
