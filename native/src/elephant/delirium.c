/* Delirium's parameters, in both versions of the mode. */
#include <lwc/delirium.h>

#include "../aead.h"
#include "instance.h"

enum { BLOCK_BYTES = 25 };

/* The first masks of stripes take thousands of steps. A step reads nothing that the seven before it
 * wrote, so eight go side by side. Returns how many it took.
 */
static size_t extend_by_words(uint8_t *s, size_t count) {
    const uint64_t lowest_bits = UINT64_MAX / 0xFF;
    /* The last 32 bytes. They stay in registers, as a load that spans two recent stores is slow. */
    uint64_t first = (uint64_t)s[0] << 56;
    uint64_t second = lwc_load_native64(s + 1);
    uint64_t third = lwc_load_native64(s + 9);
    uint64_t fourth = lwc_load_native64(s + 17);
    size_t i = 0;
    for (; count - i >= 8; i += 8) {
        const uint64_t rotated = (first >> 56 | second << 8) ^ (second >> 8 | third << 56);
        const uint64_t shifted = third >> 32 | fourth << 32;
        first = second;
        second = third;
        third = fourth;
        fourth = ((rotated ^ shifted) << 1 & ~lowest_bits) | (rotated >> 7 & lowest_bits);
        lwc_copy(s + i + BLOCK_BYTES, &fourth, sizeof fourth);
    }
    return i;
}

static void extend_masks(uint8_t *s, size_t count) {
    const bool has_words = LWC_HAS_WIDE_MOVES && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    size_t i = has_words && count >= 16 ? extend_by_words(s, count) : 0;
    for (; i < count; i++) {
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
