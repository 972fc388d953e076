/* The sponge under Ascon's hashes and the keyring's derivations: 8 bytes to each full permutation.
 * It lives on the stack of one call, whose caller wipes it.
 */
#ifndef LWC_SPONGE_ASCON_XOF_H
#define LWC_SPONGE_ASCON_XOF_H

#include "../backend.h"

enum { LWC_XOF_STATE_BYTES = 40, LWC_XOF_RATE = 8 };

typedef struct {
    lwc_duplex duplex;
    const lwc_duplex_kernel *kernel;
    /* How much of the open block has been absorbed or squeezed. */
    size_t taken;
    lwc_mark mark;
} lwc_xof;

/* `state` is one of generated/ascon_starts.h, or one that was kept between calls. */
void lwc_xof_open(lwc_xof *xof, const uint8_t state[LWC_XOF_STATE_BYTES], size_t taken,
                  lwc_mark mark);

void lwc_xof_absorb(lwc_xof *xof, const uint8_t *in, size_t len);

/* Ends a string. Output, or after a customization string the message, may follow. */
void lwc_xof_pad(lwc_xof *xof);

void lwc_xof_squeeze(lwc_xof *xof, uint8_t *out, size_t len);

#endif
