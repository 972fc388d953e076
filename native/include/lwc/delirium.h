/* Delirium: Elephant v2 on Keccak-f[200]. The instance to pick when free to choose.
 *
 * These contracts also hold for the other AEADs. For all functions:
 *
 *   - Any alignment works, and an empty buffer may be NULL.
 *   - `out` may equal the message or ciphertext, but must not otherwise overlap an input.
 *   - A call that fails writes nothing to `out`.
 *   - A wiped key or a finished state gives LWC_ERR_STATE.
 *   - Lengths, the nonce and the verdict are public. Branches and addresses depend on
 *     nothing else.
 */
#ifndef LWC_DELIRIUM_H
#define LWC_DELIRIUM_H

#include <lwc/elephant.h>

LWC_BEGIN_API

#define LWC_DELIRIUM_KEY_BYTES LWC_ELEPHANT_KEY_BYTES
#define LWC_DELIRIUM_NONCE_BYTES LWC_ELEPHANT_NONCE_BYTES
#define LWC_DELIRIUM_TAG_BYTES 16

/* An expanded key, as secret as the raw one. Threads may share it. End it with lwc_wipe. */
typedef struct {
    lwc_elephant_key elephant;
} lwc_delirium_key;

/* An encryption in progress. To abandon one, pass it to lwc_wipe. */
typedef struct {
    lwc_elephant_state elephant;
} lwc_delirium_state;

void lwc_delirium_key_init(lwc_delirium_key *key, const uint8_t raw[LWC_DELIRIUM_KEY_BYTES]);

/* The length that encryption writes, or 0 if that would not fit a size_t. */
size_t lwc_delirium_ciphertext_len(size_t message_len);

/* The length that decryption writes: 0 also for input shorter than a tag. */
size_t lwc_delirium_message_len(size_t ciphertext_len);

/* Encrypt one message. `out` receives the ciphertext and then the tag.
 * A nonce must never be used twice with one key.
 *
 *   LWC_OK
 *   LWC_ERR_RESERVED_NONCE  The nonce begins with "lwc-strm".
 */
LWC_MUST_USE lwc_status lwc_delirium_encrypt(uint8_t *out, const uint8_t *message,
                                             size_t message_len, const uint8_t *ad, size_t ad_len,
                                             const uint8_t nonce[LWC_DELIRIUM_NONCE_BYTES],
                                             const lwc_delirium_key *key);

/* Verify one message, whose `ciphertext` ends in its tag, and only then decrypt it.
 * The ciphertext is read twice and must not change during the call.
 *
 *   LWC_OK        `out` holds the message.
 *   LWC_ERR_AUTH  The tag is wrong or missing.
 */
LWC_MUST_USE lwc_status lwc_delirium_decrypt(uint8_t *out, const uint8_t *ciphertext,
                                             size_t ciphertext_len, const uint8_t *ad,
                                             size_t ad_len,
                                             const uint8_t nonce[LWC_DELIRIUM_NONCE_BYTES],
                                             const lwc_delirium_key *key);

/* Encrypt or decrypt `count` messages, of any lengths and under any keys. Their blocks
 * share kernel calls, which is much faster than one short message at a time.
 *
 * Each message gets its own `status`, and one that fails does not affect the others. The
 * result is the first status that is not LWC_OK, if any. No message's `out` may overlap
 * another message's buffers.
 */
LWC_MUST_USE lwc_status lwc_delirium_encrypt_many(lwc_message *messages, size_t count);
LWC_MUST_USE lwc_status lwc_delirium_decrypt_many(lwc_message *messages, size_t count);

/* Begin an incremental encryption, which gives the bytes of lwc_delirium_encrypt and
 * fails as it does. The state keeps its own copy of the key.
 *
 * There is no incremental decryption, since it would release unverified plaintext.
 */
LWC_MUST_USE lwc_status lwc_delirium_encrypt_start(lwc_delirium_state *state,
                                                   const uint8_t nonce[LWC_DELIRIUM_NONCE_BYTES],
                                                   const lwc_delirium_key *key);

/* Append to the associated data: before, between or after pieces of the message. */
LWC_MUST_USE lwc_status lwc_delirium_encrypt_ad(lwc_delirium_state *state, const uint8_t *ad,
                                                size_t ad_len);

/* Encrypt the next piece, of any length. Exactly `message_len` bytes are written. */
LWC_MUST_USE lwc_status lwc_delirium_encrypt_update(lwc_delirium_state *state, uint8_t *out,
                                                    const uint8_t *message, size_t message_len);

/* Write the tag and wipe the state. */
LWC_MUST_USE lwc_status lwc_delirium_encrypt_finish(lwc_delirium_state *state,
                                                    uint8_t tag[LWC_DELIRIUM_TAG_BYTES]);

LWC_END_API

#endif
