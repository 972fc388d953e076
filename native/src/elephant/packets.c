/* Many messages, one to each lane. They are sorted by their number of blocks, so that the lanes of
 * a group end at about the same time. A lane that has ended adds nothing more to its sum.
 *
 * Only lengths and verdicts, which are public, decide the grouping. Version 1 is left to the queue.
 */
#include "planes.h"

#if LWC_HAS_PLANES
#include "steps.h"

/* A class is a number of blocks of text and, within that, one of associated data. Longer messages
 * share the last of each. Class 0 is for messages that are settled.
 */
enum { TEXT_CLASSES = 63, AD_CLASSES = 4, CLASSES = TEXT_CLASSES * AD_CLASSES + 1 };
enum { SORTED = LWC_SORTED_PACKETS };

/* The least that a kernel packs. */
enum { SQUARE_BYTES = 16 };

typedef struct {
    lwc_message *messages;
    /* The message of each lane. Lanes from `count` on are idle. */
    const uint16_t *order;
    size_t count;
    bool decrypts;
    /* What `in_len` has beyond the text. */
    size_t trailer_len;
    size_t longest_text;
    size_t longest_ad;
} group;

/* The loops over lanes take the group and the buffers by value. Through a pointer they would be
 * read again after each byte that is stored.
 */
LWC_ALWAYS_INLINE lwc_message *message_in(group g, size_t lane) {
    return &g.messages[g.order[lane]];
}

static void set_mask(const lwc_planes *planes, mask_name name) {
    const size_t len = planes->width * planes->block_bytes;
    if (name == MASK_X0 || name == MASK_X1) {
        lwc_copy_text(planes->masks, planes->key + (name == MASK_X1) * planes->width, len);
    } else {
        lwc_xor_text(planes->masks, planes->key, planes->key + name * planes->width, len);
    }
}

/* Fills `key`, `nonce`, and `sum` with A_0. */
LWC_ALWAYS_INLINE void start_lanes(const lwc_planes *planes, group g) {
    const size_t n = planes->block_bytes;
    const size_t width = planes->width;
    const size_t stride = planes->stride;
    uint8_t *const bytes = planes->bytes;
    for (size_t lane = 0; lane < g.count; lane++) {
        const lwc_elephant_key *const key = message_in(g, lane)->key;
        lwc_copy_block(bytes + lane * stride, key->masks, sizeof key->masks);
    }
    lwc_pack(planes, planes->key, n + 2);
    for (size_t lane = 0; lane < g.count; lane++) {
        const lwc_message m = *message_in(g, lane);
        write_first_block(bytes + lane * stride, &m, n - LWC_ELEPHANT_NONCE_BYTES);
    }
    /* `sum` follows `nonce`. */
    lwc_zero(planes->nonce, 2 * width * n);
    lwc_pack(planes, planes->sum,
             g.longest_ad < SQUARE_BYTES - LWC_ELEPHANT_NONCE_BYTES ? SQUARE_BYTES : n);
    lwc_copy_text(planes->nonce, planes->sum, width * LWC_ELEPHANT_NONCE_BYTES);
}

/* Adds the blocks of the associated data after A_0, or those of the ciphertext. For each chunk, a
 * lane has its share of the padded data, and then a byte for each block that says whether it
 * counts.
 */
static void absorb_all(const lwc_planes *planes, const group *lanes, bool is_ad) {
    const group g = *lanes;
    const size_t n = planes->block_bytes;
    const size_t first = is_ad ? n - LWC_ELEPHANT_NONCE_BYTES : 0;
    const size_t longest = is_ad ? g.longest_ad : g.longest_text;
    set_mask(planes, is_ad ? MASK_X1 : MASK_Z0);
    for (size_t at = first; at <= longest; at += planes->chunk_blocks * n) {
        const size_t blocks = lwc_smaller((longest - at) / n + 1, planes->chunk_blocks);
        const size_t chunk_len = blocks * n;
        const size_t stride = chunk_len + blocks;
        uint8_t *bytes = planes->bytes;
        lwc_zero(bytes, planes->width * stride);
        for (size_t lane = 0; lane < g.count; lane++, bytes += stride) {
            const lwc_message *const m = message_in(g, lane);
            const uint8_t *const data = is_ad ? m->ad : g.decrypts ? m->in : m->out;
            const size_t len = is_ad ? m->ad_len : m->in_len - g.trailer_len;
            if (len < at) {
                continue;
            }
            const size_t taken = lwc_smaller(len - at, chunk_len);
            bytes[taken] = LWC_ELEPHANT_PADDING;
            uint8_t *counts = bytes + chunk_len;
            for (size_t start = 0; start <= lwc_smaller(taken, chunk_len - 1); start += n) {
                *counts++ = 0xFF;
            }
            if (taken > 0) {
                lwc_copy_text(bytes, data + at, taken);
            }
        }
        planes->loops->pack(planes->chunk, planes->bytes, stride, stride, planes->mark);
        planes->loops->absorb(planes->sum, planes->chunk, planes->chunk + planes->width * chunk_len,
                              planes->masks, blocks, planes->mark);
    }
}

