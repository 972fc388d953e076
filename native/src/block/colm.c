/* COLM (Andreeva, Bogdanov, Datta, Luykx, Mennink, Nandi, Tischhauser and Yasuda), with the bytes
 * of its reference code. A piece of many blocks goes through each of five layers in turn: mask,
 * cipher, the linear chain, cipher, mask. Masks, chain and checksum are all as secret as the key.
 */
#include "colm.h"

enum { BLOCK = LWC_BLOCK_BYTES, NONCE_BYTES = 8 };

/* What follows the ordinary blocks of a piece. */
typedef enum { NOTHING, INTERMEDIATE_TAG, LAST_BLOCK } ending;

typedef struct {
    size_t count;
    ending then;
    size_t last_len;
} piece;

/* The last block and the tag take two more. */
typedef lwc_block128 piece_buffer[LWC_PIECE_BLOCKS + 2];

LWC_ALWAYS_INLINE lwc_block128 times3(lwc_block128 x) {
    return lwc_double128(x) ^ x;
}

/* Once for a full last block, and twice for a padded one. */
static void multiply_by_7(uint8_t *mask, size_t times) {
    for (size_t i = 0; i < times; i++) {
        const lwc_block128 x = lwc_load128(mask);
        lwc_store128(mask, lwc_double128(times3(x)) ^ x);
    }
}

static void move_to_last_block(uint8_t *mask, size_t last_len) {
    multiply_by_7(mask, last_len < BLOCK ? 2 : 1);
}

static void pad(lwc_block128 *block, const uint8_t *bytes, size_t len) {
    *block = (lwc_block128){0};
    lwc_copy_bytes((uint8_t *)block, bytes, len);
    if (len < BLOCK) {
        ((uint8_t *)block)[len] = LWC_BLOCK_PADDING;
    }
}

static void encipher(const lwc_block_key *key, void *blocks, size_t count, lwc_mark mark) {
    lwc_encipher(key->backend, blocks, count, key->expanded.colm.aes.forward, mark);
}

static void decipher(const lwc_block_key *key, void *blocks, size_t count, lwc_mark mark) {
    lwc_decipher(key->backend, blocks, count, key->expanded.colm.aes.inverse, mark);
}

/* out_i = in_i ^ the next double of `mask`. The inputs or the outputs are added to `sum`. */
typedef enum { SUM_NOTHING, SUM_INPUT, SUM_OUTPUT } summand;

LWC_ALWAYS_INLINE void add_masks(void *out, const void *in, size_t count, uint8_t *mask,
                                 uint8_t *sum, summand what) {
    lwc_block128 current = lwc_load128(mask);
    lwc_block128 total = {0};
    LWC_UNROLL_BY_FOUR
    for (size_t i = 0; i < count; i++) {
        const lwc_block128 block = lwc_load128((const uint8_t *)in + i * BLOCK);
        current = lwc_double128(current);
        total ^= what == SUM_INPUT ? block : block ^ current;
        lwc_store128((uint8_t *)out + i * BLOCK, block ^ current);
    }
    lwc_store128(mask, current);
    if (what != SUM_NOTHING) {
        lwc_store128(sum, lwc_load128(sum) ^ total);
    }
}

static void add_masks_only(void *out, const void *in, size_t count, uint8_t *mask) {
    add_masks(out, in, count, mask, NULL, SUM_NOTHING);
}

/* The linear layer between the ciphers: Y = X ^ 3W, and W becomes X ^ 2W. */
LWC_ALWAYS_INLINE void mix(lwc_block128 *blocks, size_t count, uint8_t *chain, bool inverts) {
    lwc_block128 w = lwc_load128(chain);
    LWC_UNROLL_BY_FOUR
    for (size_t i = 0; i < count; i++) {
        const lwc_block128 twice = lwc_double128(w);
        const lwc_block128 next = blocks[i] ^ (inverts ? w : twice);
        blocks[i] = next ^ (inverts ? twice : w);
        w = next;
    }
    lwc_store128(chain, w);
}

