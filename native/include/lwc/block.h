/* Storage that the block-cipher modes share. It is declared here only so that callers can own it.
 * Every member is private, secret and free to change between releases.
 *
 * The contracts of SUNDAE and COLM differ from Delirium's in two ways:
 *
 *   - Decryption cannot check the tag first. It writes to `out` as it goes, and zeroes all of
 *     that before it returns LWC_ERR_AUTH; in place, the ciphertext is then gone. No other
 *     thread or device may read `out` during the call.
 *   - No nonce is reserved.
 *
 * Give a key to one algorithm only: what one mode sends may be what another keeps secret.
 */
#ifndef LWC_BLOCK_STORAGE_H
#define LWC_BLOCK_STORAGE_H

#include <lwc/common.h>

#define LWC_BLOCK_BYTES 16

typedef struct {
    uint32_t forward[44];
    uint32_t inverse[44];
} lwc_aes_schedules;

typedef struct {
    const struct lwc_block_instance *instance; /* NULL once wiped */
    const struct lwc_cipher_backend *backend;
    union {
        struct {
            uint32_t schedule[80];
            /* The first cipher call, with and without associated data and message. */
            uint8_t starts[4][LWC_BLOCK_BYTES];
        } sundae;
        struct {
            lwc_aes_schedules aes;
            uint8_t mask[LWC_BLOCK_BYTES];
        } colm;
    } expanded;
} lwc_block_key;

/* How far COLM has come in one message. */
typedef struct {
    uint8_t chain[LWC_BLOCK_BYTES];
    uint8_t checksum[LWC_BLOCK_BYTES];
    /* Until the text begins, that of the associated data. */
    uint8_t message_mask[LWC_BLOCK_BYTES];
    uint8_t ciphertext_mask[LWC_BLOCK_BYTES];
    /* Associated data short of a block, or the message's last block so far. */
    uint8_t held[LWC_BLOCK_BYTES];
    uint8_t held_len;
    uint8_t blocks_in_run;
    uint8_t has_begun_text;
} lwc_colm_progress;

typedef struct {
    lwc_block_key key;
    lwc_colm_progress progress;
} lwc_block_state;

typedef struct {
    const struct lwc_cipher_backend *backend; /* NULL once wiped */
    uint32_t schedules[2][80];
} lwc_lightmac_key;

typedef struct {
    uint64_t chunks;
    uint8_t sum[LWC_BLOCK_BYTES];
    uint8_t held[LWC_BLOCK_BYTES / 2];
    uint8_t held_len;
} lwc_lightmac_progress;

typedef struct {
    lwc_lightmac_key key;
    lwc_lightmac_progress progress;
} lwc_lightmac_state;

#endif
