/* A word is 32 bits, little-endian. A field is a word and that many bytes. */
#ifndef TEST_FIELDS_H
#define TEST_FIELDS_H

#include "board.h"

typedef struct {
    uint8_t *bytes;
    size_t len;
} field;

static inline void require(bool condition, const char *complaint) {
    if (!condition) {
        board_fail(complaint);
    }
}

static inline field allocate(size_t len) {
    return (field){board_allocate(len), len};
}

static inline uint32_t load_word(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline size_t as_size(uint32_t word) {
    require((size_t)word == word, "A word does not fit a size_t.");
    return (size_t)word;
}

static inline size_t load_size(const uint8_t *bytes) {
    return as_size(load_word(bytes));
}

static inline void write_word(unsigned long word) {
    const uint8_t bytes[4] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                              (uint8_t)(word >> 24)};
    board_write(bytes, sizeof bytes);
}

static inline uint32_t read_word(void) {
    uint8_t bytes[4];
    require(board_read(bytes, sizeof bytes) == sizeof bytes, "A word is missing.");
    return load_word(bytes);
}

static inline field read_field(void) {
    const field result = allocate(as_size(read_word()));
    require(board_read(result.bytes, result.len) == result.len, "A field is cut short.");
    return result;
}

#endif
