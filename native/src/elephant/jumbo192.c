/* Jumbo-192's parameters. docs/research.md says how they were chosen. */
#include <lwc/research.h>

#include "instance.h"

enum { BLOCK_BYTES = 24 };

static void extend_masks(uint8_t *s, size_t count) {
    for (size_t i = 0; i < count; i++) {
        s[i + BLOCK_BYTES] = lwc_rotate_byte(s[i], 1) ^ (uint8_t)(s[i + 3] << 7 | s[i + 7] >> 7);
    }
}

static const uint8_t polynomial[] = {154, 147, 7, 0};

const lwc_elephant_instance lwc_jumbo192_instance = {
    .block_bytes = BLOCK_BYTES,
    .tag_bytes = LWC_JUMBO192_TAG_BYTES,
    .extend_masks = extend_masks,
    .polynomial = polynomial,
};
