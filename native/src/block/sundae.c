/* SUNDAE (Banik, Bogdanov, Luykx and Tischhauser), as submitted to NIST. One chain absorbs all
 * input and gives the tag, and a second, which starts from the tag, gives the keystream.
 */
#include "sundae.h"

#include "chains.h"

enum { BLOCK = LWC_BLOCK_BYTES, HAS_AD = 2, HAS_MESSAGE = 1, MAX_PARTS = 3 };

typedef struct {
    const uint8_t *bytes;
    size_t len;
    /* Whether a string ends here. The nonce and the associated data are one string. */
    bool closes;
} part;

/* One message. A block stays open until more input needs its place, since the last is special. */
typedef struct {
    lwc_chain chain;
    lwc_block128 spare;
    uint8_t tag[LWC_BLOCK_TAG_BYTES];
    /* What is left to absorb, last first. The keystream is added to parts[0]. */
    part parts[MAX_PARTS];
    size_t part_count;
    /* How much of the open block is used. */
    size_t taken;
    uint8_t *out;
} task;

static const uint8_t zeros[BLOCK];

static void expand(lwc_block_key *key, const uint8_t *raw, lwc_mark mark) {
    /* A nonce counts as associated data, and its size has a code. */
    const unsigned nonce_bytes = key->instance->nonce_bytes;
    const unsigned code = nonce_bytes == 0 ? 0 : 0x80 | (nonce_bytes / 4 - 1) << 4;
    for (unsigned flags = 0; flags < 4; flags++) {
        key->expanded.sundae.starts[flags][0] = (uint8_t)(flags << 6 | code);
    }
    key->backend->expand(key->expanded.sundae.schedule, raw, mark);
    lwc_encipher(key->backend, key->expanded.sundae.starts, 4, key->expanded.sundae.schedule, mark);
}

static const uint8_t *first_value(const lwc_block_key *key, bool has_ad, bool has_message) {
    const size_t flags = (size_t)((has_ad || key->instance->extra_bytes > 0 ? HAS_AD : 0) |
                                  (has_message ? HAS_MESSAGE : 0));
    return key->expanded.sundae.starts[flags];
}

static part nonce_part(const lwc_block_key *key, const uint8_t *nonce) {
    return (part){nonce, (size_t)key->instance->nonce_bytes + key->instance->extra_bytes, false};
}

/* Pads an open block, and multiplies it by x, or a full one by x^2. SUNDAE's x shifts a byte. */
static void close_block(lwc_block128 *value, size_t taken) {
    uint8_t bytes[BLOCK + 2];
    const size_t shifts = taken < BLOCK ? 1 : 2;
    lwc_store128(bytes, *value);
    bytes[BLOCK] = 0;
    bytes[taken] ^= LWC_BLOCK_PADDING;
    for (size_t i = 0; i < shifts; i++) {
        bytes[i + 11] ^= bytes[i];
        bytes[i + 13] ^= bytes[i];
        bytes[i + 15] ^= bytes[i];
        bytes[i + BLOCK] = bytes[i];
    }
    *value = lwc_load128(bytes + shifts);
}

static size_t take_blocks(task *t, part *from) {
    const size_t steps = from->len / BLOCK;
    t->chain.in = from->bytes;
    from->bytes += steps * BLOCK;
    from->len -= steps * BLOCK;
    return steps;
}

static size_t open_next_block(task *t) {
    t->chain.in = zeros;
    t->taken = 0;
    return 1;
}

static size_t next_to_absorb(void *tasks, size_t index, lwc_chain **chain) {
    task *const t = (task *)tasks + index;
    *chain = &t->chain;
    while (t->part_count > 0) {
        part *const from = &t->parts[t->part_count - 1];
        const size_t len = from->len < BLOCK - t->taken ? from->len : BLOCK - t->taken;
        if (len > 0) {
            uint8_t *const place = (uint8_t *)&t->chain.value + t->taken;
            lwc_xor_bytes(place, place, from->bytes, len);
            t->taken += len;
            from->bytes += len;
            from->len -= len;
        }
        if (from->len > 0) {
            return from->len >= BLOCK ? take_blocks(t, from) : open_next_block(t);
        }
        t->part_count--;
        /* An empty string costs no cipher call. */
        if (from->closes && t->taken > 0) {
            close_block(&t->chain.value, t->taken);
            return open_next_block(t);
        }
    }
    return 0;
}

static size_t next_to_stream(void *tasks, size_t index, lwc_chain **chain) {
    task *const t = (task *)tasks + index;
    part *const from = &t->parts[0];
    *chain = &t->chain;
    if (from->len >= BLOCK) {
        t->chain.out = t->out;
        t->out += from->len - from->len % BLOCK;
        return take_blocks(t, from);
    }
    if (from->len > 0 && t->taken > 0) {
        t->chain.out = (uint8_t *)&t->spare;
        return open_next_block(t);
    }
    lwc_xor_bytes(t->out, from->bytes, (const uint8_t *)&t->spare, from->len);
    return 0;
}

static void begin_stream(task *t, const uint8_t *tag, uint8_t *out, const uint8_t *in, size_t len) {
    t->chain.value = lwc_load128(tag);
    t->parts[0] = (part){in, len, false};
    t->taken = BLOCK;
    t->out = out;
}

