/* A group of whole messages, which go through each phase together. It is inlined, so that the
 * full tag's length is a constant for those who take no other.
 */
#ifndef LWC_SPONGE_WHOLE_H
#define LWC_SPONGE_WHOLE_H

#include "mode.h"

LWC_ALWAYS_INLINE void lwc_sponge_end_message(lwc_message *m, const uint8_t *full_tag,
                                              bool decrypts, size_t tag_len) {
    if (!decrypts && tag_len == LWC_SPONGE_TAG_BYTES) {
        lwc_copy_16(m->out + m->in_len, full_tag, m->out + m->in_len);
    } else if (!decrypts) {
        lwc_copy_bytes(m->out + m->in_len, full_tag, tag_len);
    } else if (!lwc_sponge_tag_begins_with(full_tag, m->in + m->in_len - tag_len, tag_len)) {
        lwc_wipe(m->out, m->in_len - tag_len);
        m->status = LWC_ERR_AUTH;
    }
}

/* The members have passed their checks, and their keys are of one instance. Each keeps the first
 * `tag_len` bytes of its tag. A nonce may be secret.
 */
LWC_ALWAYS_INLINE void lwc_sponge_run_group(lwc_message *const *members, size_t count,
                                            bool decrypts, size_t tag_len, lwc_mark mark) {
    lwc_mark_frame(mark);
    const lwc_sponge_key *const first_key = members[0]->key;
    const lwc_sponge_instance *const instance = first_key->instance;
    lwc_group group;
    group.backend = first_key->backend;
    group.mark = mark;
    group.count = count;
    count = lwc_lane_count(&group);
    for (size_t i = 0; i < count; i++) {
        lwc_lane *const lane = &group.lanes[i];
        lwc_load_lane(lane, members[i]->key, members[i]->nonce);
        lane->duplex.out = members[i]->out;
        lane->duplex.in = members[i]->ad;
        lane->len = members[i]->ad_len;
    }
    instance->begin_ad(&group);
    if (!LWC_INLINES_LANES || group.lanes[0].len > 0) {
        lwc_take_text(&group, LWC_DUPLEX_ABSORB, instance->ad_rate, instance->turn);
    }

    instance->begin_text(&group);
    for (size_t i = 0; i < count; i++) {
        group.lanes[i].duplex.in = members[i]->in;
        group.lanes[i].len = members[i]->in_len - (decrypts ? tag_len : 0);
    }
    lwc_take_text(&group, decrypts ? LWC_DUPLEX_DECRYPT : LWC_DUPLEX_ENCRYPT, instance->text_rate,
                  instance->turn);

    instance->make_tag(&group);
    for (size_t i = 0; i < count; i++) {
        lwc_sponge_end_message(members[i], group.lanes[i].duplex.state, decrypts, tag_len);
    }
}

#endif
