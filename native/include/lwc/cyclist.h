/* Xoodyak's hash, and the Cyclist object that all of Xoodyak is made of.
 *
 * Any alignment works, an empty buffer may be NULL, and `out` may equal the input but must not
 * otherwise overlap it. A call that fails changes nothing. Only lengths and the sequence of
 * calls are public.
 */
#ifndef LWC_CYCLIST_H
#define LWC_CYCLIST_H

#include <lwc/sponge.h>

LWC_BEGIN_API

#define LWC_XOODYAK_HASH_BYTES 32
#define LWC_CYCLIST_MAX_KEY_AND_ID_BYTES 43

/* Its members are private. It may be copied, to fork it. End it with lwc_wipe, after which
 * every call gives LWC_ERR_STATE.
 */
typedef struct {
    const struct lwc_sponge_backend *backend;
    lwc_sponge sponge;
    uint8_t is_keyed;
    uint8_t call;
} lwc_cyclist;

/* Begin in hash mode, in which only absorb and squeeze work. */
void lwc_cyclist_init_hash(lwc_cyclist *cyclist);

/* Begin in keyed mode. The key should have at least 16 bytes. The counter costs a permutation
 * for each byte, which limits what a side channel sees of any one state.
 *
 * No nonce is reserved here, and these calls can repeat Xoodyak's AEAD. Under a key that also
 * writes streams, an id that begins with "lwc-strm" can reveal their keys. Use another key.
 *
 *   LWC_ERR_ARGUMENT  The key is empty, or it and the id exceed 43 bytes. The object is wiped.
 */
LWC_MUST_USE lwc_status lwc_cyclist_init_keyed(lwc_cyclist *cyclist, const uint8_t *key,
                                               size_t key_len, const uint8_t *id, size_t id_len,
                                               const uint8_t *counter, size_t counter_len);

/* Each output depends on every call before it, empty ones included, and on where the calls
 * were cut: absorbing X and then Y is not absorbing X || Y.
 */
LWC_MUST_USE lwc_status lwc_cyclist_absorb(lwc_cyclist *cyclist, const uint8_t *in, size_t len);
LWC_MUST_USE lwc_status lwc_cyclist_squeeze(lwc_cyclist *cyclist, uint8_t *out, size_t len);

/* The other four give LWC_ERR_STATE in hash mode. Encryption is safe only if the calls before it
 * were never made under this key before: absorb a nonce first.
 */
LWC_MUST_USE lwc_status lwc_cyclist_encrypt(lwc_cyclist *cyclist, uint8_t *out, const uint8_t *in,
                                            size_t len);

/* THIS VERIFIES NOTHING. Use none of its output until a later squeeze has matched the sender's
 * tag, compared in constant time.
 */
LWC_MUST_USE lwc_status lwc_cyclist_decrypt(lwc_cyclist *cyclist, uint8_t *out, const uint8_t *in,
                                            size_t len);

/* Like squeeze, but unrelated to its output: for deriving keys. */
LWC_MUST_USE lwc_status lwc_cyclist_squeeze_key(lwc_cyclist *cyclist, uint8_t *out, size_t len);

/* After this, the state no longer reveals any earlier one. */
LWC_MUST_USE lwc_status lwc_cyclist_ratchet(lwc_cyclist *cyclist);

/* The hash has LWC_XOODYAK_HASH_BYTES. Any other length gives the XOF, in which a shorter
 * output is the start of a longer one.
 */
void lwc_xoodyak_hash(uint8_t *out, size_t out_len, const uint8_t *message, size_t message_len);

/* The same, with input and output in pieces of any length. End it with lwc_wipe. */
typedef struct {
    lwc_cyclist cyclist;
} lwc_xoodyak_hash_state;

void lwc_xoodyak_hash_start(lwc_xoodyak_hash_state *state);

/* LWC_ERR_STATE once output has been read. */
LWC_MUST_USE lwc_status lwc_xoodyak_hash_update(lwc_xoodyak_hash_state *state,
                                                const uint8_t *message, size_t len);

/* The next `len` bytes of output. */
LWC_MUST_USE lwc_status lwc_xoodyak_hash_squeeze(lwc_xoodyak_hash_state *state, uint8_t *out,
                                                 size_t len);

LWC_END_API

#endif
