/* Delirium's parameters, in both versions of the mode. */
#include <lwc/delirium.h>

#include "instance.h"

enum { BLOCK_BYTES = 25 };

static void extend_masks(uint8_t *s, size_t count) {
    for (size_t i = 0; i < count; i++) {
        s[i + BLOCK_BYTES] = lwc_rotate_byte(s[i] ^ s[i + 2], 1) ^ (uint8_t)(s[i + 13] << 1);
    }
}

static const uint8_t polynomial[] = {93, 91, 82, 78, 71, 69, 67, 65, 60, 52, 49, 47, 41, 39,
                                     38, 34, 30, 27, 26, 25, 23, 21, 19, 17, 16, 15, 13, 0};

const lwc_elephant_instance lwc_delirium_instance = {
    .block_bytes = BLOCK_BYTES,
    .tag_bytes = LWC_DELIRIUM_TAG_BYTES,
    .extend_masks = extend_masks,
    .polynomial = polynomial,
    .has_streams = true,
};

const lwc_elephant_instance lwc_delirium_v1_instance = {
    .block_bytes = BLOCK_BYTES,
    .tag_bytes = LWC_DELIRIUM_TAG_BYTES,
    .extend_masks = extend_masks,
    .polynomial = polynomial,
    .is_v1 = true,
};
