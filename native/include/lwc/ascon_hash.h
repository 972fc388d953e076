/* Ascon-Hash256, Ascon-XOF128 and Ascon-CXOF128, as in NIST SP 800-232, on whole bytes.
 *
 * Any alignment works, an empty buffer may be NULL, and `out` may overlap the input. Only lengths
 * and the sequence of calls are public.
 */
#ifndef LWC_ASCON_HASH_H
#define LWC_ASCON_HASH_H

#include <lwc/sponge.h>

LWC_BEGIN_API

#define LWC_ASCON_HASH256_BYTES 32
#define LWC_ASCON_CXOF128_MAX_CUSTOMIZATION_BYTES 256

void lwc_ascon_hash256(uint8_t out[LWC_ASCON_HASH256_BYTES], const uint8_t *message,
                       size_t message_len);

/* A shorter output is the start of a longer one. */
void lwc_ascon_xof128(uint8_t *out, size_t out_len, const uint8_t *message, size_t message_len);

/* An unrelated XOF for each customization string.
 *
 *   LWC_ERR_ARGUMENT  That string has over 256 bytes. `out` is untouched.
 */
LWC_MUST_USE lwc_status lwc_ascon_cxof128(uint8_t *out, size_t out_len, const uint8_t *message,
                                          size_t message_len, const uint8_t *customization,
                                          size_t customization_len);

/* Any of the three, with input and output in pieces of any length. Its members are private. It may
 * be copied, to fork it. End it with lwc_wipe, after which every call gives LWC_ERR_STATE.
 */
typedef struct {
    lwc_sponge sponge;
    uint8_t phase;
    uint8_t is_hash256;
    uint8_t hash256_out_len;
} lwc_ascon_hash_state;

void lwc_ascon_hash256_start(lwc_ascon_hash_state *state);
void lwc_ascon_xof128_start(lwc_ascon_hash_state *state);

/* LWC_ERR_ARGUMENT as above, which wipes the state. */
LWC_MUST_USE lwc_status lwc_ascon_cxof128_start(lwc_ascon_hash_state *state,
                                                const uint8_t *customization,
                                                size_t customization_len);

/* LWC_ERR_STATE once output has been read, which changes nothing. */
LWC_MUST_USE lwc_status lwc_ascon_hash_update(lwc_ascon_hash_state *state, const uint8_t *message,
                                              size_t len);

/* The next `len` bytes of output.
 *
 *   LWC_ERR_ARGUMENT  They would take Hash256 past its 32. Nothing has changed.
 */
LWC_MUST_USE lwc_status lwc_ascon_hash_squeeze(lwc_ascon_hash_state *state, uint8_t *out,
                                               size_t len);

LWC_END_API

#endif
