/* LightMAC (Luykx, Preneel, Tischhauser and Yasuda). Each 8 bytes of the message are enciphered
 * behind their big-endian number, from 1. The sum of those, which is secret, takes the padded
 * rest and is enciphered under the second key.
 */
#include "lightmac.h"

#include "../aead.h"
#include "../../arch/block.h"

enum { BLOCK = LWC_BLOCK_BYTES, CHUNK = BLOCK / 2 };

lwc_status lwc_lightmac_key_init(lwc_lightmac_key *key, const uint8_t *raw,
                                 const lwc_cipher_backend *backend, lwc_mark mark) {
    lwc_zero(key, sizeof *key);
    key->backend = backend;
    backend->expand(key->schedules[0], raw, mark);
    backend->expand(key->schedules[1], raw + BLOCK, mark);
    return LWC_OK;
}

/* Beside AES instructions, counting the blocks one by one would be a tenth of the work. */
enum { STRIDE = LWC_HAS_AES_KERNELS ? 8 : 1 };

LWC_ALWAYS_INLINE void number_chunks(uint64_t (*blocks)[2], const uint8_t *chunks, size_t count,
                                     uint64_t last_number) {
    LWC_UNROLL
    for (size_t i = 0; i < count; i++) {
        const uint64_t number = last_number + 1 + i;
        const uint64_t chunk = lwc_load_native64(chunks + i * CHUNK);
        blocks[i][0] = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? number : __builtin_bswap64(number);
        blocks[i][1] = chunk;
    }
}

LWC_ALWAYS_INLINE lwc_block128 add_blocks(lwc_block128 sum, uint64_t (*blocks)[2], size_t count) {
    LWC_UNROLL
    for (size_t i = 0; i < count; i++) {
        sum ^= lwc_load128((const uint8_t *)blocks[i]);
    }
    return sum;
}

static void add_chunks(lwc_lightmac_progress *p, const lwc_lightmac_key *key, const uint8_t *chunks,
                       size_t total, lwc_mark mark) {
    lwc_mark_frame(mark);
    uint64_t blocks[LWC_PIECE_BLOCKS][2];
    for (size_t left = total; left > 0;) {
        const size_t count = left < LWC_PIECE_BLOCKS ? left : LWC_PIECE_BLOCKS;
        const uint64_t before = p->chunks;
        size_t i = 0;
        for (; i + STRIDE <= count; i += STRIDE) {
            number_chunks(blocks + i, chunks + i * CHUNK, STRIDE, before + i);
        }
        for (; i < count; i++) {
            number_chunks(blocks + i, chunks + i * CHUNK, 1, before + i);
        }
        lwc_encipher(key->backend, blocks, count, key->schedules[0], mark);
        lwc_block128 sum = lwc_load128(p->sum);
        for (i = 0; i + STRIDE <= count; i += STRIDE) {
            sum = add_blocks(sum, blocks + i, STRIDE);
        }
        for (; i < count; i++) {
            sum = add_blocks(sum, blocks + i, 1);
        }
        lwc_store128(p->sum, sum);
        p->chunks += count;
        chunks += count * CHUNK;
        left -= count;
    }
}

static void add_message(lwc_lightmac_progress *p, const lwc_lightmac_key *key,
                        const uint8_t *message, size_t len, lwc_mark mark) {
    while (len > 0) {
        size_t taken = len - len % CHUNK;
        if (p->held_len == 0 && taken > 0) {
            add_chunks(p, key, message, taken / CHUNK, mark);
        } else {
            const size_t room = (size_t)CHUNK - p->held_len;
            taken = len < room ? len : room;
            /* The remainder changes nothing, but shows GCC that no store overflows. */
            for (size_t i = 0; i < taken; i++) {
                p->held[(p->held_len + i) % CHUNK] = message[i];
            }
            p->held_len = (uint8_t)((p->held_len + taken) % CHUNK);
            if (p->held_len == 0) {
                add_chunks(p, key, p->held, 1, mark);
            }
        }
        message += taken;
        len -= taken;
    }
}

/* Writes the tag to `tag`, or if that is NULL, compares it with `given`. */
static lwc_status conclude(lwc_lightmac_progress *p, const lwc_lightmac_key *key, uint8_t *tag,
                           const uint8_t *given, lwc_mark mark) {
    for (size_t i = 0; i < p->held_len; i++) {
        p->sum[i] ^= p->held[i];
    }
    p->sum[p->held_len] ^= LWC_BLOCK_PADDING;
    lwc_encipher(key->backend, p->sum, 1, key->schedules[1], mark);
    if (tag) {
        lwc_copy(tag, p->sum, BLOCK);
        return LWC_OK;
    }
    return lwc_tags_match(p->sum, given, BLOCK) ? LWC_OK : LWC_ERR_AUTH;
}

static lwc_status run_whole(uint8_t *tag, const uint8_t *given, const uint8_t *message, size_t len,
                            const lwc_lightmac_key *key, lwc_mark mark) {
    if (!key->backend) {
        return LWC_ERR_STATE;
    }
    lwc_lightmac_progress p;
    lwc_zero(&p, sizeof p);
    add_message(&p, key, message, len, mark);
    return conclude(&p, key, tag, given, mark);
}

lwc_status lwc_lightmac_sign(uint8_t *tag, const uint8_t *message, size_t len,
                             const lwc_lightmac_key *key, lwc_mark mark) {
    return run_whole(tag, NULL, message, len, key, mark);
}

lwc_status lwc_lightmac_verify(const uint8_t *tag, const uint8_t *message, size_t len,
                               const lwc_lightmac_key *key, lwc_mark mark) {
    return run_whole(NULL, tag, message, len, key, mark);
}

lwc_status lwc_lightmac_start(lwc_lightmac_state *state, const lwc_lightmac_key *key,
                              lwc_mark mark) {
    lwc_mark_frame(mark);
    lwc_copy(&state->key, key, sizeof *key);
    lwc_zero(&state->progress, sizeof state->progress);
    return key->backend ? LWC_OK : LWC_ERR_STATE;
}

lwc_status lwc_lightmac_update(lwc_lightmac_state *state, const uint8_t *message, size_t len,
                               lwc_mark mark) {
    if (!state->key.backend) {
        return LWC_ERR_STATE;
    }
    add_message(&state->progress, &state->key, message, len, mark);
    return LWC_OK;
}

static lwc_status end(lwc_lightmac_state *state, uint8_t *tag, const uint8_t *given,
                      lwc_mark mark) {
    const lwc_status status = state->key.backend
                                  ? conclude(&state->progress, &state->key, tag, given, mark)
                                  : LWC_ERR_STATE;
    lwc_wipe(state, sizeof *state);
    return status;
}

lwc_status lwc_lightmac_finish(lwc_lightmac_state *state, uint8_t *tag, lwc_mark mark) {
    return end(state, tag, NULL, mark);
}

lwc_status lwc_lightmac_finish_verify(lwc_lightmac_state *state, const uint8_t *tag,
                                      lwc_mark mark) {
    return end(state, NULL, tag, mark);
}
