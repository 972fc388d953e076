/* The controls: faults that the targets must find. The linker puts each wrapper in front of the
 * library's function, and it does nothing unless LWC_FUZZ_FAULT names its fault.
 */
#include <stdlib.h>

#include "elephant/planes.h"
#include "input.h"

/* CMakeLists.txt looks for these lines. */
#define WRAP_RETURNING(name, type, ...)                                                            \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name);                                        \
    type faulty_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                      \
    type faulty_##name(__VA_ARGS__)
#define WRAP(name, ...) WRAP_RETURNING(name, lwc_status, __VA_ARGS__)

static bool has(const char *fault) {
    const char *const named = getenv("LWC_FUZZ_FAULT");
    return named && strcmp(named, fault) == 0;
}

static bool is_portable;

WRAP(lwc_backend_select, const char *name) {
    is_portable = strcmp(name, PORTABLE) == 0;
    return real_lwc_backend_select(name);
}

WRAP(lwc_xoodyak_encrypt, uint8_t *out, const uint8_t *in, size_t len, const uint8_t *ad,
     size_t ad_len, const uint8_t *nonce, const lwc_xoodyak_key *key) {
    if (has("misaligned-load") && len >= sizeof(uint32_t)) {
        const volatile uint32_t word = *(const uint32_t *)in;
        (void)word;
    }
    const lwc_status status = real_lwc_xoodyak_encrypt(out, in, len, ad, ad_len, nonce, key);
    if (has("wrong-kernel") && !is_portable && len > 0) {
        out[len - 1] ^= 1;
    }
    if (has("overrun")) {
        out[len + LWC_XOODYAK_TAG_BYTES] = 0;
    }
    return status;
}

/* These two show that the targets' batches reach Elephant's lanes. */
WRAP_RETURNING(lwc_run_packets, void, lwc_message *messages, size_t count, bool decrypts) {
    const bool was_pending = count > 0 && messages->status == LWC_PENDING;
    real_lwc_run_packets(messages, count, decrypts);
    if (was_pending && messages->status == LWC_OK && !decrypts && has("wrong-lane")) {
        messages->out[0] ^= 1;
    }
    if (was_pending && messages->status == LWC_ERR_AUTH && has("forged-lane")) {
        messages->status = LWC_OK;
    }
}

WRAP(lwc_cyclist_ratchet, lwc_cyclist *cyclist) {
    const lwc_cyclist before = *cyclist;
    const lwc_status status = real_lwc_cyclist_ratchet(cyclist);
    /* The target ratchets the portable object, and then the other. */
    static size_t calls;
    if (has("idle-ratchet") && ++calls % 2 == 0) {
        *cyclist = before;
    }
    return status;
}

WRAP(lwc_xoodyak_decrypt, uint8_t *out, const uint8_t *in, size_t len, const uint8_t *ad,
     size_t ad_len, const uint8_t *nonce, const lwc_xoodyak_key *key) {
    const size_t out_len = lwc_xoodyak_message_len(len);
    const lwc_status status = real_lwc_xoodyak_decrypt(out, in, len, ad, ad_len, nonce, key);
    if (has("unwiped-byte") && status != LWC_OK && out_len > 0) {
        out[out_len - 1] = 'p';
    }
    return has("accepted-forgery") ? LWC_OK : status;
}

WRAP(lwc_colm127_decrypt_update, lwc_colm127_reader *reader, uint8_t *out, size_t *out_len,
     const uint8_t *in, size_t len) {
    const lwc_status status = real_lwc_colm127_decrypt_update(reader, out, out_len, in, len);
    if (has("unverified-run") && status != LWC_OK) {
        out[*out_len] = 'p';
    }
    return status;
}

WRAP(lwc_stream_finish, lwc_stream *stream) {
    uint8_t *const buffer = stream->setup.buffer;
    const lwc_status status = real_lwc_stream_finish(stream);
    if (has("unwiped-buffer") && status != LWC_OK && buffer) {
        buffer[0] = 'p';
    }
    return has("accepted-truncation") && status == LWC_ERR_TRUNCATED ? LWC_OK : status;
}

WRAP(lwc_ascon_hash_update, lwc_ascon_hash_state *state, const uint8_t *message, size_t len) {
    const bool is_lost = has("lost-piece") && len == 1;
    return real_lwc_ascon_hash_update(state, message, is_lost ? 0 : len);
}

WRAP(lwc_keyring_read_stream_header, uint8_t *key, const uint8_t *header, size_t len,
     const lwc_keyring *ring) {
    const lwc_status status = real_lwc_keyring_read_stream_header(key, header, len, ring);
    if (has("header-overrun") && status == LWC_ERR_TRUNCATED && len > 0) {
        return real_lwc_keyring_read_stream_header(key, header, LWC_ENVELOPE_HEADER_BYTES, ring);
    }
    return has("ignored-commitment") && status == LWC_ERR_WRONG_KEY ? LWC_OK : status;
}

WRAP(lwc_envelope_inspect, lwc_envelope_info *info, const uint8_t *in, size_t len) {
    uint8_t start[8];
    if (!has("any-cost") || len < sizeof start || in[3] < 2) {
        return real_lwc_envelope_inspect(info, in, len);
    }
    memcpy(start, in, sizeof start);
    start[4] = start[4] > 20 ? 20 : start[4];
    return real_lwc_envelope_inspect(info, start, sizeof start);
}
