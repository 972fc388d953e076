/* LightMAC, for either cipher. <lwc/lightmac.h> has the contracts. */
#ifndef LWC_BLOCK_LIGHTMAC_H
#define LWC_BLOCK_LIGHTMAC_H

#include <lwc/block.h>

#include "ciphers.h"
#include "../guard.h"

lwc_status lwc_lightmac_key_init(lwc_lightmac_key *key, const uint8_t *raw,
                                 const lwc_cipher_backend *backend, lwc_mark mark);

lwc_status lwc_lightmac_sign(uint8_t *tag, const uint8_t *message, size_t len,
                             const lwc_lightmac_key *key, lwc_mark mark);
lwc_status lwc_lightmac_verify(const uint8_t *tag, const uint8_t *message, size_t len,
                               const lwc_lightmac_key *key, lwc_mark mark);

lwc_status lwc_lightmac_start(lwc_lightmac_state *state, const lwc_lightmac_key *key,
                              lwc_mark mark);
lwc_status lwc_lightmac_update(lwc_lightmac_state *state, const uint8_t *message, size_t len,
                               lwc_mark mark);
lwc_status lwc_lightmac_finish(lwc_lightmac_state *state, uint8_t *tag, lwc_mark mark);
lwc_status lwc_lightmac_finish_verify(lwc_lightmac_state *state, const uint8_t *tag, lwc_mark mark);

#endif
