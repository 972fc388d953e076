/* The Cyclist object, and the hash. Between calls the last block is still open. */
#include "cyclist.h"

#include "../../arch/block.h"
#include "cyclist_steps.h"
#include "../guard.h"

enum { RATCHET_BYTES = 16 };

static bool squeezes(lwc_cyclist_call call) {
    return call == LWC_CYCLIST_SQUEEZE || call == LWC_CYCLIST_SQUEEZE_KEY;
}

static uint8_t colour_of(lwc_cyclist_call call) {
    switch (call) {
    case LWC_CYCLIST_SQUEEZE: return COLOUR_SQUEEZE;
    case LWC_CYCLIST_SQUEEZE_KEY: return COLOUR_SQUEEZE_KEY;
    case LWC_CYCLIST_RATCHET: return COLOUR_RATCHET;
    case LWC_CYCLIST_ABSORB: return COLOUR_NONE;
    default: return COLOUR_CRYPT;
    }
}

static void begin(lwc_group *group, const lwc_cyclist *cyclist, lwc_cyclist_call call) {
    const uint8_t colour = cyclist->is_keyed ? colour_of(call) : COLOUR_NONE;
    /* Nothing has been added to the state since it was permuted or made. */
    const bool is_fresh = cyclist->call == LWC_CYCLIST_NO_CALL || squeezes(cyclist->call);
    if (!is_fresh) {
        pad_and_permute(group, colour);
    } else if (call != LWC_CYCLIST_ABSORB) {
        add_colour(group, colour);
        lwc_permute_all(group);
    }
    group->lanes[0].taken = 0;
    if (call == LWC_CYCLIST_ABSORB) {
        add_colour(group, cyclist->is_keyed ? COLOUR_ABSORB : COLOUR_HASH);
    }
}

/* Here `taken` counts output. An empty block of input comes between two of output. */
static void draw(lwc_group *group, uint8_t *out, size_t len, size_t rate) {
    lwc_lane *const lane = &group->lanes[0];
    for (size_t at = 0; at < len;) {
        if (lane->taken == rate) {
            lane->taken = 0;
            pad_and_permute(group, COLOUR_NONE);
        }
        const size_t piece = len - at < rate - lane->taken ? len - at : rate - lane->taken;
        lwc_copy_bytes(out + at, lane->duplex.state + lane->taken, piece);
        lane->taken += piece;
        at += piece;
    }
}

static lwc_duplex_op input_op(const lwc_cyclist *cyclist, lwc_cyclist_call call) {
    if (call == LWC_CYCLIST_ABSORB) {
        return cyclist->is_keyed ? LWC_DUPLEX_ABSORB : LWC_DUPLEX_HASH;
    }
    return call == LWC_CYCLIST_ENCRYPT ? LWC_DUPLEX_ENCRYPT : LWC_DUPLEX_DECRYPT;
}

static lwc_status run(lwc_cyclist *cyclist, lwc_cyclist_call call, bool continues, uint8_t *out,
                      const uint8_t *in, size_t len, lwc_mark mark) {
    if (!cyclist->backend || (call >= LWC_CYCLIST_ENCRYPT && !cyclist->is_keyed) ||
        (continues && call != cyclist->call)) {
        return LWC_ERR_STATE;
    }
    lwc_group group;
    lwc_lane *const lane = &group.lanes[0];
    lwc_open_single(&group, cyclist->backend, &cyclist->sponge, mark);
    if (!continues) {
        begin(&group, cyclist, call);
    }
    if (call == LWC_CYCLIST_RATCHET) {
        /* Absorbing what was just squeezed clears it. */
        lwc_zero(lane->duplex.state, RATCHET_BYTES);
        lane->taken = RATCHET_BYTES;
    } else if (squeezes(call)) {
        draw(&group, out, len, cyclist->is_keyed ? LWC_XOODOO_TEXT_RATE : LWC_XOODOO_HASH_RATE);
    } else {
        const lwc_duplex_op op = input_op(cyclist, call);
        lane->duplex.out = out;
        lane->duplex.in = in;
        lane->len = len;
        lwc_take_text(&group, op, lwc_xoodoo_rate(op), turn);
    }
    lwc_close_single(&group, &cyclist->sponge);
    cyclist->call = (uint8_t)call;
    return LWC_OK;
}

