/* Whole messages. Each stage queues all that does not depend on the stage's own
 * results, so a short message costs three kernel calls to encrypt and two to decrypt.
 */
#include "mode.h"
#include "steps.h"

static void queue_ad(lwc_queue *queue, lwc_elephant_tally *tally, const uint8_t *ad, size_t len,
                     const uint8_t *nonce, const lwc_elephant_key *key) {
    lwc_elephant_absorber absorber;
    begin_ad(&absorber, nonce, key);
    absorb(queue, tally, &absorber, ad, len);
    absorb_padding(queue, tally, &absorber);
    lwc_erase_local(&absorber, sizeof absorber);
}

static void queue_ciphertext(lwc_queue *queue, lwc_elephant_tally *tally, const uint8_t *ciphertext,
                             size_t len, const lwc_elephant_key *key) {
    lwc_elephant_absorber absorber;
    begin_ciphertext(&absorber, key);
    absorb(queue, tally, &absorber, ciphertext, len);
    absorb_padding(queue, tally, &absorber);
    lwc_erase_local(&absorber, sizeof absorber);
}

static void queue_keystream(lwc_queue *queue, lwc_elephant_tally *tally, uint8_t *out,
                            const uint8_t *in, size_t len, const uint8_t *nonce,
                            const lwc_elephant_key *key) {
    uint8_t mask[LWC_ELEPHANT_MAX_BLOCK_BYTES];
    first_keystream_mask(mask, key);
    lwc_queue_keystream(queue, tally, mask, nonce, out, in, len);
    lwc_erase_local(mask, sizeof mask);
}

lwc_status lwc_elephant_encrypt(uint8_t *out, const uint8_t *message, size_t message_len,
                                const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                                const lwc_elephant_key *key) {
    if (!key->instance) {
        return LWC_ERR_STATE;
    }
    if (lwc_nonce_is_reserved(nonce)) {
        return LWC_ERR_RESERVED_NONCE;
    }
    lwc_elephant_tally tally = {.verdict = LWC_KEYSTREAM_ALLOWED};
    lwc_queue queue;
    lwc_queue_open(&queue, key);
    queue_keystream(&queue, &tally, out, message, message_len, nonce, key);
    queue_ad(&queue, &tally, ad, ad_len, nonce, key);
    lwc_queue_flush(&queue);
    queue_ciphertext(&queue, &tally, out, message_len, key);
    lwc_queue_flush(&queue);
    lwc_queue_write_tag(&queue, &tally, tag_mask(key), out + message_len);
    lwc_queue_close(&queue);
    lwc_erase_local(&tally, sizeof tally);
    return LWC_OK;
}

lwc_status lwc_elephant_decrypt(uint8_t *out, const uint8_t *ciphertext, size_t ciphertext_len,
                                const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                                const lwc_elephant_key *key) {
    if (!key->instance) {
        return LWC_ERR_STATE;
    }
    if (ciphertext_len < key->instance->tag_bytes) {
        return LWC_ERR_AUTH;
    }
    const size_t len = ciphertext_len - key->instance->tag_bytes;
    lwc_elephant_tally tally = {.verdict = LWC_KEYSTREAM_REFUSED};
    lwc_queue queue;
    lwc_queue_open(&queue, key);
    queue_ad(&queue, &tally, ad, ad_len, nonce, key);
    queue_ciphertext(&queue, &tally, ciphertext, len, key);
    lwc_queue_flush(&queue);
    lwc_queue_check_tag(&queue, &tally, tag_mask(key), ciphertext + len);
    queue_keystream(&queue, &tally, out, ciphertext, len, nonce, key);
    lwc_queue_close(&queue);
    const lwc_status status = tally.verdict == LWC_KEYSTREAM_ALLOWED ? LWC_OK : LWC_ERR_AUTH;
    lwc_erase_local(&tally, sizeof tally);
    return status;
}
