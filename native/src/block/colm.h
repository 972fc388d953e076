/* COLM's steps, which whole messages, the incremental interface and WebAssembly's slices share. */
#ifndef LWC_BLOCK_COLM_H
#define LWC_BLOCK_COLM_H

#include "mode.h"

void lwc_colm_start(lwc_colm_progress *progress, const lwc_block_key *key, const uint8_t *nonce,
                    lwc_mark mark);

/* In pieces of any length, before any text. */
void lwc_colm_add_ad(lwc_colm_progress *progress, const lwc_block_key *key, const uint8_t *ad,
                     size_t len, lwc_mark mark);

/* Ends the associated data, if that is still open. */
void lwc_colm_begin_text(lwc_colm_progress *progress, const lwc_block_key *key, lwc_mark mark);

/* Each takes `len` bytes of the message, which are whole blocks unless it `ends` here. An end
 * has the last block, so it is empty only if the whole message is. `out` may lie at or before
 * `in`, if what is written never passes what has been read.
 *
 * Encryption returns the length that it wrote. Decryption stops at the first check that fails,
 * and then the caller must wipe `out`.
 */
size_t lwc_colm_encrypt_text(lwc_colm_progress *progress, const lwc_block_key *key, uint8_t *out,
                             const uint8_t *in, size_t len, bool ends, lwc_mark mark);
bool lwc_colm_decrypt_text(lwc_colm_progress *progress, const lwc_block_key *key, uint8_t *out,
                           const uint8_t *in, size_t len, bool ends, lwc_mark mark);

/* The incremental interface of <lwc/colm.h>, for both instances. */
lwc_status lwc_block_encrypt_start(lwc_block_state *state, const uint8_t *nonce,
                                   const lwc_block_key *key, lwc_mark mark);
lwc_status lwc_block_add_ad(lwc_block_state *state, const uint8_t *ad, size_t len, lwc_mark mark);
lwc_status lwc_block_encrypt_update(lwc_block_state *state, uint8_t *out, size_t *out_len,
                                    const uint8_t *message, size_t len, lwc_mark mark);
lwc_status lwc_block_encrypt_finish(lwc_block_state *state, uint8_t *out, size_t *out_len,
                                    lwc_mark mark);

#endif
