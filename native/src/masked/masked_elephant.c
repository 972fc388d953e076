/* Elephant v2 on two shares, a block at a time, in the steps of elephant/steps.h. All but the
 * permutation is linear, so each share takes those steps by itself, and public data joins share 0.
 */
#include "../elephant/steps.h"
#include "generator.h"
#include "mode.h"

/* A block and the next byte of its mask sequence, in whole words. */
enum { ROOM = (LWC_ELEPHANT_MAX_BLOCK_BYTES + 1 + 3) / 4 * 4 };

typedef void first_mask(uint8_t *mask, const lwc_elephant_key *key);

typedef struct {
    _Alignas(4) uint8_t block[2][ROOM];
    uint8_t mask[2][ROOM];
    uint8_t sum[2][ROOM];
    /* The next block's public input. */
    uint8_t input[ROOM];
    lwc_elephant_key *key;
    const lwc_elephant_instance *instance;
    const lwc_masked_kernel *kernel;
    /* Arguments of the steps. */
    first_mask *choose_mask;
    const uint8_t *raw[2];
    lwc_generator generator;
} work;

static void load_key(void *context, size_t share) {
    work *const w = context;
    lwc_zero(w->block[share], ROOM);
    lwc_copy_bytes(w->block[share], w->raw[share], LWC_ELEPHANT_KEY_BYTES);
}

static void extend_key(void *context, size_t share) {
    work *const w = context;
    w->instance->extend_masks(w->key[share].masks, 2);
}

static void store_key(void *context, size_t share) {
    work *const w = context;
    lwc_zero(&w->key[share], sizeof *w->key);
    w->key[share].instance = w->instance;
    lwc_copy_block(w->key[share].masks, w->block[share], w->instance->block_bytes);
    extend_key(w, share);
}

static void start_mask(void *context, size_t share) {
    work *const w = context;
    w->choose_mask(w->mask[share], &w->key[share]);
}

static void start_sum(void *context, size_t share) {
    work *const w = context;
    lwc_zero(w->sum[share], ROOM);
    lwc_copy_bytes(w->sum[share], w->input, share == 0 ? w->instance->block_bytes : 0);
}

static void mask_input(void *context, size_t share) {
    work *const w = context;
    if (share == 0) {
        lwc_xor_block(w->block[0], w->mask[0], w->input, w->instance->block_bytes);
    } else {
        lwc_copy_block(w->block[1], w->mask[1], w->instance->block_bytes);
    }
}

/* Completes E(mask, block), and moves the mask on. */
static void mask_output(void *context, size_t share) {
    work *const w = context;
    const size_t n = w->instance->block_bytes;
    uint8_t *const mask = w->mask[share];
    lwc_xor_block(w->block[share], w->block[share], mask, n);
    w->instance->extend_masks(mask, 1);
    for (size_t i = 0; i < n; i++) {
        mask[i] = mask[i + 1];
    }
}

static void add_to_sum(void *context, size_t share) {
    work *const w = context;
    mask_output(w, share);
    lwc_xor_block(w->sum[share], w->sum[share], w->block[share], w->instance->block_bytes);
}

static void mask_sum(void *context, size_t share) {
    work *const w = context;
    name_mask(w->mask[share], &w->key[share], MASK_X0);
    lwc_xor_block(w->block[share], w->sum[share], w->mask[share], w->instance->block_bytes);
}

static lwc_shares block_of(work *w) {
    return (lwc_shares){{w->block[0], w->block[1]}};
}

static void permute_between(work *w, void (*before)(void *, size_t),
                            void (*after)(void *, size_t)) {
    const lwc_shares block = block_of(w);
    lwc_each_share(w, before);
    lwc_permute_with(&w->generator, w->kernel, &block);
    lwc_each_share(w, after);
}

static void begin_masks(work *w, first_mask *choose_mask) {
    w->choose_mask = choose_mask;
    lwc_each_share(w, start_mask);
}

