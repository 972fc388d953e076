/* Jumbo's parameters, in both versions of the mode. */
#include <lwc/jumbo.h>

#include "instance.h"

enum { BLOCK_BYTES = 22 };

static void extend_masks(uint8_t *s, size_t count) {
    for (size_t i = 0; i < count; i++) {
        s[i + BLOCK_BYTES] = lwc_rotate_byte(s[i], 1) ^ (uint8_t)(s[i + 3] << 7 | s[i + 19] >> 7);
    }
}

static const uint8_t polynomial[] = {154, 135, 19, 0};

const lwc_elephant_instance lwc_jumbo_instance = {
    .block_bytes = BLOCK_BYTES,
    .tag_bytes = LWC_JUMBO_TAG_BYTES,
    .extend_masks = extend_masks,
    .polynomial = polynomial,
    .has_streams = true,
};

const lwc_elephant_instance lwc_jumbo_v1_instance = {
    .block_bytes = BLOCK_BYTES,
    .tag_bytes = LWC_JUMBO_TAG_BYTES,
    .extend_masks = extend_masks,
    .polynomial = polynomial,
    .is_v1 = true,
};
