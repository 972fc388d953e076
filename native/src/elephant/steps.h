/* The Elephant v2 mode (Beyne, Chen, Dobraunig, Mennink), and the mask at which each of
 * its steps starts. Whole and incremental messages only queue these steps.
 *
 *     C    = M ^ (E(Y(0), N) || E(Y(1), N) || ...)
 *     A_i  = the blocks of pad(N || A),    C_i = the blocks of pad(C)
 *     sum  = A_0 ^ E(X(1), A_1) ^ ... ^ E(Z(0), C_0) ^ E(Z(1), C_1) ^ ...
 *     tag  = the start of E(X(0), sum)
 *
 * instance.h defines the padding, and X, Y and Z.
 */
#ifndef LWC_ELEPHANT_STEPS_H
#define LWC_ELEPHANT_STEPS_H

#include "block.h"
#include "instance.h"

/* Y(0) */
static inline void first_keystream_mask(uint8_t *mask, const lwc_elephant_key *key) {
    lwc_xor_block(mask, key->masks, key->masks + 1, key->instance->block_bytes);
}

/* X(0) */
static inline const uint8_t *tag_mask(const lwc_elephant_key *key) {
    return key->masks;
}

/* X(1) */
static inline void first_ad_mask(uint8_t *mask, const lwc_elephant_key *key) {
    lwc_copy_block(mask, key->masks + 1, key->instance->block_bytes);
}

/* Z(0) */
static inline void first_ciphertext_mask(uint8_t *mask, const lwc_elephant_key *key) {
    lwc_xor_block(mask, key->masks, key->masks + 2, key->instance->block_bytes);
}

#endif
