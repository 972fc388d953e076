/* The public parameters in an envelope's first 8 bytes. */
#include "envelope.h"

enum { MAGIC_AT, VERSION_AT, ALGORITHM_AT, KIND_AT, LOCK_AT };
enum { MAGIC = 0xE1, VERSION = 1, MIN_COST = 10, MAX_COST = 20 };
enum { HAS_STREAM = 1, HAS_PASSPHRASE = 2 };

void lwc_envelope_begin_header(uint8_t *header, const lwc_envelope_info *info,
                               const uint8_t *salt) {
    header[MAGIC_AT] = MAGIC;
    header[VERSION_AT] = VERSION;
    header[ALGORITHM_AT] = (uint8_t)info->algorithm;
    header[KIND_AT] = info->is_stream ? HAS_STREAM : 0;
    for (size_t at = LOCK_AT; at < LWC_ENVELOPE_SALT_AT; at++) {
        header[at] = (uint8_t)(info->key_id >> 8 * (LWC_ENVELOPE_SALT_AT - 1 - at));
    }
    lwc_copy(header + LWC_ENVELOPE_SALT_AT, salt, LWC_ENVELOPE_SALT_BYTES);
}

/* Given that those before it are. */
static bool is_known_byte(const uint8_t *bytes, size_t at) {
    const uint8_t byte = bytes[at];
    switch (at) {
    case MAGIC_AT: return byte == MAGIC;
    case VERSION_AT: return byte == VERSION;
    case ALGORITHM_AT: return byte >= LWC_STREAM_DUMBO && byte <= LWC_STREAM_ASCON_AEAD128;
    case KIND_AT: return byte <= (HAS_STREAM | HAS_PASSPHRASE);
    default:
        return !(bytes[KIND_AT] & HAS_PASSPHRASE) ||
               (at == LOCK_AT ? byte >= MIN_COST && byte <= MAX_COST : byte == 0);
    }
}

lwc_status lwc_envelope_inspect(lwc_envelope_info *info, const uint8_t *bytes, size_t len) {
    uint32_t lock = 0;
    for (size_t at = 0; at < LWC_ENVELOPE_SALT_AT; at++) {
        if (at == len) {
            return LWC_ERR_TRUNCATED;
        }
        if (!is_known_byte(bytes, at)) {
            return LWC_ERR_FORMAT;
        }
        lock = lock << 8 | bytes[at];
    }
    if (lock == 0) {
        return LWC_ERR_FORMAT;
    }
    const bool has_passphrase = bytes[KIND_AT] & HAS_PASSPHRASE;
    *info = (lwc_envelope_info){.algorithm = (lwc_stream_id)bytes[ALGORITHM_AT],
                                .is_stream = bytes[KIND_AT] & HAS_STREAM,
                                .key_id = has_passphrase ? 0 : lock,
                                .cost = has_passphrase ? bytes[LOCK_AT] : 0};
    return LWC_OK;
}

lwc_status lwc_envelope_expect(lwc_envelope_info *info, const uint8_t *bytes, size_t len,
                               lwc_stream_id algorithm, bool is_stream) {
    if ((len > ALGORITHM_AT && bytes[ALGORITHM_AT] != algorithm) ||
        (len > KIND_AT && bytes[KIND_AT] != (is_stream ? HAS_STREAM : 0))) {
        return LWC_ERR_FORMAT;
    }
    return lwc_envelope_inspect(info, bytes, len);
}
