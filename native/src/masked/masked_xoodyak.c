/* Xoodyak on two shares. The plain mode's steps pad and colour a lane that holds share 0, and where
 * they would permute it, a back end of this file's permutes both.
 */
#include "generator.h"
#include "mode.h"
#include "../sponge/mode.h"

enum { STATE_BYTES = LWC_DUPLEX_STATE_BYTES, TAG_BYTES = LWC_SPONGE_TAG_BYTES };

/* Decryption's first pass keeps the shares of so much keystream, and of the state that follows.
 * A radio's packet of up to 255 bytes then needs no permutation in the second.
 */
enum { KEPT_BYTES = 10 * LWC_XOODOO_TEXT_RATE };

typedef struct {
    lwc_group group;
    _Alignas(4) uint8_t second_share[STATE_BYTES];
    lwc_shares state;
    lwc_sponge_key *key;
    /* Whether the whole state has random shares yet, and not only the key. */
    bool is_shared;
    /* Arguments of the steps. */
    const uint8_t *bytes[2];
    size_t at;
    size_t len;
    lwc_generator generator;
    _Alignas(4) uint8_t kept[2][KEPT_BYTES + STATE_BYTES];
} work;

static void permute(work *w) {
    lwc_permute_with(&w->generator, &lwc_masked_xoodoo, &w->state);
}

static void permute_lane(lwc_duplex *const *lanes, lwc_duplex_op op, size_t steps, lwc_mark mark) {
    (void)op, (void)steps, (void)mark;
    work *const w = (work *)((uint8_t *)lanes[0] - offsetof(work, group.lanes[0].duplex));
    /* No sooner, because the mode sets a byte of the first block where elsewhere it adds. */
    if (!w->is_shared) {
        lwc_refresh_with(&w->generator, &w->state, STATE_BYTES);
        w->is_shared = true;
    }
    permute(w);
}

static const lwc_duplex_kernel both_shares = {LWC_KERNEL_SINGLE, 1, permute_lane};
static const lwc_duplex_ladder backend = {.kernels = {&both_shares}};

static void store_key(void *context, size_t share) {
    work *const w = context;
    lwc_sponge_key_init(&w->key[share], w->bytes[share], &lwc_xoodyak_instance, &backend);
}

static void load_key_and_nonce(void *context, size_t share) {
    work *const w = context;
    if (share == 0) {
        lwc_load_lane(&w->group.lanes[0], &w->key[0], w->bytes[0]);
    } else {
        lwc_zero(w->second_share, STATE_BYTES);
        lwc_copy_block(w->second_share, w->key[1].raw, LWC_SPONGE_KEY_BYTES);
    }
}

static void refresh_key(work *w) {
    lwc_refresh_with(&w->generator, &(lwc_shares){{w->key[0].raw, w->key[1].raw}},
                     LWC_SPONGE_KEY_BYTES);
}

/* Verifying follows the ciphertext, which is what the state's start becomes, without the keystream.
 */
typedef enum { ABSORB, ENCRYPT, VERIFY, DECRYPT } purpose;

static const _Alignas(4) uint8_t zeros[LWC_XOODOO_TEXT_RATE];

/* Not inlined, so that no share stays behind in a register that the caller keeps. */
LWC_NOINLINE void add_bytes(uint8_t *share, const uint8_t *bytes, size_t len) {
    for (size_t i = 0; i < len; i++) {
        share[i] ^= bytes[i];
    }
}

typedef uint32_t __attribute__((may_alias)) aligned_word;
#if LWC_HAS_UNALIGNED
typedef uint32_t __attribute__((may_alias, aligned(1))) text_word;
#else
typedef aligned_word text_word;
#endif

LWC_INLINE void add_words(uint8_t *share, const uint8_t *bytes, size_t len) {
    LWC_UNROLL
    for (size_t i = 0; i < len / sizeof(aligned_word); i++) {
        ((aligned_word *)share)[i] ^= ((const text_word *)bytes)[i];
    }
}

LWC_INLINE void copy_words(uint8_t *to, const uint8_t *from, size_t len) {
    LWC_UNROLL
    for (size_t i = 0; i < len / sizeof(aligned_word); i++) {
        ((aligned_word *)to)[i] = ((const aligned_word *)from)[i];
    }
}

LWC_NOINLINE void add_text_block(uint8_t *share, const uint8_t *bytes) {
    add_words(share, bytes, LWC_XOODOO_TEXT_RATE);
}

LWC_NOINLINE void add_ad_block(uint8_t *share, const uint8_t *bytes) {
    add_words(share, bytes, LWC_XOODOO_ABSORB_RATE);
}

LWC_INLINE void add_text(uint8_t *share, const uint8_t *bytes, size_t len) {
    const bool has_words = (uintptr_t)bytes % _Alignof(text_word) == 0;
    if (has_words && len == LWC_XOODOO_TEXT_RATE) {
        add_text_block(share, bytes);
    } else if (has_words && len == LWC_XOODOO_ABSORB_RATE) {
        add_ad_block(share, bytes);
    } else {
        add_bytes(share, bytes, len);
    }
}

