/* An envelope's header, and what is derived from it. It is not public, because two bodies under one
 * header would reuse keystream.
 */
#ifndef LWC_KEYRING_ENVELOPE_H
#define LWC_KEYRING_ENVELOPE_H

#include <lwc/keyring.h>

#include "../aead.h"

/* A header is parameters and salt, and then the commitment that comes from them. */
enum { LWC_ENVELOPE_SALT_AT = 8, LWC_ENVELOPE_COMMITMENT_AT = 32 };

struct lwc_envelope_algorithm {
    lwc_stream_id id;
    size_t tag_len;
    /* One message whose key is not yet expanded. */
    lwc_status (*run_raw)(lwc_message message, lwc_direction direction);
};

/* In the order in which they are squeezed. Only the commitment is public. */
typedef struct {
    uint8_t commitment[LWC_ENVELOPE_HEADER_BYTES - LWC_ENVELOPE_COMMITMENT_AT];
    uint8_t key[LWC_ENVELOPE_KEY_BYTES];
    /* An algorithm takes as much of it as it needs. */
    uint8_t nonce[16];
} lwc_envelope_keys;

static inline bool lwc_is_secret_len(size_t len) {
    return len >= LWC_SECRET_MIN_BYTES && len <= LWC_SECRET_MAX_BYTES;
}

/* These two leave the wiping of the stack to their caller, and fail with LWC_ERR_ARGUMENT for a
 * secret's length. The first reads a header up to its commitment.
 */
lwc_status lwc_envelope_derive(lwc_envelope_keys *keys, const uint8_t *header,
                               const uint8_t *secret, size_t secret_len, lwc_mark mark);

/* The same for a whole header. LWC_ERR_WRONG_KEY if it has another commitment. */
lwc_status lwc_envelope_unlock(lwc_envelope_keys *keys, const uint8_t *header,
                               const uint8_t *secret, size_t secret_len, lwc_mark mark);

/* Write a keyring's header up to its commitment. */
void lwc_envelope_begin_header(uint8_t *header, const lwc_envelope_info *info, const uint8_t *salt);

/* Check as much of a header as there is. LWC_ERR_FORMAT unless it may be a keyring's with this
 * algorithm and body.
 */
lwc_status lwc_envelope_expect(lwc_envelope_info *info, const uint8_t *bytes, size_t len,
                               lwc_stream_id algorithm, bool is_stream);

#endif