static void run_both_ciphers(lwc_colm_progress *p, const lwc_block_key *key, lwc_block128 *blocks,
                             size_t count, bool appends_chain, lwc_mark mark) {
    encipher(key, blocks, count, mark);
    mix(blocks, count, p->chain, false);
    if (appends_chain) {
        blocks[count++] = lwc_load128(p->chain);
    }
    encipher(key, blocks, count, mark);
}

static void expand(lwc_block_key *key, const uint8_t *raw, lwc_mark mark) {
    lwc_aes_expand(key->expanded.colm.aes.forward, raw, mark);
    lwc_aes_invert(key->expanded.colm.aes.inverse, key->expanded.colm.aes.forward, mark);
    encipher(key, key->expanded.colm.mask, 1, mark);
}

static void add_to_chain(lwc_colm_progress *p, const lwc_block_key *key, lwc_block128 *blocks,
                         size_t count, lwc_mark mark) {
    encipher(key, blocks, count, mark);
    lwc_block128 w = lwc_load128(p->chain);
    for (size_t i = 0; i < count; i++) {
        w ^= blocks[i];
    }
    lwc_store128(p->chain, w);
}

void lwc_colm_start(lwc_colm_progress *p, const lwc_block_key *key, const uint8_t *nonce,
                    lwc_mark mark) {
    const lwc_block_instance *const instance = key->instance;
    lwc_zero(p, sizeof *p);
    lwc_block128 mask = times3(lwc_load128(key->expanded.colm.mask));
    lwc_store128(p->ciphertext_mask, times3(mask));
    lwc_copy(p->chain, nonce, NONCE_BYTES);
    if (instance->run_blocks > 0) {
        /* The run's length and the tag's, in bits. The reference code doubles the mask too. */
        p->chain[NONCE_BYTES + 1] = instance->run_blocks;
        p->chain[NONCE_BYTES + 2] = 8 * LWC_BLOCK_TAG_BYTES;
        mask = lwc_double128(mask);
    }
    lwc_store128(p->message_mask, mask);
    lwc_store128(p->chain, lwc_load128(p->chain) ^ mask);
    encipher(key, p->chain, 1, mark);
    lwc_colm_add_ad(p, key, nonce + NONCE_BYTES, instance->extra_bytes, mark);
}

void lwc_colm_add_ad(lwc_colm_progress *p, const lwc_block_key *key, const uint8_t *ad, size_t len,
                     lwc_mark mark) {
    lwc_mark_frame(mark);
    piece_buffer blocks;
    while (len > 0) {
        const uint8_t *whole = ad;
        size_t count = len / BLOCK < LWC_PIECE_BLOCKS ? len / BLOCK : LWC_PIECE_BLOCKS;
        size_t taken = count * BLOCK;
        if (p->held_len > 0 || count == 0) {
            const size_t room = (size_t)BLOCK - p->held_len;
            taken = len < room ? len : room;
            lwc_copy_bytes(p->held + p->held_len, ad, taken);
            p->held_len = (uint8_t)((p->held_len + taken) % BLOCK);
            whole = p->held;
            count = p->held_len == 0;
        }
        if (count > 0) {
            add_masks_only(blocks, whole, count, p->message_mask);
            add_to_chain(p, key, blocks, count, mark);
        }
        ad += taken;
        len -= taken;
    }
}

void lwc_colm_begin_text(lwc_colm_progress *p, const lwc_block_key *key, lwc_mark mark) {
    if (p->has_begun_text) {
        return;
    }
    if (p->held_len > 0) {
        lwc_block128 block;
        pad(&block, p->held, p->held_len);
        multiply_by_7(p->message_mask, 1);
        block ^= lwc_load128(p->message_mask);
        add_to_chain(p, key, &block, 1, mark);
    }
    lwc_copy(p->message_mask, key->expanded.colm.mask, BLOCK);
    p->held_len = 0;
    p->has_begun_text = true;
}