/* The start of the state becomes new shares of the ciphertext, bytes[0]. bytes[1] is random. */
static void keep_and_replace(void *context, size_t share) {
    work *const w = context;
    uint8_t *const own = w->state.of[share];
    if (w->at < KEPT_BYTES) {
        copy_words(w->kept[share] + w->at, own, LWC_XOODOO_TEXT_RATE);
    } else if (w->at == KEPT_BYTES) {
        copy_words(w->kept[share] + KEPT_BYTES, own, STATE_BYTES);
    }
    if (w->len == LWC_XOODOO_TEXT_RATE) {
        copy_words(own, w->bytes[1], LWC_XOODOO_TEXT_RATE);
    } else {
        lwc_copy_bytes(own, w->bytes[1], w->len);
    }
    if (share == 0) {
        add_text(own, w->bytes[0], w->len);
    }
}

static void restore(void *context, size_t share) {
    work *const w = context;
    copy_words(w->state.of[share], w->kept[share] + KEPT_BYTES, STATE_BYTES);
}

LWC_INLINE void take_block(work *w, purpose what, uint8_t *out, const uint8_t *in, size_t len) {
    uint8_t *const first = w->state.of[0];
    if (what == VERIFY) {
        uint32_t random[LWC_DRAW_WORDS];
        lwc_draw(&w->generator, random, (len + 3) / 4);
        w->bytes[0] = in;
        w->bytes[1] = (const uint8_t *)random;
        w->len = len;
        lwc_each_share(w, keep_and_replace);
    } else if (what == ABSORB) {
        add_text(first, in, len);
    } else if (what == ENCRYPT) {
        add_text(first, in, len);
        lwc_unmask_onto(out, zeros, &w->state, len);
    } else {
        lwc_unmask_onto(out, in, &w->state, len);
        add_text(first, out, len);
    }
}

/* The last block stays open, for the next phase to pad. */
LWC_INLINE void take_text(work *w, purpose what, uint8_t *out, const uint8_t *in, size_t len) {
    const size_t rate = what == ABSORB ? LWC_XOODOO_ABSORB_RATE : LWC_XOODOO_TEXT_RATE;
    lwc_lane *const lane = &w->group.lanes[0];
    for (size_t at = 0; at < len; at += rate) {
        if (at > 0) {
            lwc_pad(lane);
            permute(w);
        }
        w->at = at;
        lane->taken = len - at < rate ? len - at : rate;
        take_block(w, what, what == ENCRYPT || what == DECRYPT ? out + at : NULL, in + at,
                   lane->taken);
    }
}

static bool decrypt(work *w, const lwc_message *m) {
    const size_t len = m->in_len - TAG_BYTES;
    take_text(w, VERIFY, NULL, m->in, len);
    lwc_xoodyak_instance.make_tag(&w->group);
    if (!lwc_compare_with(&w->generator, &w->state, m->in + len, TAG_BYTES)) {
        return false;
    }
    lwc_unmask_onto(m->out, m->in, &(lwc_shares){{w->kept[0], w->kept[1]}},
                    len < KEPT_BYTES ? len : KEPT_BYTES);
    if (len > KEPT_BYTES) {
        lwc_each_share(w, restore);
        lwc_refresh_with(&w->generator, &w->state, STATE_BYTES);
        take_text(w, DECRYPT, m->out + KEPT_BYTES, m->in + KEPT_BYTES, len - KEPT_BYTES);
    }
    return true;
}

static void encrypt(work *w, const lwc_message *m) {
    take_text(w, ENCRYPT, m->out, m->in, m->in_len);
    lwc_xoodyak_instance.make_tag(&w->group);
    lwc_unmask_onto(m->out + m->in_len, zeros, &w->state, TAG_BYTES);
}

lwc_status lwc_masked_sponge_key_init(const uint8_t *share0, const uint8_t *share1,
                                      lwc_sponge_key key[2], const lwc_random_source *source,
                                      lwc_mark mark) {
    work w;
    if (!lwc_seed(&w.generator, source, mark)) {
        return LWC_ERR_RANDOM;
    }
    w.key = key;
    w.bytes[0] = share0;
    w.bytes[1] = share1;
    lwc_each_share(&w, store_key);
    refresh_key(&w);
    return LWC_OK;
}

lwc_status lwc_masked_sponge_run(const lwc_message *message, lwc_direction direction,
                                 lwc_sponge_key key[2], const lwc_random_source *source,
                                 lwc_mark mark) {
    work w;
    if (!lwc_seed(&w.generator, source, mark)) {
        return LWC_ERR_RANDOM;
    }
    const lwc_status status = key->backend == &backend
                                  ? lwc_check_message(message, direction, TAG_BYTES, true)
                                  : LWC_ERR_STATE;
    if (status != LWC_OK) {
        return status;
    }
    w.key = key;
    w.group.backend = &backend;
    w.group.count = 1;
    w.group.mark = mark;
    w.state = (lwc_shares){{w.group.lanes[0].duplex.state, w.second_share}};
    w.bytes[0] = message->nonce;
    refresh_key(&w);
    lwc_each_share(&w, load_key_and_nonce);
    w.is_shared = false;
    lwc_xoodyak_instance.begin_ad(&w.group);
    take_text(&w, ABSORB, NULL, message->ad, message->ad_len);
    lwc_xoodyak_instance.begin_text(&w.group);
    if (direction == LWC_DECRYPT) {
        return decrypt(&w, message) ? LWC_OK : LWC_ERR_AUTH;
    }
    encrypt(&w, message);
    return LWC_OK;
}
