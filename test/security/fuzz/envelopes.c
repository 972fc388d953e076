/* The readers of envelopes take only genuine ones, and refuse any other bytes with the status that
 * docs/keyring.md puts first.
 */
#include "input.h"

enum { MAX_BYTES = 80, PARAMS_BYTES = 8, HEADER_BYTES = LWC_ENVELOPE_HEADER_BYTES };
enum { ALGORITHM_AT = 2, KIND_AT = 3, LOCK_AT = 4, HAS_STREAM = 1, HAS_PASSPHRASE = 2 };

static uint32_t lock_of(bytes in) {
    const uint8_t *const at = in.at + LOCK_AT;
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

/* Whatever is missing is filled in with a value that is allowed. */
static bool may_be_envelope(bytes in) {
    const bool has_cost = in.len > KIND_AT && (in.at[KIND_AT] & HAS_PASSPHRASE);
    uint8_t p[PARAMS_BYTES] = {0xE1, 1, 1, 0, 10, 0, 0, !has_cost};
    for (size_t i = 0; i < in.len && i < sizeof p; i++) {
        p[i] = in.at[i];
    }
    const uint32_t lock = lock_of((bytes){p, sizeof p});
    return p[0] == 0xE1 && p[1] == 1 && p[ALGORITHM_AT] >= 1 && p[ALGORITHM_AT] <= 5 &&
           p[KIND_AT] <= 3 &&
           (has_cost ? p[LOCK_AT] >= 10 && p[LOCK_AT] <= 20 && lock << 8 == 0 : lock != 0);
}

static void inspect(bytes in) {
    lwc_envelope_info info;
    const lwc_status status = lwc_envelope_inspect(&info, in.at, in.len);
    const lwc_status expected = !may_be_envelope(in)    ? LWC_ERR_FORMAT
                                : in.len < PARAMS_BYTES ? LWC_ERR_TRUNCATED
                                                        : LWC_OK;
    REQUIRE(status == expected);
    if (status == LWC_OK) {
        REQUIRE(info.algorithm == in.at[ALGORITHM_AT]);
        REQUIRE(info.is_stream == (in.at[KIND_AT] & HAS_STREAM));
        REQUIRE(info.key_id == (in.at[KIND_AT] & HAS_PASSPHRASE ? 0 : lock_of(in)));
        REQUIRE(info.cost == (info.key_id == 0 ? in.at[LOCK_AT] : 0));
    }
}

/* Up to the body. `shortest` is the least that a whole one can have. */
static lwc_status header_status(bytes in, bytes genuine, size_t shortest, const lwc_keyring *ring) {
    if (!may_be_envelope(in) ||
        !starts_with(genuine, (bytes){in.at, in.len < LOCK_AT ? in.len : LOCK_AT})) {
        return LWC_ERR_FORMAT;
    }
    if (in.len < shortest) {
        return genuine.at[KIND_AT] & HAS_STREAM ? LWC_ERR_TRUNCATED : LWC_ERR_AUTH;
    }
    if (lock_of(in) != ring->keys[0].id && lock_of(in) != ring->keys[1].id) {
        return LWC_ERR_UNKNOWN_KEY;
    }
    return starts_with(in, (bytes){genuine.at, HEADER_BYTES}) ? LWC_OK : LWC_ERR_WRONG_KEY;
}

static bytes received(bytes genuine) {
    enum { NOTHING, ARBITRARY, PARAMS, PASSPHRASE, ANYWHERE };
    /* The last is twice as likely as each of the others. */
    const size_t fault = choose(ANYWHERE + 2);
    if (fault >= ANYWHERE) {
        return mutated(genuine, 0, PARAMS_BYTES);
    }
    const bytes in = fault == ARBITRARY ? rest_of_input() : copy_of(genuine.at, genuine.len);
    if (fault == PASSPHRASE) {
        in.at[KIND_AT] |= HAS_PASSPHRASE;
        memset(in.at + LOCK_AT, 0, PARAMS_BYTES - LOCK_AT);
        in.at[LOCK_AT] = (uint8_t)choose(32);
    }
    if (fault == PARAMS || (fault == PASSPHRASE && choose(2))) {
        in.at[choose(PARAMS_BYTES)] = (uint8_t)choose_len(255);
        return copy_of(in.at, choose(2) ? in.len : choose(PARAMS_BYTES + 1));
    }
    return in;
}

static void run_message(const lwc_keyring *ring) {
    const bytes message = noise(choose_len(MAX_BYTES));
    const bytes ad = noise(choose_len(MAX_BYTES));
    const size_t overhead = lwc_keyring_envelope_len(ring, 0);
    const bytes genuine = untouched(overhead + message.len);
    REQUIRE(lwc_keyring_seal(genuine.at, message.at, message.len, ad.at, ad.len,
                             noise(LWC_ENVELOPE_SALT_BYTES).at, ring) == LWC_OK);

    const bytes in = received(genuine);
    inspect(in);
    lwc_status expected = header_status(in, genuine, overhead, ring);
    expected = expected == LWC_OK && !are_equal(in, genuine) ? LWC_ERR_AUTH : expected;
    const bytes out = untouched(in.len > overhead ? in.len - overhead : 0);
    size_t out_len = SIZE_MAX;
    choose_backend();
    const lwc_status status =
        lwc_keyring_open(out.at, &out_len, in.at, in.len, ad.at, ad.len, ring);
    REQUIRE(status == expected);
    REQUIRE(status == LWC_OK ? out_len == out.len && are_equal(out, message)
                             : out_len == 0 && (is_all(out, UNTOUCHED) || is_all(out, 0)));
}

static void run_stream_header(const lwc_keyring *ring) {
    const bytes genuine = untouched(HEADER_BYTES);
    const bytes key = untouched(LWC_ENVELOPE_KEY_BYTES);
    REQUIRE(lwc_keyring_write_stream_header(genuine.at, key.at, noise(LWC_ENVELOPE_SALT_BYTES).at,
                                            ring) == LWC_OK);

    const bytes in = received(genuine);
    inspect(in);
    const lwc_status expected = header_status(in, genuine, HEADER_BYTES, ring);
    const bytes out = untouched(key.len);
    choose_backend();
    const lwc_status status = lwc_keyring_read_stream_header(out.at, in.at, in.len, ring);
    REQUIRE(status == expected);
    REQUIRE(status == LWC_OK ? are_equal(out, key) : is_all(out, UNTOUCHED));
}

static lwc_keyring_key key_with(size_t id) {
    const bytes secret =
        noise(LWC_SECRET_MIN_BYTES + choose(LWC_SECRET_MAX_BYTES - LWC_SECRET_MIN_BYTES + 1));
    return (lwc_keyring_key){(uint32_t)id, secret.at, secret.len};
}

void fuzz(void) {
    /* Small ids, so that damage often turns one into the other. */
    lwc_keyring_key keys[2];
    keys[0] = key_with(1 + choose(3));
    keys[1] = key_with(keys[0].id + 1);
    const lwc_envelope_algorithm *const body = choose_algorithm_with_streams()->envelope;
    const lwc_keyring ring = {body, keys, 2, keys[choose(2)].id};
    choose_backend();
    (choose(2) ? run_message : run_stream_header)(&ring);
}
