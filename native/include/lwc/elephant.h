/* Storage that Delirium, Dumbo and Jumbo share. It is declared here only so that
 * callers can own it. Every member is private, secret and free to change between
 * releases: store raw keys, never these structures.
 */
#ifndef LWC_ELEPHANT_H
#define LWC_ELEPHANT_H

#include <lwc/common.h>

#define LWC_ELEPHANT_KEY_BYTES 16
#define LWC_ELEPHANT_NONCE_BYTES 12
#define LWC_ELEPHANT_MAX_BLOCK_BYTES 25

typedef struct {
    const struct lwc_elephant_instance *instance; /* NULL once wiped */
    const struct lwc_backend *backend;
    /* The expanded key and the next two bytes of its mask sequence. */
    uint8_t masks[LWC_ELEPHANT_MAX_BLOCK_BYTES + 2];
} lwc_elephant_key;

/* One message's way to its tag. */
typedef struct {
    uint8_t sum[LWC_ELEPHANT_MAX_BLOCK_BYTES];
    uint8_t verdict;
} lwc_elephant_tally;

/* Cuts associated data or ciphertext into blocks. */
typedef struct {
    uint8_t mask[LWC_ELEPHANT_MAX_BLOCK_BYTES];
    uint8_t partial[LWC_ELEPHANT_MAX_BLOCK_BYTES];
    uint8_t partial_len;
    uint8_t holds_nonce;
} lwc_elephant_absorber;

typedef struct {
    lwc_elephant_key key;
    lwc_elephant_tally tally;
    lwc_elephant_absorber ad;
    lwc_elephant_absorber ciphertext;
    uint8_t nonce[LWC_ELEPHANT_NONCE_BYTES];
    uint8_t keystream_mask[LWC_ELEPHANT_MAX_BLOCK_BYTES];
    /* A block of keystream, of which the last `spare_len` bytes are unused. */
    uint8_t spare[LWC_ELEPHANT_MAX_BLOCK_BYTES];
    uint8_t spare_len;
} lwc_elephant_state;

#endif
