/* What tells one Elephant from another. */
#ifndef LWC_ELEPHANT_INSTANCE_H
#define LWC_ELEPHANT_INSTANCE_H

#include <lwc/elephant.h>

#include "../../arch/platform.h"

/* Padding is this byte, and then zeros to the end of a block. */
enum { LWC_ELEPHANT_PADDING = 0x01 };

/* The expanded key begins an endless sequence s, and X(i) is the block at s[i]. The
 * mode masks with X(i), Y(i) = X(i) ^ X(i+1) and Z(i) = X(i) ^ X(i+2). The recurrence
 * is linear, so Y and Z slide along it too: any mask is all the state that its
 * successors need, and code below the mode never asks which family it has.
 */
typedef struct lwc_elephant_instance {
    size_t block_bytes;
    size_t tag_bytes;
    /* Append `count` bytes to the block at `sequence`. */
    void (*extend_masks)(uint8_t *sequence, size_t count);
    /* The recurrence's characteristic polynomial: its exponents below 8 * block_bytes,
     * in falling order. The last is 0.
     */
    const uint8_t *polynomial;
    /* steps.h has both versions of the mode. */
    bool is_v1;
    /* If so, the nonces of streams are reserved. */
    bool has_streams;
} lwc_elephant_instance;

extern const lwc_elephant_instance lwc_delirium_instance, lwc_dumbo_instance, lwc_jumbo_instance;
extern const lwc_elephant_instance lwc_delirium_v1_instance, lwc_dumbo_v1_instance,
    lwc_jumbo_v1_instance, lwc_jumbo192_instance;

/* The WebAssembly modules of the recommended algorithms leave v1 out. */
#ifndef LWC_HAS_ELEPHANT_V1
#define LWC_HAS_ELEPHANT_V1 1
#endif

static inline bool lwc_is_v1(const lwc_elephant_instance *instance) {
    return LWC_HAS_ELEPHANT_V1 && instance->is_v1;
}

static inline uint8_t lwc_rotate_byte(uint8_t byte, unsigned bits) {
    return (uint8_t)(byte << bits | byte >> (8 - bits));
}

#endif
