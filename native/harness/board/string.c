/* The C library's part, a byte at a time as in the smallest ones, so that no measurement
 * owes anything to a fast memcpy.
 */
#include "board.h"

void *memcpy(void *to, const void *from, size_t len) {
    for (size_t i = 0; i < len; i++) {
        ((uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    }
    return to;
}

void *memset(void *bytes, int value, size_t len) {
    for (size_t i = 0; i < len; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)value;
    }
    return bytes;
}

int memcmp(const void *a, const void *b, size_t len) {
    int difference = 0;
    for (size_t i = 0; i < len && difference == 0; i++) {
        difference = ((const uint8_t *)a)[i] - ((const uint8_t *)b)[i];
    }
    return difference;
}

size_t strlen(const char *text) {
    size_t len = 0;
    while (text[len] != 0) {
        len++;
    }
    return len;
}

int strcmp(const char *a, const char *b) {
    return memcmp(a, b, strlen(a) + 1);
}
