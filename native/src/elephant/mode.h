/* Elephant for any instance and back end. <lwc/delirium.h> has the contracts.
 * A function that takes no mark wipes the stack itself, but for the three at the end.
 */
#ifndef LWC_ELEPHANT_MODE_H
#define LWC_ELEPHANT_MODE_H

#include "../aead.h"
#include "../backend.h"
#include "instance.h"

void lwc_elephant_key_init(lwc_elephant_key *key, const uint8_t *raw,
                           const lwc_elephant_instance *instance, const lwc_backend *backend);
void lwc_elephant_subkey_init(void *key, const uint8_t *raw, const void *parent);

lwc_status lwc_elephant_encrypt(uint8_t *out, const uint8_t *message, size_t message_len,
                                const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                                const lwc_elephant_key *key);
lwc_status lwc_elephant_decrypt(uint8_t *out, const uint8_t *ciphertext, size_t ciphertext_len,
                                const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                                const lwc_elephant_key *key);

lwc_status lwc_elephant_run_many(lwc_message *messages, size_t count,
                                 const lwc_elephant_instance *instance, lwc_direction direction);

/* One message whose key is not yet expanded. */
lwc_status lwc_elephant_run_raw(lwc_message message, lwc_direction direction,
                                const lwc_elephant_instance *instance, const lwc_backend *backend);

lwc_status lwc_elephant_encrypt_start(lwc_elephant_state *state, const uint8_t *nonce,
                                      const lwc_elephant_key *key, lwc_mark mark);
lwc_status lwc_elephant_add_ad(lwc_elephant_state *state, const uint8_t *ad, size_t len);
lwc_status lwc_elephant_encrypt_update(lwc_elephant_state *state, uint8_t *out,
                                       const uint8_t *message, size_t len);
lwc_status lwc_elephant_encrypt_finish(lwc_elephant_state *state, uint8_t *tag);

/* Decryption in two passes: add all the ciphertext, verify, and then decrypt the same
 * bytes; decrypt_update refuses until verify has succeeded. It is not public, because
 * only the caller can see to it that the second pass reads what the first one did.
 */
lwc_status lwc_elephant_decrypt_start(lwc_elephant_state *state, const uint8_t *nonce,
                                      const lwc_elephant_key *key, lwc_mark mark);
lwc_status lwc_elephant_add_ciphertext(lwc_elephant_state *state, const uint8_t *ciphertext,
                                       size_t len);
lwc_status lwc_elephant_verify(lwc_elephant_state *state, const uint8_t *tag);
lwc_status lwc_elephant_decrypt_update(lwc_elephant_state *state, uint8_t *out,
                                       const uint8_t *ciphertext, size_t len);

/* One message on several threads. Each forks a copy of the state at its own run of whole
 * blocks, and works as usual. The copies are then merged into the original, which seeks
 * past them and finishes. Not public, because seeking back reuses keystream.
 */
lwc_status lwc_elephant_seek(lwc_elephant_state *state, size_t block_index);
lwc_status lwc_elephant_fork(lwc_elephant_state *copy, size_t block_index);
void lwc_elephant_merge(lwc_elephant_state *state, const lwc_elephant_state *part);

#endif
