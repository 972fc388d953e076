/* Ascon-AEAD128 (NIST SP 800-232). Its five words are little-endian. */
#include "mode.h"

enum { KEY_BYTES = LWC_SPONGE_KEY_BYTES, WORD_2 = 16, WORD_3 = 24, LAST_BYTE = 39 };

static const uint8_t initial_value[8] = {0x01, 0x00, 0x8C, 0x80, 0x00, 0x10, 0x00, 0x00};

static void add_key(lwc_lane *lane, size_t at) {
    lwc_xor_block(lane->duplex.state + at, lane->duplex.state + at, lane->key, KEY_BYTES);
}

static void turn(lwc_group *group) {
    lwc_run_steps(group, LWC_DUPLEX_PERMUTE_BRIEFLY, 0);
}

/* The last block of a phase is never full: an empty one follows if need be. */
static void leave_full_blocks(lwc_group *group) {
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        group->lanes[i].steps = group->lanes[i].taken == LWC_ASCON_RATE;
    }
    turn(group);
}

static void begin_ad(lwc_group *group) {
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        lwc_copy(group->lanes[i].duplex.state, initial_value, sizeof initial_value);
    }
    lwc_permute_all(group);
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        add_key(&group->lanes[i], WORD_3);
    }
}

static void begin_text(lwc_group *group) {
    leave_full_blocks(group);
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        lwc_lane *const lane = &group->lanes[i];
        /* Empty associated data has no block at all. */
        lane->steps = lane->taken > 0;
        if (lane->taken > 0) {
            lane->taken %= LWC_ASCON_RATE;
            lwc_pad(lane);
        }
        lane->taken = 0;
    }
    turn(group);
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        group->lanes[i].duplex.state[LAST_BYTE] ^= 0x80;
    }
}

static void make_tag(lwc_group *group) {
    leave_full_blocks(group);
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        group->lanes[i].taken %= LWC_ASCON_RATE;
        lwc_pad(&group->lanes[i]);
        add_key(&group->lanes[i], WORD_2);
    }
    lwc_permute_all(group);
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        uint8_t *const state = group->lanes[i].duplex.state;
        lwc_xor_block(state, state + WORD_3, group->lanes[i].key, KEY_BYTES);
    }
}

const lwc_sponge_instance lwc_ascon_aead128_instance = {
    .ad_rate = LWC_ASCON_RATE,
    .text_rate = LWC_ASCON_RATE,
    .turn = turn,
    .key_at = sizeof initial_value,
    .begin_ad = begin_ad,
    .begin_text = begin_text,
    .make_tag = make_tag,
};
