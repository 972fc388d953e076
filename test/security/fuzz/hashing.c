/* The hashes and any sequence of Cyclist's calls, on any back end against the portable one. */
#include "input.h"

enum { MAX_BYTES = 2000, MAX_ASCON_BYTES = 300, MAX_CALLS = 12 };

static void run_xoodyak_hash(void) {
    const bytes message = noise(choose_len(MAX_BYTES));
    const bytes expected = untouched(choose_len(MAX_BYTES));
    REQUIRE(lwc_backend_select(PORTABLE) == LWC_OK);
    lwc_xoodyak_hash(expected.at, expected.len, message.at, message.len);

    choose_backend();
    const bytes in_place = with_room(message, expected.len);
    lwc_xoodyak_hash(in_place.at, expected.len, in_place.at, message.len);
    REQUIRE(starts_with(in_place, expected));

    lwc_xoodyak_hash_state state;
    lwc_xoodyak_hash_start(&state);
    for (size_t at = 0; at < message.len;) {
        const bytes piece = copy_of(message.at + at, choose_piece(message.len - at));
        REQUIRE(lwc_xoodyak_hash_update(&state, piece.at, piece.len) == LWC_OK);
        at += piece.len;
    }
    for (size_t at = 0; at < expected.len;) {
        const bytes piece = untouched(choose_piece(expected.len - at));
        REQUIRE(lwc_xoodyak_hash_squeeze(&state, piece.at, piece.len) == LWC_OK);
        REQUIRE(are_equal(piece, (bytes){expected.at + at, piece.len}));
        at += piece.len;
    }
}

static void run_ascon_hash(void) {
    enum { HASH256, XOF128, CXOF128, KINDS };
    const size_t kind = choose(KINDS);
    const bytes message = noise(choose_len(MAX_ASCON_BYTES));
    const bytes string = noise(choose_len(LWC_ASCON_CXOF128_MAX_CUSTOMIZATION_BYTES));
    const bytes expected =
        untouched(kind == HASH256 ? LWC_ASCON_HASH256_BYTES : choose_len(MAX_ASCON_BYTES));
    lwc_ascon_hash_state state;
    REQUIRE(lwc_backend_select(PORTABLE) == LWC_OK);
    if (kind == HASH256) {
        lwc_ascon_hash256(expected.at, message.at, message.len);
        lwc_ascon_hash256_start(&state);
    } else if (kind == XOF128) {
        lwc_ascon_xof128(expected.at, expected.len, message.at, message.len);
        lwc_ascon_xof128_start(&state);
    } else {
        REQUIRE(lwc_ascon_cxof128(expected.at, expected.len, message.at, message.len, string.at,
                                  string.len) == LWC_OK);
        REQUIRE(lwc_ascon_cxof128_start(&state, string.at, string.len) == LWC_OK);
    }

    choose_backend();
    for (size_t at = 0; at < message.len;) {
        const bytes piece = copy_of(message.at + at, choose_piece(message.len - at));
        REQUIRE(lwc_ascon_hash_update(&state, piece.at, piece.len) == LWC_OK);
        at += piece.len;
    }
    for (size_t at = 0; at < expected.len;) {
        const bytes piece = untouched(choose_piece(expected.len - at));
        REQUIRE(lwc_ascon_hash_squeeze(&state, piece.at, piece.len) == LWC_OK);
        REQUIRE(are_equal(piece, (bytes){expected.at + at, piece.len}));
        at += piece.len;
    }
}

/* Hash mode has only the first two. */
enum { ABSORB, SQUEEZE, ENCRYPT, DECRYPT, SQUEEZE_KEY, RATCHET, CALLS };

static lwc_status call(lwc_cyclist *cyclist, size_t which, uint8_t *out, bytes in) {
    switch (which) {
    case ABSORB: return lwc_cyclist_absorb(cyclist, in.at, in.len);
    case SQUEEZE: return lwc_cyclist_squeeze(cyclist, out, in.len);
    case ENCRYPT: return lwc_cyclist_encrypt(cyclist, out, in.at, in.len);
    case DECRYPT: return lwc_cyclist_decrypt(cyclist, out, in.at, in.len);
    case SQUEEZE_KEY: return lwc_cyclist_squeeze_key(cyclist, out, in.len);
    default: return lwc_cyclist_ratchet(cyclist);
    }
}

static lwc_status begin(lwc_cyclist *cyclist, bool is_keyed, bytes key, bytes id, bytes counter) {
    if (is_keyed) {
        return lwc_cyclist_init_keyed(cyclist, key.at, key.len, id.at, id.len, counter.at,
                                      counter.len);
    }
    lwc_cyclist_init_hash(cyclist);
    return LWC_OK;
}

static void run_cyclist(void) {
    const bool is_keyed = choose(4) > 0;
    const bytes key = noise(choose(LWC_CYCLIST_MAX_KEY_AND_ID_BYTES + 2));
    const bytes id = noise(choose_len(LWC_CYCLIST_MAX_KEY_AND_ID_BYTES));
    const bytes counter = noise(choose_len(32));
    const bool is_valid =
        !is_keyed || (key.len > 0 && key.len + id.len <= LWC_CYCLIST_MAX_KEY_AND_ID_BYTES);
    lwc_cyclist portable;
    lwc_cyclist chosen;
    REQUIRE(lwc_backend_select(PORTABLE) == LWC_OK);
    REQUIRE(begin(&portable, is_keyed, key, id, counter) == (is_valid ? LWC_OK : LWC_ERR_ARGUMENT));
    choose_backend();
    REQUIRE(begin(&chosen, is_keyed, key, id, counter) == (is_valid ? LWC_OK : LWC_ERR_ARGUMENT));

    for (size_t left = 1 + choose(MAX_CALLS); left-- > 0;) {
        /* The last output shows what the calls without one did. */
        const size_t which = left == 0 ? SQUEEZE : choose(CALLS);
        const lwc_status status =
            is_valid && (is_keyed || which <= SQUEEZE) ? LWC_OK : LWC_ERR_STATE;
        const bytes in = noise(left == 0 ? LWC_XOODYAK_HASH_BYTES : choose_len(MAX_BYTES));
        const bytes expected = copy_of(in.at, in.len);
        const bytes out = copy_of(in.at, in.len);
        REQUIRE(call(&portable, which, expected.at, in) == status);
        REQUIRE(call(&chosen, which, out.at, choose(2) ? out : in) == status);
        REQUIRE(are_equal(out, expected));
        REQUIRE(status == LWC_OK || are_equal(out, in));
    }
}

void fuzz(void) {
    static void (*const runs[])(void) = {run_cyclist, run_xoodyak_hash, run_ascon_hash};
    runs[choose(sizeof runs / sizeof *runs)]();
}