/* As much of `len` bytes as fits the buffer and the current run. */
static piece next_piece(lwc_colm_progress *p, const lwc_block_key *key, size_t len, bool ends) {
    const size_t run_blocks = key->instance->run_blocks;
    const size_t ordinary = (ends && len > 0 ? len - 1 : len) / BLOCK;
    size_t count = ordinary < LWC_PIECE_BLOCKS ? ordinary : LWC_PIECE_BLOCKS;
    if (run_blocks > 0) {
        if (p->blocks_in_run + count >= run_blocks) {
            count = run_blocks - p->blocks_in_run;
            p->blocks_in_run = 0;
            return (piece){count, INTERMEDIATE_TAG, 0};
        }
        p->blocks_in_run = (uint8_t)(p->blocks_in_run + count);
    }
    return ends && count == ordinary ? (piece){count, LAST_BLOCK, len - count * BLOCK}
                                     : (piece){count, NOTHING, 0};
}

/* Returns the length that it wrote. */
static size_t encrypt_piece(lwc_colm_progress *p, const lwc_block_key *key, lwc_block128 *blocks,
                            uint8_t *out, const uint8_t *in, piece now, lwc_mark mark) {
    add_masks(blocks, in, now.count, p->message_mask, p->checksum, SUM_INPUT);
    if (now.then != LAST_BLOCK) {
        const bool has_tag = now.then == INTERMEDIATE_TAG;
        run_both_ciphers(p, key, blocks, now.count, has_tag, mark);
        add_masks_only(out, blocks, now.count + has_tag, p->ciphertext_mask);
        return (now.count + has_tag) * BLOCK;
    }
    /* The checksum is enciphered twice: in place of the last block, and as the tag. */
    lwc_block128 *const last = blocks + now.count;
    pad(last, now.last_len > 0 ? in + now.count * BLOCK : NULL, now.last_len);
    last[0] ^= lwc_load128(p->checksum);
    move_to_last_block(p->message_mask, now.last_len);
    last[1] = last[0] ^ lwc_double128(lwc_load128(p->message_mask));
    last[0] ^= lwc_load128(p->message_mask);
    run_both_ciphers(p, key, blocks, now.count + 2, false, mark);
    add_masks_only(out, blocks, now.count, p->ciphertext_mask);
    move_to_last_block(p->ciphertext_mask, now.last_len);
    lwc_store128(out + now.count * BLOCK, last[0] ^ lwc_load128(p->ciphertext_mask));
    add_masks_only(&last[1], &last[1], 1, p->ciphertext_mask);
    lwc_copy_bytes(out + (now.count + 1) * BLOCK, (const uint8_t *)&last[1], now.last_len);
    return (now.count + 1) * BLOCK + now.last_len;
}

size_t lwc_colm_encrypt_text(lwc_colm_progress *p, const lwc_block_key *key, uint8_t *out,
                             const uint8_t *in, size_t len, bool ends, lwc_mark mark) {
    piece_buffer blocks;
    size_t written = 0;
    lwc_colm_begin_text(p, key, mark);
    for (size_t at = 0; at < len || ends;) {
        const piece now = next_piece(p, key, len - at, ends);
        written += encrypt_piece(p, key, blocks, out + written, at > 0 ? in + at : in, now, mark);
        at += now.count * BLOCK + now.last_len;
        ends = ends && now.then != LAST_BLOCK;
    }
    return written;
}

/* last[0] has left the second cipher. Its padding and the `tail` of the ciphertext are each too
 * short to trust, so they are compared as one, and a forger cannot tell which was wrong.
 */
