/* The steps of Cyclist (Daemen, Hoffert, Peeters, Van Assche, Van Keer), on every lane of a
 * group. Xoodyak's AEAD and the Cyclist object are both made of them.
 */
#ifndef LWC_CYCLIST_STEPS_H
#define LWC_CYCLIST_STEPS_H

#include "lanes.h"

/* What each call adds to the state's last byte, before its first block or permutation. */
enum {
    COLOUR_NONE = 0x00,
    COLOUR_HASH = 0x01,
    COLOUR_KEY = 0x02,
    COLOUR_ABSORB = 0x03,
    COLOUR_RATCHET = 0x10,
    COLOUR_SQUEEZE_KEY = 0x20,
    COLOUR_SQUEEZE = 0x40,
    COLOUR_CRYPT = 0x80,
};

static inline void add_colour(lwc_group *group, uint8_t colour) {
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        group->lanes[i].duplex.state[LWC_DUPLEX_STATE_BYTES - 1] ^= colour;
    }
}

/* The end of the specification's Down, and then its Up. */
static inline void pad_and_permute(lwc_group *group, uint8_t colour) {
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        lwc_pad(&group->lanes[i]);
    }
    add_colour(group, colour);
    lwc_permute_all(group);
}

/* Even a full block is padded. */
static inline void turn(lwc_group *group) {
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        if (group->lanes[i].steps > 0) {
            lwc_pad(&group->lanes[i]);
        }
    }
    lwc_run_steps(group, LWC_DUPLEX_PERMUTE, 0);
}

/* Completes the first block of a keyed object, whose key and id are in place. */
static inline void end_key_block(lwc_group *group, size_t key_len, size_t id_len) {
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        group->lanes[i].duplex.state[key_len + id_len] = (uint8_t)id_len;
        group->lanes[i].taken = key_len + id_len + 1;
    }
    add_colour(group, COLOUR_KEY);
}

#endif