lwc_status lwc_cyclist_run(lwc_cyclist *cyclist, lwc_cyclist_call call, bool continues,
                           uint8_t *out, const uint8_t *in, size_t len) {
    return LWC_WIPING(run, cyclist, call, continues, out, in, len);
}

void lwc_cyclist_init_hash(lwc_cyclist *cyclist) {
    lwc_zero(cyclist, sizeof *cyclist);
    cyclist->backend = lwc_choose_duplex_ladder(LWC_XOODOO_LADDERS);
}

static lwc_status init_keyed(lwc_cyclist *cyclist, const uint8_t *key, size_t key_len,
                             const uint8_t *id, size_t id_len, const uint8_t *counter,
                             size_t counter_len, lwc_mark mark) {
    const size_t room = LWC_CYCLIST_MAX_KEY_AND_ID_BYTES;
    if (key_len == 0 || key_len > room || id_len > room - key_len) {
        lwc_erase(cyclist, sizeof *cyclist);
        return LWC_ERR_ARGUMENT;
    }
    lwc_cyclist_init_hash(cyclist);
    lwc_copy(cyclist->sponge.bytes, key, key_len);
    if (id_len > 0) {
        lwc_copy(cyclist->sponge.bytes + key_len, id, id_len);
    }
    lwc_group group;
    lwc_open_single(&group, cyclist->backend, &cyclist->sponge, mark);
    end_key_block(&group, key_len, id_len);
    for (size_t i = 0; i < counter_len; i++) {
        pad_and_permute(&group, COLOUR_NONE);
        group.lanes[0].duplex.state[0] ^= counter[i];
        group.lanes[0].taken = 1;
    }
    lwc_close_single(&group, &cyclist->sponge);
    cyclist->is_keyed = true;
    cyclist->call = LWC_CYCLIST_ABSORB;
    return LWC_OK;
}

lwc_status lwc_cyclist_init_keyed(lwc_cyclist *cyclist, const uint8_t *key, size_t key_len,
                                  const uint8_t *id, size_t id_len, const uint8_t *counter,
                                  size_t counter_len) {
    return LWC_WIPING(init_keyed, cyclist, key, key_len, id, id_len, counter, counter_len);
}

lwc_status lwc_cyclist_absorb(lwc_cyclist *cyclist, const uint8_t *in, size_t len) {
    return lwc_cyclist_run(cyclist, LWC_CYCLIST_ABSORB, false, NULL, in, len);
}

lwc_status lwc_cyclist_squeeze(lwc_cyclist *cyclist, uint8_t *out, size_t len) {
    return lwc_cyclist_run(cyclist, LWC_CYCLIST_SQUEEZE, false, out, NULL, len);
}

lwc_status lwc_cyclist_encrypt(lwc_cyclist *cyclist, uint8_t *out, const uint8_t *in, size_t len) {
    return lwc_cyclist_run(cyclist, LWC_CYCLIST_ENCRYPT, false, out, in, len);
}

lwc_status lwc_cyclist_decrypt(lwc_cyclist *cyclist, uint8_t *out, const uint8_t *in, size_t len) {
    return lwc_cyclist_run(cyclist, LWC_CYCLIST_DECRYPT, false, out, in, len);
}

lwc_status lwc_cyclist_squeeze_key(lwc_cyclist *cyclist, uint8_t *out, size_t len) {
    return lwc_cyclist_run(cyclist, LWC_CYCLIST_SQUEEZE_KEY, false, out, NULL, len);
}

lwc_status lwc_cyclist_ratchet(lwc_cyclist *cyclist) {
    return lwc_cyclist_run(cyclist, LWC_CYCLIST_RATCHET, false, NULL, NULL, 0);
}
