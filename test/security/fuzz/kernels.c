/* Every way to encrypt and decrypt, on any back end, against one call on the portable one. */
#include "input.h"

/* Enough for a scan of the widest kernel's 512 blocks and a short batch more, and for more messages
 * than it has lanes.
 */
enum { MAX_TEXT_BYTES = 18000, MAX_AD_BYTES = 2000, MAX_BATCH = 600, MAX_KEYS = 3 };

typedef struct {
    any_key portable;
    any_key chosen;
} key_pair;

typedef struct {
    const any_key *key;
    bytes nonce, ad, message, ciphertext;
} sample;

static void expand(const algorithm *a, key_pair *keys) {
    const bytes raw = raw_key_for(a);
    REQUIRE(lwc_backend_select(PORTABLE) == LWC_OK);
    a->key_init(&keys->portable, raw.at);
    choose_backend();
    a->key_init(&keys->chosen, raw.at);
}

static sample choose_sample(const algorithm *a, const key_pair *keys, lengths text, lengths ad) {
    const size_t len = choose_within(text);
    sample s = {.key = &keys->chosen, .nonce = nonce_for(a)};
    s.ad = noise(choose_within(ad));
    s.message = noise(a->family == CIPHER ? len - len % LWC_BLOCK_BYTES : len);
    s.ciphertext = untouched(a->ciphertext_len(s.message.len));
    REQUIRE(a->message_len(s.ciphertext.len) == s.message.len);
    REQUIRE(a->encrypt(s.ciphertext.at, s.message.at, s.message.len, s.ad.at, s.ad.len, s.nonce.at,
                       &keys->portable) == LWC_OK);
    return s;
}

/* In place or apart. */
static lwc_message lay_out(const sample *s, bool decrypts) {
    const bytes in = decrypts ? s->ciphertext : s->message;
    const size_t out_len = decrypts ? s->message.len : s->ciphertext.len;
    const bool is_in_place = choose(2);
    uint8_t *const copy = with_room(in, is_in_place ? out_len : 0).at;
    uint8_t *const out = is_in_place ? copy : untouched(out_len).at;
    return (lwc_message){out, copy, in.len, s->ad.at, s->ad.len, s->nonce.at, s->key, LWC_ERR_SINK};
}

static void require_result(const lwc_message *m, const sample *s, bool decrypts) {
    const bytes expected = decrypts ? s->message : s->ciphertext;
    REQUIRE(m->status == LWC_OK);
    REQUIRE(are_equal((bytes){m->out, expected.len}, expected));
}

static void run_whole(one_shot *call, const sample *s, bool decrypts) {
    lwc_message m = lay_out(s, decrypts);
    m.status = call(m.out, m.in, m.in_len, m.ad, m.ad_len, m.nonce, m.key);
    require_result(&m, s, decrypts);
}

/* Returns how much of the ciphertext is then written. */
static size_t require_next(const sample *s, size_t written, bytes piece) {
    REQUIRE(starts_with((bytes){s->ciphertext.at + written, s->ciphertext.len - written}, piece));
    return written + piece.len;
}

static void run_pieces(const algorithm *a, const sample *s) {
    any_state state;
    REQUIRE(a->start(&state, s->nonce.at, s->key) == LWC_OK);
    size_t ad_left = a->add_ad ? s->ad.len : 0;
    size_t left = s->message.len;
    size_t written = 0;
    while (ad_left + left > 0) {
        /* Only Elephant takes associated data between pieces of the message. */
        if (ad_left > 0 && (left == 0 || a->family != ELEPHANT || choose(2))) {
            const bytes ad = copy_of(s->ad.at + s->ad.len - ad_left, choose_piece(ad_left));
            REQUIRE(a->add_ad(&state, ad.at, ad.len) == LWC_OK);
            ad_left -= ad.len;
            continue;
        }
        const bytes in = copy_of(s->message.at + s->message.len - left, choose_piece(left));
        bytes out = a->family == COLM ? untouched(LWC_COLM127_ENCRYPT_UPDATE_BYTES(in.len))
                    : choose(2)       ? in
                                      : untouched(in.len);
        REQUIRE(a->update(&state, out.at, &out.len, in.at, in.len) == LWC_OK);
        written = require_next(s, written, out);
        left -= in.len;
    }
    bytes end =
        untouched(a->family == COLM ? LWC_COLM127_ENCRYPT_FINISH_BYTES : a->ciphertext_len(0));
    REQUIRE(a->finish(&state, end.at, &end.len) == LWC_OK);
    REQUIRE(require_next(s, written, end) == s->ciphertext.len);
    REQUIRE(is_all((bytes){(uint8_t *)&state, a->state_len}, 0));
}

/* The keys of one batch may belong to different back ends. */
static void run_batch(const algorithm *a) {
    static sample samples[MAX_BATCH];
    static lwc_message messages[MAX_BATCH];
    key_pair keys[MAX_KEYS];
    const size_t key_count = 1 + choose(MAX_KEYS);
    for (size_t i = 0; i < key_count; i++) {
        expand(a, &keys[i]);
    }
    const size_t count = choose(4) == 3 ? choose(MAX_BATCH + 1) : choose_len(40);
    const lengths text = choose_lengths(MAX_TEXT_BYTES / (count + 1));
    const lengths ad = choose_lengths(MAX_AD_BYTES / (count + 1));
    for (size_t i = 0; i < count; i++) {
        samples[i] = choose_sample(a, &keys[choose(key_count)], text, ad);
    }
    const bool decrypts = choose(2);
    for (size_t i = 0; i < count; i++) {
        messages[i] = lay_out(&samples[i], decrypts);
    }
    REQUIRE((decrypts ? a->decrypt_many : a->encrypt_many)(messages, count) == LWC_OK);
    for (size_t i = 0; i < count; i++) {
        require_result(&messages[i], &samples[i], decrypts);
    }
}

void fuzz(void) {
    enum { ENCRYPT, DECRYPT, PIECES, BATCH, WAYS };
    const algorithm *const a = choose_algorithm();
    const size_t way = choose(WAYS);
    if (way == BATCH && a->encrypt_many) {
        run_batch(a);
        return;
    }
    key_pair keys;
    expand(a, &keys);
    const sample s =
        choose_sample(a, &keys, (lengths){0, MAX_TEXT_BYTES}, (lengths){0, MAX_AD_BYTES});
    if (way == PIECES && a->start) {
        run_pieces(a, &s);
    } else if (way == DECRYPT && a->decrypt) {
        run_whole(a->decrypt, &s, true);
    } else {
        run_whole(a->encrypt, &s, false);
    }
}