static void sum_padded(work *w, first_mask *choose_mask, const uint8_t *data, size_t len) {
    const size_t n = w->instance->block_bytes;
    begin_masks(w, choose_mask);
    for (; len >= n; data += n, len -= n) {
        lwc_copy_block(w->input, data, n);
        permute_between(w, mask_input, add_to_sum);
    }
    lwc_zero(w->input, ROOM);
    lwc_copy_bytes(w->input, data, len);
    w->input[len] = LWC_ELEPHANT_PADDING;
    permute_between(w, mask_input, add_to_sum);
}

/* Leaves the tag in the block. */
static void make_tag(work *w, const lwc_message *m, const uint8_t *ciphertext, size_t len) {
    const size_t room = w->instance->block_bytes - LWC_ELEPHANT_NONCE_BYTES;
    write_first_block(w->input, m, room);
    lwc_each_share(w, start_sum);
    if (m->ad_len >= room) {
        sum_padded(w, first_ad_mask, m->ad + room, m->ad_len - room);
    }
    sum_padded(w, first_ciphertext_mask, ciphertext, len);
    permute_between(w, mask_sum, mask_output);
}

static void add_keystream(work *w, const lwc_message *m, size_t len) {
    const size_t n = w->instance->block_bytes;
    const lwc_shares block = block_of(w);
    begin_masks(w, first_keystream_mask);
    lwc_zero(w->input, ROOM);
    lwc_copy_bytes(w->input, m->nonce, LWC_ELEPHANT_NONCE_BYTES);
    for (size_t at = 0; at < len; at += n) {
        permute_between(w, mask_input, mask_output);
        lwc_unmask_onto(m->out + at, m->in + at, &block, len - at < n ? len - at : n);
    }
}

static bool begin(work *w, lwc_elephant_key key[2], const lwc_elephant_instance *instance,
                  const lwc_masked_kernel *kernel, const lwc_random_source *source, lwc_mark mark) {
    w->key = key;
    w->instance = instance;
    w->kernel = kernel;
    return lwc_seed(&w->generator, source, mark);
}

lwc_status lwc_masked_elephant_key_init(const uint8_t *share0, const uint8_t *share1,
                                        lwc_elephant_key key[2],
                                        const lwc_elephant_instance *instance,
                                        const lwc_masked_kernel *kernel,
                                        const lwc_random_source *source, lwc_mark mark) {
    work w;
    if (!begin(&w, key, instance, kernel, source, mark)) {
        return LWC_ERR_RANDOM;
    }
    const lwc_shares block = block_of(&w);
    w.raw[0] = share0;
    w.raw[1] = share1;
    lwc_each_share(&w, load_key);
    /* The zeros after the key need shares too. */
    lwc_refresh_with(&w.generator, &block, instance->block_bytes);
    lwc_permute_with(&w.generator, kernel, &block);
    lwc_each_share(&w, store_key);
    return LWC_OK;
}

lwc_status lwc_masked_elephant_run(const lwc_message *message, lwc_direction direction,
                                   lwc_elephant_key key[2], const lwc_elephant_instance *instance,
                                   const lwc_masked_kernel *kernel, const lwc_random_source *source,
                                   lwc_mark mark) {
    work w;
    if (!begin(&w, key, instance, kernel, source, mark)) {
        return LWC_ERR_RANDOM;
    }
    const size_t tag_len = instance->tag_bytes;
    const lwc_status status =
        key->instance == instance
            ? lwc_check_message(message, direction, tag_len, instance->has_streams)
            : LWC_ERR_STATE;
    if (status != LWC_OK) {
        return status;
    }
    lwc_refresh_with(&w.generator, &(lwc_shares){{key[0].masks, key[1].masks}},
                     instance->block_bytes);
    lwc_each_share(&w, extend_key);

    const lwc_shares block = block_of(&w);
    if (direction == LWC_DECRYPT) {
        const size_t len = message->in_len - tag_len;
        make_tag(&w, message, message->in, len);
        if (!lwc_compare_with(&w.generator, &block, message->in + len, tag_len)) {
            return LWC_ERR_AUTH;
        }
        add_keystream(&w, message, len);
    } else {
        add_keystream(&w, message, message->in_len);
        make_tag(&w, message, message->out, message->in_len);
        lwc_zero(w.input, ROOM);
        lwc_unmask_onto(message->out + message->in_len, w.input, &block, tag_len);
    }
    return LWC_OK;
}
