/* Ascon-AEAD128 (NIST SP 800-232), and Ascon-128 and 128a of version 1.2. The state is bytes here:
 * only a kernel knows that the standard's words are little-endian and the others' big-endian.
 */
#include "mode.h"

enum { IV_BYTES = 8, WORD_3 = 24, LAST_BYTE = 39 };

/* What tells them apart. Each is a constant in its own copy of the phases below. */
typedef struct {
    _Alignas(4) uint8_t initial_value[IV_BYTES];
    uint8_t rate;
    uint8_t padding;
    uint8_t separator;
} version;

LWC_INLINE void add_key(lwc_lane *lane, size_t at) {
    lwc_xor_16(lane->duplex.state + at, lane->duplex.state + at, lane->key);
}

LWC_INLINE void turn(lwc_group *group) {
    lwc_run_steps(group, LWC_DUPLEX_PERMUTE_BRIEFLY, 0);
}

/* The last block of a phase is never full: an empty one follows if need be. */
LWC_ALWAYS_INLINE void leave_full_blocks(lwc_group *group, const version *v) {
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        group->lanes[i].steps = group->lanes[i].taken == v->rate;
    }
    turn(group);
}

LWC_ALWAYS_INLINE void pad(lwc_lane *lane, const version *v) {
    lane->duplex.state[lane->taken % v->rate] ^= v->padding;
}

LWC_ALWAYS_INLINE void begin_ad(lwc_group *group, const version *v) {
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        lwc_copy(group->lanes[i].duplex.state, v->initial_value, IV_BYTES);
    }
    lwc_permute_all(group);
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        add_key(&group->lanes[i], WORD_3);
    }
}

LWC_ALWAYS_INLINE void begin_text(lwc_group *group, const version *v) {
    leave_full_blocks(group, v);
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        lwc_lane *const lane = &group->lanes[i];
        /* Empty associated data has no block at all. */
        lane->steps = lane->taken > 0;
        if (lane->taken > 0) {
            pad(lane, v);
        }
        lane->taken = 0;
    }
    turn(group);
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        group->lanes[i].duplex.state[LAST_BYTE] ^= v->separator;
    }
}

LWC_ALWAYS_INLINE void make_tag(lwc_group *group, const version *v) {
    leave_full_blocks(group, v);
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        pad(&group->lanes[i], v);
        add_key(&group->lanes[i], v->rate);
    }
    lwc_permute_all(group);
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        uint8_t *const state = group->lanes[i].duplex.state;
        lwc_xor_16(state, state + WORD_3, group->lanes[i].key);
    }
}

#define PHASE(name, phase)                                                                         \
    static void name##_##phase(lwc_group *group) {                                                 \
        phase(group, &(name));                                                                     \
    }

#define INSTANCE(name, block_bytes, has_streams, ...)                                              \
    static const version name = {.rate = (block_bytes), __VA_ARGS__};                              \
    PHASE(name, begin_ad)                                                                          \
    PHASE(name, begin_text)                                                                        \
    PHASE(name, make_tag)                                                                          \
    const lwc_sponge_instance lwc_##name##_instance = {.ad_rate = (block_bytes),                   \
                                                       .text_rate = (block_bytes),                 \
                                                       .turn = turn,                               \
                                                       .key_at = IV_BYTES,                         \
                                                       .begin_ad = name##_begin_ad,                \
                                                       .begin_text = name##_begin_text,            \
                                                       .make_tag = name##_make_tag,                \
                                                       .takes_any_nonce = !(has_streams)}

INSTANCE(ascon_aead128, LWC_ASCON_RATE, true, .padding = 0x01, .separator = 0x80,
         .initial_value = {0x01, 0x00, 0x8C, 0x80, 0x00, 0x10});
INSTANCE(ascon128_v12, LWC_ASCON128_V12_RATE, false, .padding = 0x80, .separator = 0x01,
         .initial_value = {0x80, 0x40, 0x0C, 0x06});
INSTANCE(ascon128a_v12, LWC_ASCON_RATE, false, .padding = 0x80, .separator = 0x01,
         .initial_value = {0x80, 0x80, 0x0C, 0x08});