static bool open_last_block(lwc_colm_progress *p, const lwc_block_key *key, lwc_block128 last[2],
                            uint8_t *out, const uint8_t *tail, size_t len, lwc_mark mark) {
    move_to_last_block(p->message_mask, len);
    last[0] ^= lwc_load128(p->message_mask);
    add_masks_only(&last[1], &last[0], 1, p->message_mask);
    run_both_ciphers(p, key, &last[1], 1, false, mark);
    add_masks_only(&last[1], &last[1], 1, p->ciphertext_mask);
    last[0] ^= lwc_load128(p->checksum);

    lwc_block128 expected;
    pad(&expected, tail, len);
    lwc_copy_bytes(out, (const uint8_t *)&last[0], len);
    lwc_copy_bytes((uint8_t *)&last[0], (const uint8_t *)&last[1], len);
    return lwc_tags_match((const uint8_t *)&last[0], (const uint8_t *)&expected, BLOCK);
}

static bool decrypt_piece(lwc_colm_progress *p, const lwc_block_key *key, lwc_block128 *blocks,
                          uint8_t *out, const uint8_t *in, piece now, lwc_mark mark) {
    const bool has_tag = now.then == INTERMEDIATE_TAG;
    const bool has_last = now.then == LAST_BLOCK;
    lwc_block128 *const next = blocks + now.count;
    add_masks_only(blocks, in, now.count + has_tag, p->ciphertext_mask);
    if (has_last) {
        move_to_last_block(p->ciphertext_mask, now.last_len);
        *next = lwc_load128(in + now.count * BLOCK) ^ lwc_load128(p->ciphertext_mask);
    }
    decipher(key, blocks, now.count + has_tag + has_last, mark);
    mix(blocks, now.count + has_last, p->chain, true);
    /* An intermediate tag is the chain, enciphered. */
    if (has_tag && !lwc_tags_match((const uint8_t *)next, p->chain, BLOCK)) {
        return false;
    }
    decipher(key, blocks, now.count + has_last, mark);
    add_masks(out, blocks, now.count, p->message_mask, p->checksum, SUM_OUTPUT);
    return !has_last ||
           open_last_block(p, key, next, now.last_len > 0 ? out + now.count * BLOCK : NULL,
                           in + (now.count + 1) * BLOCK, now.last_len, mark);
}

bool lwc_colm_decrypt_text(lwc_colm_progress *p, const lwc_block_key *key, uint8_t *out,
                           const uint8_t *in, size_t len, bool ends, lwc_mark mark) {
    piece_buffer blocks;
    bool is_genuine = true;
    lwc_colm_begin_text(p, key, mark);
    for (size_t at = 0; is_genuine && (at < len || ends);) {
        const piece now = next_piece(p, key, len - at, ends);
        is_genuine = decrypt_piece(p, key, blocks, at > 0 ? out + at : out, in, now, mark);
        in += (now.count + (now.then == INTERMEDIATE_TAG)) * BLOCK;
        at += now.count * BLOCK + now.last_len;
        ends = ends && now.then != LAST_BLOCK;
    }
    return is_genuine;
}

static void run(lwc_message *const *members, size_t count, bool decrypts, lwc_mark mark) {
    lwc_colm_progress p;
    for (size_t i = 0; i < count; i++) {
        lwc_message *const m = members[i];
        const lwc_block_key *const key = m->key;
        lwc_colm_start(&p, key, m->nonce, mark);
        lwc_colm_add_ad(&p, key, m->ad, m->ad_len, mark);
        if (decrypts) {
            const size_t len = lwc_block_message_len(key->instance, m->in_len);
            if (!lwc_colm_decrypt_text(&p, key, m->out, m->in, len, true, mark)) {
                lwc_wipe(m->out, len);
                m->status = LWC_ERR_AUTH;
            }
        } else {
            const size_t lead = lwc_block_ciphertext_len(key->instance, m->in_len) - m->in_len -
                                LWC_BLOCK_TAG_BYTES;
            lwc_colm_encrypt_text(&p, key, m->out, lwc_clear_of_output(m, lead), m->in_len, true,
                                  mark);
        }
    }
}

const lwc_block_mode lwc_colm = {expand, run};
