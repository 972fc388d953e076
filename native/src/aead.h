/* Rules that every AEAD here follows, whatever its mode. */
#ifndef LWC_AEAD_H
#define LWC_AEAD_H

#include <lwc/common.h>

#include "../arch/platform.h"
#include "guard.h"

/* Only streams and the NIST interface may encrypt under a reserved nonce. */
typedef enum { LWC_ENCRYPT, LWC_DECRYPT, LWC_ENCRYPT_ANY_NONCE } lwc_direction;

static inline size_t lwc_length_with_tag(size_t message_len, size_t tag_len) {
    return message_len <= SIZE_MAX - tag_len ? message_len + tag_len : 0;
}

static inline size_t lwc_length_without_tag(size_t ciphertext_len, size_t tag_len) {
    return ciphertext_len >= tag_len ? ciphertext_len - tag_len : 0;
}

static inline uint64_t lwc_load_native64(const void *bytes) {
    uint64_t value;
    lwc_copy(&value, bytes, sizeof value);
    return value;
}

/* The checks of constant time track secrets, and are told here that a verdict is none. */
#ifdef LWC_TRACK_SECRETS
void lwc_declassify(const void *bytes, size_t len);
#endif

static inline bool lwc_make_public(bool verdict) {
#ifdef LWC_TRACK_SECRETS
    lwc_declassify(&verdict, sizeof verdict);
#endif
    return verdict;
}

/* Compare in constant time; `len` is a multiple of 8. Only the result is public. */
static inline bool lwc_tags_match(const uint8_t *a, const uint8_t *b, size_t len) {
    /* Volatile, so that the compiler cannot leave the loop at the first difference. */
    volatile uint32_t difference = 0;
    for (size_t i = 0; i < len; i += LWC_HAS_WIDE_MOVES ? 8 : 1) {
        const uint64_t bits = LWC_HAS_WIDE_MOVES
                                  ? lwc_load_native64(a + i) ^ lwc_load_native64(b + i)
                                  : (uint8_t)(a[i] ^ b[i]);
        difference = difference | (uint32_t)bits | (uint32_t)(bits >> 32);
    }
    return lwc_make_public(difference == 0);
}

/* Keystream under such a nonce is set aside for deriving the keys of streams. */
static inline bool lwc_nonce_is_reserved(const uint8_t *nonce) {
    /* A nonce is public, and nearly all are told apart by their first byte. */
    return nonce[0] == 'l' && lwc_tags_match(nonce, (const uint8_t *)"lwc-strm", 8);
}

/* What can be refused before any work. */
static inline lwc_status lwc_check_message(const lwc_message *message, lwc_direction direction,
                                           size_t tag_len, bool has_streams) {
    if (direction == LWC_DECRYPT) {
        return message->in_len < tag_len ? LWC_ERR_AUTH : LWC_OK;
    }
    return direction == LWC_ENCRYPT && has_streams && lwc_nonce_is_reserved(message->nonce)
               ? LWC_ERR_RESERVED_NONCE
               : LWC_OK;
}

static inline lwc_status lwc_first_failure(const lwc_message *messages, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (messages[i].status != LWC_OK) {
            return messages[i].status;
        }
    }
    return LWC_OK;
}

#endif
