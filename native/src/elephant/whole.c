/* Whole messages, one or many. Each stage queues, for every message of a group, all that
 * does not depend on the stage's own results. So a short message costs three kernel calls
 * to encrypt and two to decrypt, and a group's blocks fill the same calls.
 */
#include "mode.h"
#include "queue.h"
#include "steps.h"

/* Begins the sum, which must be zero, with A_0. */
static void queue_ad(lwc_queue *queue, lwc_elephant_tally *tally, const uint8_t *ad, size_t len,
                     const uint8_t *nonce, const lwc_elephant_key *key) {
    const size_t room = queue->instance->block_bytes - LWC_ELEPHANT_NONCE_BYTES;
    uint8_t *const after_nonce = tally->sum + LWC_ELEPHANT_NONCE_BYTES;
    lwc_copy(tally->sum, nonce, LWC_ELEPHANT_NONCE_BYTES);
    lwc_copy_bytes(after_nonce, ad, len < room ? len : room);
    if (len < room) {
        after_nonce[len] = LWC_ELEPHANT_PADDING;
        return;
    }
    uint8_t mask[LWC_ELEPHANT_MAX_BLOCK_BYTES];
    first_ad_mask(mask, key);
    lwc_queue_sum_padded(queue, tally, mask, ad + room, len - room);
    lwc_erase_local(mask, sizeof mask);
}

static void queue_ciphertext(lwc_queue *queue, lwc_elephant_tally *tally, const uint8_t *ciphertext,
                             size_t len, const lwc_elephant_key *key) {
    uint8_t mask[LWC_ELEPHANT_MAX_BLOCK_BYTES];
    first_ciphertext_mask(mask, key);
    lwc_queue_sum_padded(queue, tally, mask, ciphertext, len);
    lwc_erase_local(mask, sizeof mask);
}

static void queue_keystream(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *out,
                            const uint8_t *in, size_t len, const uint8_t *nonce,
                            const lwc_elephant_key *key) {
    uint8_t mask[LWC_ELEPHANT_MAX_BLOCK_BYTES];
    first_keystream_mask(mask, key);
    lwc_queue_keystream(queue, tally, mask, nonce, out, in, len);
    lwc_erase_local(mask, sizeof mask);
}

static lwc_status check(const lwc_message *message, const lwc_elephant_instance *instance,
                        lwc_direction direction) {
    const lwc_elephant_key *const key = message->key;
    if (!instance || key->instance != instance) {
        return LWC_ERR_STATE;
    }
    if (direction == LWC_DECRYPT) {
        return message->in_len < instance->tag_bytes ? LWC_ERR_AUTH : LWC_OK;
    }
    return direction == LWC_ENCRYPT && lwc_nonce_is_reserved(message->nonce)
               ? LWC_ERR_RESERVED_NONCE
               : LWC_OK;
}

/* A message that has passed `check`. */
typedef struct {
    lwc_message *message;
    lwc_elephant_tally tally;
} member;

static void encrypt_group(lwc_queue *queue, member *group, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const lwc_message *const m = group[i].message;
        group[i].tally = (lwc_elephant_tally){.verdict = LWC_KEYSTREAM_ALLOWED};
        queue_keystream(queue, &group[i].tally, m->out, m->in, m->in_len, m->nonce, m->key);
        queue_ad(queue, &group[i].tally, m->ad, m->ad_len, m->nonce, m->key);
    }
    lwc_queue_flush(queue);
    for (size_t i = 0; i < count; i++) {
        const lwc_message *const m = group[i].message;
        queue_ciphertext(queue, &group[i].tally, m->out, m->in_len, m->key);
    }
    lwc_queue_flush(queue);
    for (size_t i = 0; i < count; i++) {
        const lwc_message *const m = group[i].message;
        lwc_queue_write_tag(queue, &group[i].tally, tag_mask(m->key), m->out + m->in_len);
    }
    lwc_queue_flush(queue);
}

/* The queue drops a forged message's keystream, so a forgery costs no more than a message. */
static void decrypt_group(lwc_queue *queue, member *group, size_t count) {
    const size_t tag_len = queue->instance->tag_bytes;
    for (size_t i = 0; i < count; i++) {
        const lwc_message *const m = group[i].message;
        group[i].tally = (lwc_elephant_tally){.verdict = LWC_KEYSTREAM_REFUSED};
        queue_ad(queue, &group[i].tally, m->ad, m->ad_len, m->nonce, m->key);
        queue_ciphertext(queue, &group[i].tally, m->in, m->in_len - tag_len, m->key);
    }
    lwc_queue_flush(queue);
    for (size_t i = 0; i < count; i++) {
        const lwc_message *const m = group[i].message;
        lwc_queue_check_tag(queue, &group[i].tally, tag_mask(m->key), m->in + m->in_len - tag_len);
    }
    for (size_t i = 0; i < count; i++) {
        const lwc_message *const m = group[i].message;
        queue_keystream(queue, &group[i].tally, m->out, m->in, m->in_len - tag_len, m->nonce,
                        m->key);
    }
    lwc_queue_flush(queue);
    for (size_t i = 0; i < count; i++) {
        if (group[i].tally.verdict != LWC_KEYSTREAM_ALLOWED) {
            group[i].message->status = LWC_ERR_AUTH;
        }
    }
}

LWC_INLINE void run_group(member *group, size_t count, bool decrypts) {
    lwc_queue queue;
    lwc_queue_open(&queue, group[0].message->key);
    if (decrypts) {
        decrypt_group(&queue, group, count);
    } else {
        encrypt_group(&queue, group, count);
    }
    lwc_queue_close(&queue);
    lwc_erase_local(group, count * sizeof *group);
}

LWC_INLINE lwc_status run_one(lwc_message message, bool decrypts) {
    const lwc_elephant_key *const key = message.key;
    message.status = check(&message, key->instance, decrypts ? LWC_DECRYPT : LWC_ENCRYPT);
    if (message.status == LWC_OK) {
        member alone;
        alone.message = &message;
        run_group(&alone, 1, decrypts);
    }
    return message.status;
}

/* A group is as large as the widest batch, so that even its tags fill a call. */
lwc_status lwc_elephant_run_many(lwc_message *messages, size_t count,
                                 const lwc_elephant_instance *instance, lwc_direction direction) {
    member group[LWC_MAX_WIDTH];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        messages[i].status = check(&messages[i], instance, direction);
        if (messages[i].status == LWC_OK) {
            group[size++].message = &messages[i];
        }
        if (size == LWC_MAX_WIDTH || (size > 0 && i + 1 == count)) {
            run_group(group, size, direction == LWC_DECRYPT);
            size = 0;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (messages[i].status != LWC_OK) {
            return messages[i].status;
        }
    }
    return LWC_OK;
}

lwc_status lwc_elephant_encrypt(uint8_t *out, const uint8_t *message, size_t message_len,
                                const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                                const lwc_elephant_key *key) {
    return run_one((lwc_message){out, message, message_len, ad, ad_len, nonce, key, LWC_OK}, false);
}

lwc_status lwc_elephant_decrypt(uint8_t *out, const uint8_t *ciphertext, size_t ciphertext_len,
                                const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                                const lwc_elephant_key *key) {
    return run_one((lwc_message){out, ciphertext, ciphertext_len, ad, ad_len, nonce, key, LWC_OK},
                   true);
}
