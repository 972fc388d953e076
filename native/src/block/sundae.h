/* SUNDAE in slices, for a message that the caller cannot show at once. It is not public: SUNDAE
 * is not online, and plaintext must be held back until its tag has been verified.
 */
#ifndef LWC_BLOCK_SUNDAE_H
#define LWC_BLOCK_SUNDAE_H

#include "mode.h"

typedef struct {
    lwc_block_key key;
    /* The tag's chain, which is the tag once the message has been closed. */
    uint8_t value[LWC_BLOCK_BYTES];
    size_t taken;
} lwc_sundae_state;

/* `state` already has its key. This absorbs the nonce. */
void lwc_sundae_start(lwc_sundae_state *state, const uint8_t *nonce, bool has_ad, bool has_message,
                      lwc_mark mark);

/* More of the associated data, or once that is closed, of the message. */
void lwc_sundae_absorb(lwc_sundae_state *state, const uint8_t *bytes, size_t len, bool closes,
                       lwc_mark mark);

/* Adds keystream in place. `value` begins as the tag. Only the last slice may end inside a block.
 */
void lwc_sundae_stream(const lwc_block_key *key, uint8_t *value, uint8_t *text, size_t len,
                       lwc_mark mark);

#endif
