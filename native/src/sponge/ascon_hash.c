/* Ascon's three hashes. They differ only in the state that they begin with. */
#include <lwc/ascon_hash.h>

#include "ascon_xof.h"
#include "../generated/ascon_starts.h"
#include "../guard.h"

enum { WIPED, ABSORBING, SQUEEZING };

static void start(lwc_ascon_hash_state *state, const uint8_t *bytes, bool is_hash256) {
    *state = (lwc_ascon_hash_state){.phase = ABSORBING, .is_hash256 = is_hash256};
    lwc_copy(state->sponge.bytes, bytes, LWC_XOF_STATE_BYTES);
}

static lwc_status keep(lwc_ascon_hash_state *state, const lwc_xof *xof) {
    lwc_copy(state->sponge.bytes, xof->duplex.state, LWC_XOF_STATE_BYTES);
    state->sponge.taken = (uint8_t)xof->taken;
    return LWC_OK;
}

static lwc_status customize(lwc_ascon_hash_state *state, const uint8_t *string, size_t len,
                            lwc_mark mark) {
    if (len > LWC_ASCON_CXOF128_MAX_CUSTOMIZATION_BYTES) {
        lwc_erase(state, sizeof *state);
        return LWC_ERR_ARGUMENT;
    }
    const uint8_t bit_length[LWC_XOF_RATE] = {(uint8_t)(len << 3), (uint8_t)(len >> 5)};
    lwc_xof xof;
    start(state, lwc_cxof128_start, false);
    lwc_xof_open(&xof, state->sponge.bytes, 0, mark);
    lwc_xof_absorb(&xof, bit_length, sizeof bit_length);
    lwc_xof_absorb(&xof, string, len);
    lwc_xof_pad(&xof);
    return keep(state, &xof);
}

static lwc_status update(lwc_ascon_hash_state *state, const uint8_t *message, size_t len,
                         lwc_mark mark) {
    if (state->phase != ABSORBING) {
        return LWC_ERR_STATE;
    }
    lwc_xof xof;
    lwc_xof_open(&xof, state->sponge.bytes, state->sponge.taken, mark);
    lwc_xof_absorb(&xof, message, len);
    return keep(state, &xof);
}

static lwc_status squeeze(lwc_ascon_hash_state *state, uint8_t *out, size_t len, lwc_mark mark) {
    if (state->phase == WIPED) {
        return LWC_ERR_STATE;
    }
    if (state->is_hash256) {
        if (len > (size_t)(LWC_ASCON_HASH256_BYTES - state->hash256_out_len)) {
            return LWC_ERR_ARGUMENT;
        }
        state->hash256_out_len = (uint8_t)(state->hash256_out_len + len);
    }
    lwc_xof xof;
    lwc_xof_open(&xof, state->sponge.bytes, state->sponge.taken, mark);
    if (state->phase == ABSORBING) {
        lwc_xof_pad(&xof);
        state->phase = SQUEEZING;
    }
    lwc_xof_squeeze(&xof, out, len);
    return keep(state, &xof);
}

static lwc_status digest(const uint8_t *begun, uint8_t *out, size_t out_len, const uint8_t *message,
                         size_t message_len, lwc_mark mark) {
    lwc_xof xof;
    lwc_xof_open(&xof, begun, 0, mark);
    lwc_xof_absorb(&xof, message, message_len);
    lwc_xof_pad(&xof);
    lwc_xof_squeeze(&xof, out, out_len);
    return LWC_OK;
}

void lwc_ascon_hash256_start(lwc_ascon_hash_state *state) {
    start(state, lwc_hash256_start, true);
}

void lwc_ascon_xof128_start(lwc_ascon_hash_state *state) {
    start(state, lwc_xof128_start, false);
}

lwc_status lwc_ascon_cxof128_start(lwc_ascon_hash_state *state, const uint8_t *customization,
                                   size_t customization_len) {
    return LWC_WIPING(customize, state, customization, customization_len);
}

lwc_status lwc_ascon_hash_update(lwc_ascon_hash_state *state, const uint8_t *message, size_t len) {
    return LWC_WIPING(update, state, message, len);
}

lwc_status lwc_ascon_hash_squeeze(lwc_ascon_hash_state *state, uint8_t *out, size_t len) {
    return LWC_WIPING(squeeze, state, out, len);
}

void lwc_ascon_hash256(uint8_t out[LWC_ASCON_HASH256_BYTES], const uint8_t *message,
                       size_t message_len) {
    LWC_WIPING(digest, lwc_hash256_start, out, LWC_ASCON_HASH256_BYTES, message, message_len);
}

void lwc_ascon_xof128(uint8_t *out, size_t out_len, const uint8_t *message, size_t message_len) {
    LWC_WIPING(digest, lwc_xof128_start, out, out_len, message, message_len);
}

static lwc_status digest_customized(uint8_t *out, size_t out_len, const uint8_t *message,
                                    size_t message_len, const uint8_t *string, size_t len,
                                    lwc_mark mark) {
    lwc_ascon_hash_state state;
    const lwc_status status = customize(&state, string, len, mark);
    return status == LWC_OK ? digest(state.sponge.bytes, out, out_len, message, message_len, mark)
                            : status;
}

lwc_status lwc_ascon_cxof128(uint8_t *out, size_t out_len, const uint8_t *message,
                             size_t message_len, const uint8_t *customization,
                             size_t customization_len) {
    return LWC_WIPING(digest_customized, out, out_len, message, message_len, customization,
                      customization_len);
}
