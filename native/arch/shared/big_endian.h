/* A block as four big-endian words. Needs word.h, with 32-bit words. */
#ifndef LWC_BIG_ENDIAN_H
#define LWC_BIG_ENDIAN_H

LWC_INLINE void read_words(uint32_t words[4], const uint8_t *bytes) {
    LWC_UNROLL
    for (size_t i = 0; i < 4; i++, bytes += 4) {
        words[i] = (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 |
                   bytes[3];
    }
}

LWC_INLINE void write_words(uint8_t *bytes, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t words[4] = {a, b, c, d};
    LWC_UNROLL
    for (size_t i = 0; i < 4; i++, bytes += 4) {
        if (LWC_HAS_UNALIGNED) {
            store_word(bytes, __builtin_bswap32(words[i]));
            continue;
        }
        LWC_UNROLL
        for (size_t j = 0; j < 4; j++) {
            bytes[j] = (uint8_t)(words[i] >> (24 - 8 * j));
        }
    }
}

#endif