/* A message that was refused gets none. */
static void add_keystream(const lwc_planes *planes, const group *lanes) {
    const group g = *lanes;
    const size_t n = planes->block_bytes;
    const size_t stride = planes->stride;
    set_mask(planes, MASK_Y0);
    for (size_t at = 0; at < g.longest_text; at += planes->chunk_blocks * n) {
        const size_t blocks = lwc_smaller((g.longest_text - at - 1) / n + 1, planes->chunk_blocks);
        const uint8_t *keystream = planes->bytes;
        lwc_make_keystream(planes, blocks);
        for (size_t lane = 0; lane < g.count; lane++, keystream += stride) {
            const lwc_message *const m = message_in(g, lane);
            const size_t len = m->in_len - g.trailer_len;
            if (m->status != LWC_ERR_AUTH && at < len) {
                lwc_xor_text(m->out + at, m->in + at, keystream, lwc_smaller(len - at, blocks * n));
            }
        }
    }
}

/* Writes or checks each tag, and settles the status. Returns whether any was checked and right. */
LWC_ALWAYS_INLINE bool end_lanes(const lwc_planes *planes, group g) {
    const size_t tag_len = planes->instance->tag_bytes;
    const size_t stride = planes->stride;
    const uint8_t *tag = planes->bytes;
    set_mask(planes, MASK_X0);
    planes->loops->keystream(planes->chunk, planes->sum, planes->masks, 1, planes->mark);
    lwc_unpack(planes, planes->chunk, SQUARE_BYTES);
    bool is_any_genuine = false;
    for (size_t lane = 0; lane < g.count; lane++, tag += stride) {
        lwc_message *const m = message_in(g, lane);
        lwc_status status = LWC_OK;
        if (!g.decrypts) {
            lwc_copy_text(m->out + m->in_len, tag, tag_len);
        } else if (lwc_tags_match(tag, m->in + m->in_len - tag_len, tag_len)) {
            is_any_genuine = true;
        } else {
            status = LWC_ERR_AUTH;
        }
        m->status = status;
    }
    return is_any_genuine;
}

LWC_NOINLINE void run_group(const lwc_planes *planes, const group *g) {
    lwc_trace_kernel(LWC_RAN_PACKETS);
    start_lanes(planes, *g);
    if (!g->decrypts) {
        add_keystream(planes, g);
    }
    if (g->longest_ad >= planes->block_bytes - LWC_ELEPHANT_NONCE_BYTES) {
        absorb_all(planes, g, true);
    }
    absorb_all(planes, g, false);
    if (end_lanes(planes, *g)) {
        add_keystream(planes, g);
    }
}

/* Lanes beat the queue if about this many quarters of their work are of use. */
enum { USEFUL_QUARTERS = 3 };

/* In bytes: text is permuted twice, and a block goes to the padding and another to the tag. */
static uint64_t cost_of(size_t text_len, size_t ad_len, size_t n) {
    return 2 * ((uint64_t)text_len + n) + ad_len;
}

/* Finds the group's longest text and associated data, and returns whether it fills its lanes. */
static bool survey(const lwc_planes *planes, group *g) {
    uint64_t useful = 0;
    size_t longest_text = 0;
    size_t longest_ad = 0;
    for (size_t lane = 0; lane < g->count; lane++) {
        const lwc_message *const m = message_in(*g, lane);
        const size_t len = m->in_len - g->trailer_len;
        useful += cost_of(len, m->ad_len, planes->block_bytes);
        longest_text = lwc_larger(longest_text, len);
        longest_ad = lwc_larger(longest_ad, m->ad_len);
    }
    g->longest_text = longest_text;
    g->longest_ad = longest_ad;
    const uint64_t longest = cost_of(g->longest_text, g->longest_ad, planes->block_bytes);
    /* On average, a lane uses half of a last block more than its bytes say. */
    useful += g->count * planes->block_bytes;
    return 4 * useful >= USEFUL_QUARTERS * planes->width * longest;
}

