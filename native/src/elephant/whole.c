/* Whole messages, one or many. Each stage queues, for every message of a group, all that
 * does not depend on the stage's own results. So a short message costs three kernel calls
 * to encrypt and two to decrypt, and a group's blocks fill the same calls.
 */
#include "mode.h"
#include "planes.h"
#include "queue.h"
#include "steps.h"

/* A message that has passed `check`. */
typedef struct {
    lwc_message *message;
    lwc_elephant_tally tally;
} member;

/* In v1, A_0 is enciphered like any other block. */
LWC_NOINLINE void queue_first_block(lwc_queue *queue, member *each, uint8_t *mask) {
    uint8_t block[LWC_ELEPHANT_MAX_BLOCK_BYTES];
    lwc_copy_block(block, each->tally.sum, sizeof block);
    lwc_zero(each->tally.sum, sizeof block);
    lwc_queue_sum(queue, &each->tally, mask, block, 1);
}

LWC_FRAMELESS void queue_ad(lwc_queue *queue, member *each) {
    _Alignas(4) uint8_t mask[LWC_ELEPHANT_MAX_BLOCK_BYTES];
    const lwc_message *const m = each->message;
    const bool is_v1 = lwc_is_v1(queue->instance);
    const size_t room = queue->instance->block_bytes - LWC_ELEPHANT_NONCE_BYTES;
    write_first_block(each->tally.sum, m, room);
    if (is_v1 || m->ad_len >= room) {
        first_ad_mask(mask, m->key);
    }
    if (is_v1) {
        queue_first_block(queue, each, mask);
    }
    if (m->ad_len >= room) {
        lwc_queue_sum_padded(queue, &each->tally, mask, m->ad + room, m->ad_len - room);
    }
}

LWC_FRAMELESS void queue_ciphertext(lwc_queue *queue, member *each, const uint8_t *ciphertext,
                                    size_t len) {
    _Alignas(4) uint8_t mask[LWC_ELEPHANT_MAX_BLOCK_BYTES];
    first_ciphertext_mask(mask, each->message->key);
    lwc_queue_sum_padded(queue, &each->tally, mask, ciphertext, len);
}

LWC_FRAMELESS void queue_keystream(lwc_queue *queue, member *each, size_t len) {
    _Alignas(4) uint8_t mask[LWC_ELEPHANT_MAX_BLOCK_BYTES];
    const lwc_message *const m = each->message;
    first_keystream_mask(mask, m->key);
    lwc_queue_keystream(queue, &each->tally, mask, m->nonce, m->out, m->in, len);
}

static lwc_status check(const lwc_message *message, const lwc_elephant_instance *instance,
                        lwc_direction direction) {
    const lwc_elephant_key *const key = message->key;
    if (!instance || key->instance != instance) {
        return LWC_ERR_STATE;
    }
    return lwc_check_message(message, direction, instance->tag_bytes, instance->has_streams);
}

static void encrypt_group(lwc_queue *queue, member *group, size_t count) {
    for (size_t i = 0; i < count; i++) {
        group[i].tally.verdict = LWC_KEYSTREAM_ALLOWED;
        queue_keystream(queue, &group[i], group[i].message->in_len);
        queue_ad(queue, &group[i]);
    }
    lwc_queue_flush(queue);
    for (size_t i = 0; i < count; i++) {
        queue_ciphertext(queue, &group[i], group[i].message->out, group[i].message->in_len);
    }
    lwc_queue_flush(queue);
    for (size_t i = 0; i < count; i++) {
        const lwc_message *const m = group[i].message;
        write_tag(queue, &group[i].tally, m->key, m->out + m->in_len);
    }
}

/* The queue drops a forged message's keystream, so a forgery costs no more than a message. */
static void decrypt_group(lwc_queue *queue, member *group, size_t count) {
    const size_t tag_len = queue->instance->tag_bytes;
    for (size_t i = 0; i < count; i++) {
        group[i].tally.verdict = LWC_KEYSTREAM_REFUSED;
        queue_ad(queue, &group[i]);
        queue_ciphertext(queue, &group[i], group[i].message->in,
                         group[i].message->in_len - tag_len);
    }
    lwc_queue_flush(queue);
    for (size_t i = 0; i < count; i++) {
        const lwc_message *const m = group[i].message;
        check_tag(queue, &group[i].tally, m->key, m->in + m->in_len - tag_len);
    }
    for (size_t i = 0; i < count; i++) {
        queue_keystream(queue, &group[i], group[i].message->in_len - tag_len);
    }
}

