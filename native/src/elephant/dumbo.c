/* Dumbo's parameters, in both versions of the mode. */
#include <lwc/dumbo.h>

#include "instance.h"

enum { BLOCK_BYTES = 20 };

static void extend_masks(uint8_t *s, size_t count) {
    for (size_t i = 0; i < count; i++) {
        s[i + BLOCK_BYTES] = lwc_rotate_byte(s[i], 3) ^ (uint8_t)(s[i + 3] << 7 | s[i + 13] >> 7);
    }
}

static const uint8_t polynomial[] = {136, 83, 53, 0};

const lwc_elephant_instance lwc_dumbo_instance = {
    .block_bytes = BLOCK_BYTES,
    .tag_bytes = LWC_DUMBO_TAG_BYTES,
    .extend_masks = extend_masks,
    .polynomial = polynomial,
    .has_streams = true,
};

const lwc_elephant_instance lwc_dumbo_v1_instance = {
    .block_bytes = BLOCK_BYTES,
    .tag_bytes = LWC_DUMBO_TAG_BYTES,
    .extend_masks = extend_masks,
    .polynomial = polynomial,
    .is_v1 = true,
};
