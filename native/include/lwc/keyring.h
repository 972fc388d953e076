/* Derived keys and envelopes: the bytes of the package's `elephant-lwc/keyring`. docs/keyring.md
 * defines the format.
 *
 * An envelope names the secret that opens it, has a key of its own, and commits to that secret.
 * Any alignment works, and an empty buffer may be NULL. Lengths, headers and verdicts are public.
 * Branches and addresses depend on nothing else.
 */
#ifndef LWC_KEYRING_H
#define LWC_KEYRING_H

#include <lwc/stream.h>

LWC_BEGIN_API

#define LWC_SECRET_MIN_BYTES 16
#define LWC_SECRET_MAX_BYTES 64
#define LWC_ENVELOPE_HEADER_BYTES 64
#define LWC_ENVELOPE_SALT_BYTES 24
#define LWC_ENVELOPE_KEY_BYTES 16

/* The secrets of the package's ring.derive(context) are lwc_derive_key's of this length. */
#define LWC_DERIVED_SECRET_BYTES 32

/* Room for the envelope of a message, with any algorithm. */
#define LWC_ENVELOPE_BYTES(message_len) (LWC_ENVELOPE_HEADER_BYTES + (message_len) + 16)

/* An unrelated key for each context and each `out_len`. `out` may overlap either input.
 *
 *   LWC_ERR_ARGUMENT  `secret_len` or `out_len` is not from 16 to 64. `out` is untouched.
 */
LWC_MUST_USE lwc_status lwc_derive_key(uint8_t *out, size_t out_len, const uint8_t *secret,
                                       size_t secret_len, const uint8_t *context,
                                       size_t context_len);

typedef struct lwc_envelope_algorithm lwc_envelope_algorithm;
extern const lwc_envelope_algorithm lwc_envelope_delirium, lwc_envelope_dumbo, lwc_envelope_jumbo;
extern const lwc_envelope_algorithm lwc_envelope_xoodyak, lwc_envelope_ascon_aead128;

typedef struct {
    /* From 1 to 2^32 - 1. */
    uint32_t id;
    const uint8_t *secret;
    size_t secret_len;
} lwc_keyring_key;

/* It seals under `primary`, and opens under any of its keys, whose ids must differ. Every function
 * that takes one can give these, and has then written no envelope, header or key:
 *
 *   LWC_ERR_UNKNOWN_KEY  It has no key with the id that is needed.
 *   LWC_ERR_ARGUMENT     That key's secret does not have 16 to 64 bytes.
 */
typedef struct {
    const lwc_envelope_algorithm *algorithm;
    const lwc_keyring_key *keys;
    size_t key_count;
    uint32_t primary;
} lwc_keyring;

/* The length of a message's envelope, or 0 if a size_t cannot hold it. */
size_t lwc_keyring_envelope_len(const lwc_keyring *ring, size_t message_len);

/* `out` needs lwc_keyring_envelope_len bytes. `message` may lie 64 bytes into it, where the body
 * goes; no input may otherwise overlap it.
 *
 * A salt must never be used twice with one secret. Draw it at random, or else take it from a
 * durable counter that is unique among all devices that share the secret.
 */
LWC_MUST_USE lwc_status lwc_keyring_seal(uint8_t *out, const uint8_t *message, size_t message_len,
                                         const uint8_t *ad, size_t ad_len,
                                         const uint8_t salt[LWC_ENVELOPE_SALT_BYTES],
                                         const lwc_keyring *ring);

/* `out` needs room for the envelope less its header and tag. It may lie 64 bytes into `envelope`,
 * and must not otherwise overlap an input. After a failure it holds no plaintext, and `out_len`
 * is 0. The first of these that applies is the result:
 *
 *   LWC_ERR_FORMAT       This is no envelope of a known version, or it has a stream, a passphrase
 *                        or another algorithm. lwc_envelope_inspect tells which.
 *   LWC_ERR_AUTH         It is shorter than a header and a tag.
 *   LWC_ERR_UNKNOWN_KEY
 *   LWC_ERR_WRONG_KEY    Its id stands for another secret here, or its header is damaged.
 *   LWC_ERR_AUTH         The associated data is wrong, or the body is damaged.
 */
LWC_MUST_USE lwc_status lwc_keyring_open(uint8_t *out, size_t *out_len, const uint8_t *envelope,
                                         size_t envelope_len, const uint8_t *ad, size_t ad_len,
                                         const lwc_keyring *ring);

/* The envelope of a stream is this header, and then a whole stream of <lwc/stream.h> under `key`.
 * Expand that key for the ring's algorithm, and wipe it. The stream may take the same salt.
 */
LWC_MUST_USE lwc_status lwc_keyring_write_stream_header(uint8_t header[LWC_ENVELOPE_HEADER_BYTES],
                                                        uint8_t key[LWC_ENVELOPE_KEY_BYTES],
                                                        const uint8_t salt[LWC_ENVELOPE_SALT_BYTES],
                                                        const lwc_keyring *ring);

/* Reads the first 64 of `len` bytes. It fails as lwc_keyring_open does before the body, but with
 * LWC_ERR_TRUNCATED for too few bytes, and leaves `key` untouched.
 */
LWC_MUST_USE lwc_status lwc_keyring_read_stream_header(uint8_t key[LWC_ENVELOPE_KEY_BYTES],
                                                       const uint8_t *header, size_t len,
                                                       const lwc_keyring *ring);

typedef struct {
    lwc_stream_id algorithm;
    bool is_stream;
    /* One of these two is 0. There is no scrypt here, so nothing opens an envelope with a cost. */
    uint32_t key_id;
    uint8_t cost;
} lwc_envelope_info;

/* Read, without verifying it, what the first 8 bytes of an envelope say. It fails with
 * LWC_ERR_FORMAT or LWC_ERR_TRUNCATED.
 */
LWC_MUST_USE lwc_status lwc_envelope_inspect(lwc_envelope_info *info, const uint8_t *bytes,
                                             size_t len);

LWC_END_API

#endif
