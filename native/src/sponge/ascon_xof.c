#include "ascon_xof.h"

#include "../../arch/block.h"
#include "lanes.h"

void lwc_xof_open(lwc_xof *xof, const uint8_t state[LWC_XOF_STATE_BYTES], size_t taken,
                  lwc_mark mark) {
    lwc_mark_frame(mark);
    const lwc_duplex_kernel *const *kernel = lwc_choose_duplex_ladder(LWC_ASCON_LADDERS)->kernels;
    while (LWC_MAX_LANES > 1 && (*kernel)->width > 1) {
        kernel++;
    }
    *xof = (lwc_xof){.kernel = *kernel, .taken = taken, .mark = mark};
    lwc_copy(xof->duplex.state, state, LWC_XOF_STATE_BYTES);
}

static void permute(lwc_xof *xof) {
    lwc_duplex *const lane = &xof->duplex;
    lwc_trace_kernel(xof->kernel->id);
    xof->kernel->run(&lane, LWC_DUPLEX_PERMUTE, 1, xof->mark);
    xof->taken = 0;
}

static bool takes_whole_block(const lwc_xof *xof, size_t left) {
    return !LWC_SIZE_PROFILE && xof->taken == 0 && left >= LWC_XOF_RATE;
}

/* Padding always follows a full block, so that is left at once. */
void lwc_xof_absorb(lwc_xof *xof, const uint8_t *in, size_t len) {
    for (size_t at = 0; at < len;) {
        uint8_t *const place = xof->duplex.state + xof->taken;
        if (takes_whole_block(xof, len - at)) {
            lwc_xor_bytes(place, place, in + at, LWC_XOF_RATE);
            xof->taken = LWC_XOF_RATE;
            at += LWC_XOF_RATE;
        } else {
            *place ^= in[at++];
            xof->taken++;
        }
        if (xof->taken == LWC_XOF_RATE) {
            permute(xof);
        }
    }
}

void lwc_xof_pad(lwc_xof *xof) {
    xof->duplex.state[xof->taken] ^= LWC_SPONGE_PADDING;
    permute(xof);
}

/* A spent block is left only when more is wanted. */
void lwc_xof_squeeze(lwc_xof *xof, uint8_t *out, size_t len) {
    for (size_t at = 0; at < len;) {
        if (xof->taken == LWC_XOF_RATE) {
            permute(xof);
        }
        if (takes_whole_block(xof, len - at)) {
            lwc_copy_bytes(out + at, xof->duplex.state, LWC_XOF_RATE);
            xof->taken = LWC_XOF_RATE;
            at += LWC_XOF_RATE;
        } else {
            out[at++] = xof->duplex.state[xof->taken++];
        }
    }
}
