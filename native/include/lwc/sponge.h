/* Storage that Xoodyak and Ascon share. It is declared here only so that callers can own it.
 * Every member is private, secret and free to change between releases.
 *
 * A sponge is serial, so their contracts differ from Delirium's in two ways:
 *
 *   - Decryption cannot check the tag first. It writes to `out` as it goes, and zeroes all of
 *     that before it returns LWC_ERR_AUTH; in place, the ciphertext is then gone. No other
 *     thread or device may read `out` during the call.
 *   - All associated data comes before the message. After encrypt_update, encrypt_ad gives
 *     LWC_ERR_STATE and changes nothing.
 */
#ifndef LWC_SPONGE_H
#define LWC_SPONGE_H

#include <lwc/common.h>

#define LWC_SPONGE_KEY_BYTES 16
#define LWC_SPONGE_NONCE_BYTES 16
#define LWC_SPONGE_TAG_BYTES 16

typedef struct {
    const struct lwc_sponge_instance *instance; /* NULL once wiped */
    const struct lwc_sponge_backend *backend;
    uint8_t raw[LWC_SPONGE_KEY_BYTES];
} lwc_sponge_key;

/* A permutation's state, and how many bytes its current block has taken. */
typedef struct {
    uint8_t bytes[48];
    uint8_t taken;
} lwc_sponge;

typedef struct {
    lwc_sponge_key key;
    lwc_sponge sponge;
    uint8_t has_begun_text;
} lwc_sponge_state;

#endif