static void begin_tag(task *t, const lwc_message *m, const uint8_t *plaintext, size_t len) {
    t->chain.value = lwc_load128(first_value(m->key, m->ad_len > 0, len > 0));
    t->parts[2] = nonce_part(m->key, m->nonce);
    t->parts[1] = (part){m->ad, m->ad_len, true};
    t->parts[0] = (part){plaintext, len, true};
    t->part_count = MAX_PARTS;
    t->taken = 0;
}

static void encrypt_group(const lwc_cipher_backend *backend, lwc_message *const *members,
                          task *tasks, size_t count, lwc_mark mark) {
    for (size_t i = 0; i < count; i++) {
        begin_tag(&tasks[i], members[i], members[i]->in, members[i]->in_len);
    }
    lwc_run_chains(backend, LWC_CHAIN_ABSORB, count, next_to_absorb, tasks, mark);
    for (size_t i = 0; i < count; i++) {
        const lwc_message *const m = members[i];
        const uint8_t *const in = lwc_clear_of_output(m, LWC_BLOCK_TAG_BYTES);
        lwc_store128(m->out, tasks[i].chain.value);
        begin_stream(&tasks[i], m->out, m->out + LWC_BLOCK_TAG_BYTES, in, m->in_len);
    }
    lwc_run_chains(backend, LWC_CHAIN_STREAM, count, next_to_stream, tasks, mark);
}

static void decrypt_group(const lwc_cipher_backend *backend, lwc_message *const *members,
                          task *tasks, size_t count, lwc_mark mark) {
    for (size_t i = 0; i < count; i++) {
        const lwc_message *const m = members[i];
        lwc_copy(tasks[i].tag, m->in, LWC_BLOCK_TAG_BYTES);
        begin_stream(&tasks[i], tasks[i].tag, m->out, m->in + LWC_BLOCK_TAG_BYTES,
                     m->in_len - LWC_BLOCK_TAG_BYTES);
    }
    lwc_run_chains(backend, LWC_CHAIN_STREAM, count, next_to_stream, tasks, mark);
    for (size_t i = 0; i < count; i++) {
        begin_tag(&tasks[i], members[i], members[i]->out, members[i]->in_len - LWC_BLOCK_TAG_BYTES);
    }
    lwc_run_chains(backend, LWC_CHAIN_ABSORB, count, next_to_absorb, tasks, mark);
    for (size_t i = 0; i < count; i++) {
        if (!lwc_tags_match(tasks[i].tag, (const uint8_t *)&tasks[i].chain.value,
                            LWC_BLOCK_TAG_BYTES)) {
            lwc_wipe(members[i]->out, members[i]->in_len - LWC_BLOCK_TAG_BYTES);
            members[i]->status = LWC_ERR_AUTH;
        }
    }
}

static void give_key(task *t, const lwc_block_key *key) {
    t->chain.schedule = key->expanded.sundae.schedule;
    t->chain.out = NULL;
}

static void run_tasks(lwc_message *const *members, task *tasks, size_t count, bool decrypts,
                      lwc_mark mark) {
    for (size_t i = 0; i < count; i++) {
        give_key(&tasks[i], members[i]->key);
    }
    const lwc_block_key *const first_key = members[0]->key;
    (decrypts ? decrypt_group : encrypt_group)(first_key->backend, members, tasks, count, mark);
}

LWC_NOINLINE void run_group(lwc_message *const *members, size_t count, bool decrypts,
                            lwc_mark mark) {
    task tasks[LWC_BLOCK_GROUP];
    run_tasks(members, tasks, count, decrypts, mark);
}

/* One message has a small frame, and so less stack to wipe. */
LWC_NOINLINE void run_one(lwc_message *const *members, bool decrypts, lwc_mark mark) {
    task alone;
    run_tasks(members, &alone, 1, decrypts, mark);
}

static void run(lwc_message *const *members, size_t count, bool decrypts, lwc_mark mark) {
    if (count == 1) {
        run_one(members, decrypts, mark);
    } else {
        run_group(members, count, decrypts, mark);
    }
}

const lwc_block_mode lwc_sundae = {expand, run};

void lwc_sundae_start(lwc_sundae_state *state, const uint8_t *nonce, bool has_ad, bool has_message,
                      lwc_mark mark) {
    lwc_copy(state->value, first_value(&state->key, has_ad, has_message), BLOCK);
    state->taken = 0;
    lwc_sundae_absorb(state, nonce, nonce_part(&state->key, nonce).len, false, mark);
}

void lwc_sundae_absorb(lwc_sundae_state *state, const uint8_t *bytes, size_t len, bool closes,
                       lwc_mark mark) {
    task t = {.parts = {{bytes, len, closes}}, .part_count = 1, .taken = state->taken};
    give_key(&t, &state->key);
    t.chain.value = lwc_load128(state->value);
    lwc_run_chains(state->key.backend, LWC_CHAIN_ABSORB, 1, next_to_absorb, &t, mark);
    lwc_store128(state->value, t.chain.value);
    state->taken = t.taken;
}

void lwc_sundae_stream(const lwc_block_key *key, uint8_t *value, uint8_t *text, size_t len,
                       lwc_mark mark) {
    task t;
    give_key(&t, key);
    begin_stream(&t, value, text, text, len);
    lwc_run_chains(key->backend, LWC_CHAIN_STREAM, 1, next_to_stream, &t, mark);
    lwc_store128(value, t.chain.value);
}
