/* A machine word as the kernels' vector type. Define WORD_BYTES, 4 or 8, first. */
#ifndef LWC_WORD_H
#define LWC_WORD_H

#include "kernel.h"

#if WORD_BYTES == 8
typedef uint64_t word;
#else
typedef uint32_t word;
#endif

/* The unit that shifts act on. */
typedef word word_element;

#include "exchange.h"

LWC_INLINE word little_endian(word value) {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    return value;
#elif WORD_BYTES == 8
    return __builtin_bswap64(value);
#else
    return __builtin_bswap32(value);
#endif
}

LWC_INLINE word load_word(const uint8_t *bytes) {
    word value;
    lwc_copy(&value, bytes, sizeof value);
    return little_endian(value);
}

LWC_INLINE void store_word(uint8_t *bytes, word value) {
    value = little_endian(value);
    lwc_copy(bytes, &value, sizeof value);
}

LWC_INLINE word rotate_word(word value, unsigned bits) {
#ifdef LWC_LACKS_ROTATION
    /* wasm2js would make a function call of anything that looks like one. */
    return opaque(value << bits) | (value >> (-bits % (8 * WORD_BYTES)));
#else
    return (value << bits) | (value >> (-bits % (8 * WORD_BYTES)));
#endif
}

/* Byte j of row i trades places with byte i of row j. */
LWC_INLINE void transpose_bytes(word *rows, size_t count) {
    LWC_UNROLL
    for (unsigned distance = 1; distance < count; distance *= 2) {
        exchange(rows, count, distance, 8 * distance);
    }
}

#endif