static void run_stages(lwc_queue *queue, member *group, size_t members, bool decrypts) {
    const size_t count = LWC_MAX_GROUP > 1 ? members : 1;
    if (decrypts) {
        decrypt_group(queue, group, count);
    } else {
        encrypt_group(queue, group, count);
    }
}

LWC_INLINE void run_group(member *group, size_t members, bool decrypts) {
    const size_t count = LWC_MAX_GROUP > 1 ? members : 1;
    lwc_queue queue;
    LWC_OPEN_QUEUE(&queue, group[0].message->key);
    LWC_APART(run_stages)(&queue, group, count, decrypts);
    lwc_queue_close(&queue);
    for (size_t i = 0; i < count; i++) {
        if (group[i].tally.verdict != LWC_KEYSTREAM_ALLOWED) {
            group[i].message->status = LWC_ERR_AUTH;
        }
    }
    lwc_erase_local(group, count * sizeof *group);
}

LWC_ALWAYS_INLINE lwc_status run_one(lwc_message *message, lwc_direction direction) {
    const lwc_elephant_key *const key = message->key;
    message->status = check(message, key->instance, direction);
    if (message->status == LWC_OK) {
        member alone;
        alone.message = message;
        run_group(&alone, 1, direction == LWC_DECRYPT);
    }
    return message->status;
}

/* The queue and the planes must not add up on the stack, and a small one has no room for a frame
 * more. */
#if LWC_HAS_PLANES
#define BESIDE_PLANES LWC_NOINLINE
#else
#define BESIDE_PLANES LWC_ALWAYS_INLINE
#endif

/* A queue's storage lasts as long as its frame, so each group needs a frame of its own. */
#if LWC_QUEUE_FITS_KEY
#define IN_LOOP LWC_NOINLINE
#else
#define IN_LOOP LWC_ALWAYS_INLINE
#endif

IN_LOOP void run_next_group(member *group, size_t members, bool decrypts) {
    run_group(group, members, decrypts);
}

/* A group is as large as the widest batch, so that even its tags fill a call. */
BESIDE_PLANES void queue_pending(lwc_message *messages, size_t count, bool decrypts) {
#if LWC_QUEUE_FITS_KEY
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): an empty group is never read. */
    member *const group = __builtin_alloca(lwc_smaller(count, LWC_MAX_GROUP) * sizeof *group);
#else
    member group[LWC_MAX_GROUP];
#endif
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        if (messages[i].status == LWC_PENDING) {
            messages[i].status = LWC_OK;
            group[size++].message = &messages[i];
        }
        if (size == LWC_MAX_GROUP || (size > 0 && i + 1 == count)) {
            run_next_group(group, size, decrypts);
            size = 0;
        }
    }
}

lwc_status lwc_elephant_run_many(lwc_message *messages, size_t count,
                                 const lwc_elephant_instance *instance, lwc_direction direction) {
    for (size_t i = 0; i < count; i++) {
        const lwc_status status = check(&messages[i], instance, direction);
        messages[i].status = status == LWC_OK ? LWC_PENDING : status;
    }
#if LWC_HAS_PLANES
    lwc_run_packets(messages, count, direction == LWC_DECRYPT);
#endif
    queue_pending(messages, count, direction == LWC_DECRYPT);
    return lwc_first_failure(messages, count);
}

lwc_status lwc_elephant_encrypt(uint8_t *out, const uint8_t *message, size_t message_len,
                                const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                                const lwc_elephant_key *key) {
    return run_one(&(lwc_message){out, message, message_len, ad, ad_len, nonce, key, LWC_OK},
                   LWC_ENCRYPT);
}

lwc_status lwc_elephant_decrypt(uint8_t *out, const uint8_t *ciphertext, size_t ciphertext_len,
                                const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                                const lwc_elephant_key *key) {
    return run_one(&(lwc_message){out, ciphertext, ciphertext_len, ad, ad_len, nonce, key, LWC_OK},
                   LWC_DECRYPT);
}

lwc_status lwc_elephant_run_raw(lwc_message message, lwc_direction direction,
                                const lwc_elephant_instance *instance, const lwc_backend *backend) {
    lwc_elephant_key key;
    lwc_elephant_key_init(&key, message.key, instance, backend);
    message.key = &key;
    const lwc_status status = run_one(&message, direction);
    lwc_erase_local(&key, sizeof key);
    return status;
}
