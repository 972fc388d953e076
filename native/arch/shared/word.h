/* A machine word as the kernels' vector type. Define WORD_BYTES, 4 or 8, first. */
#ifndef LWC_WORD_H
#define LWC_WORD_H

/* Firmware is often built with -Os, which would make these kernels five times slower. */
#if __SIZEOF_POINTER__ == 4
#define LWC_UNROLLS_FOR_SIZE_TOO
#endif

#include "../kernel.h"

#if WORD_BYTES == 8
typedef uint64_t word;
#else
typedef uint32_t word;
#endif

#if defined(__riscv) || defined(__aarch64__)
#define WORD_REGISTERS 32
#else
#define WORD_REGISTERS 16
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

/* Where words must be aligned, memcpy would be a call. */
LWC_INLINE word load_word(const uint8_t *bytes) {
    word value = 0;
    if (LWC_HAS_UNALIGNED) {
        lwc_copy(&value, bytes, sizeof value);
        return little_endian(value);
    }
    LWC_UNROLL
    for (size_t i = 0; i < sizeof value; i++) {
        value |= (word)bytes[i] << 8 * i;
    }
    return value;
}

LWC_INLINE void store_word(uint8_t *bytes, word value) {
    if (LWC_HAS_UNALIGNED) {
        value = little_endian(value);
        lwc_copy(bytes, &value, sizeof value);
        return;
    }
    LWC_UNROLL
    for (size_t i = 0; i < sizeof value; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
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