/* A counting sort of the pending messages, most blocks first, so that the short last group has the
 * fewest. Returns their number.
 */
LWC_NOINLINE size_t sort(uint16_t *order, const group *all, size_t n) {
    /* Multiplying by this divides by n, for lengths that have a class of their own. */
    const size_t reciprocal = ((size_t)1 << 20) / n + 1;
    const size_t most_text = TEXT_CLASSES * n - 1;
    const size_t most_ad = AD_CLASSES * n - 1 - LWC_ELEPHANT_NONCE_BYTES;
    uint8_t classes[SORTED];
    uint16_t starts[CLASSES] = {0};
    for (size_t i = 0; i < all->count; i++) {
        const lwc_message *const m = &all->messages[i];
        const size_t text = lwc_smaller(m->in_len - all->trailer_len, most_text);
        const size_t ad = lwc_smaller(m->ad_len, most_ad) + LWC_ELEPHANT_NONCE_BYTES;
        const size_t rank = (text * reciprocal >> 20) * AD_CLASSES + (ad * reciprocal >> 20);
        classes[i] = (uint8_t)(m->status == LWC_PENDING ? rank + 1 : 0);
        starts[classes[i]]++;
    }
    /* Each class's count becomes its start. */
    size_t total = 0;
    for (size_t i = CLASSES; i-- > 0;) {
        total += starts[i];
        starts[i] = (uint16_t)(total - starts[i]);
    }
    const size_t pending = starts[0];
    for (size_t i = 0; i < all->count; i++) {
        order[starts[classes[i]]++] = (uint16_t)i;
    }
    return pending;
}

/* Messages of one length, which are common, need no sorting. It is slowest on them, since each
 * count waits for the one before. Where code is downloaded, this is not worth its bytes.
 */
static bool is_uniform(const group *all) {
#ifdef __wasm__
    (void)all;
    return false;
#else
    const lwc_message *const first = all->messages;
    for (const lwc_message *m = first; m != first + all->count; m++) {
        if (m->in_len != first->in_len || m->ad_len != first->ad_len || m->status != LWC_PENDING) {
            return false;
        }
    }
    return true;
#endif
}

static size_t keep_order(uint16_t *order, size_t count) {
    for (size_t i = 0; i < count; i++) {
        order[i] = (uint16_t)i;
    }
    return count;
}

static void run_groups(const lwc_planes *planes, const void *argument) {
    const group *const all = argument;
    uint16_t order[SORTED];
    lwc_mark_frame(planes->mark);
    group g = *all;
    for (size_t first = 0; first < all->count; first += SORTED) {
        g.messages = all->messages + first;
        g.count = lwc_smaller(all->count - first, SORTED);
        const size_t pending =
            is_uniform(&g) ? keep_order(order, g.count) : sort(order, &g, planes->block_bytes);
        for (size_t at = 0; at < pending; at += planes->width) {
            g.order = order + at;
            g.count = lwc_smaller(pending - at, planes->width);
            if (survey(planes, &g)) {
                run_group(planes, &g);
            }
        }
    }
}

void lwc_run_packets(lwc_message *messages, size_t count, bool decrypts) {
    for (; count > 0 && messages->status != LWC_PENDING; count--) {
        messages++;
    }
    if (count == 0) {
        return;
    }
    const lwc_elephant_key *const key = messages->key;
    const lwc_kernel *const kernel = key->backend->rungs[0].kernel;
    if (kernel->planes && !lwc_is_v1(key->instance) &&
        4 * count >= USEFUL_QUARTERS * kernel->width) {
        const group all = {.messages = messages,
                           .count = count,
                           .decrypts = decrypts,
                           .trailer_len = decrypts ? key->instance->tag_bytes : 0};
        LWC_WIPING(lwc_with_planes, key->instance, key->backend, run_groups, &all);
    }
}
#endif
