/* The contract between the masked modes and their kernels.
 *
 * A secret is the sum of two shares, either of which is uniformly random. No register may go from
 * holding one share of a value to holding the other, since the change would be the value. So
 * compiled code sees one share at a time, inside a step of lwc_each_share, and everything that
 * needs both is here. On ARMv7-M and RV32 that is assembly, which clears the scratch registers in
 * between, and relies on the saved ones holding no share. A mode may add public bytes to share 0.
 */
#ifndef LWC_MASKED_KERNELS_H
#define LWC_MASKED_KERNELS_H

#include "mark.h"

typedef struct {
    uint8_t *of[2];
} lwc_shares;

/* Calls `step` for share 0 and then for share 1. */
void lwc_each_share(void *context, void (*step)(void *context, size_t share));

/* Adds the same `len` random bytes to both shares. */
void lwc_refresh(const lwc_shares *value, const uint8_t *random, size_t len);

/* out = in ^ the first `len` bytes of the value, which must be fit to publish. The value alone is
 * never formed. `out` may equal `in`.
 */
void lwc_unmask_onto(uint8_t *out, const uint8_t *in, const lwc_shares *value, size_t len);

enum { LWC_COMPARISON_RANDOM_WORDS = 8 };

/* Whether the value begins with `tag`, of 8 or 16 bytes. Only that one bit is unmasked. */
bool lwc_masked_equals(const lwc_shares *value, const uint8_t *tag, size_t len,
                       const uint32_t random[LWC_COMPARISON_RANDOM_WORDS], lwc_mark mark);

/* Permutes in place. The shares must be aligned to four bytes, and uniform in every bit. */
typedef struct {
    size_t random_words;
    void (*permute)(const lwc_shares *state, const uint32_t *random, lwc_mark mark);
} lwc_masked_kernel;

/* A bit for each AND of a round, rounded up to what the layout can load. */
enum {
    LWC_KECCAK_ROUND_RANDOM_WORDS = 10,
    LWC_SPONGENT_ROUND_RANDOM_WORDS = 6,
    LWC_XOODOO_ROUND_RANDOM_WORDS = 12,
};

extern const lwc_masked_kernel lwc_masked_keccak200, lwc_masked_spongent160, lwc_masked_spongent176,
    lwc_masked_xoodoo;

#endif
