/* Arbitrary bytes and damaged ciphertexts are refused, and leave no plaintext behind. */
#include "input.h"

enum { MAX_TEXT_BYTES = 3 * LWC_COLM127_RUN_BYTES + 100, MAX_AD_BYTES = 300, MAX_BATCH = 160 };

typedef struct {
    bytes message, nonce, ad, ciphertext;
    bool is_genuine;
} packet;

static const lengths any_text = {0, MAX_TEXT_BYTES}, any_ad = {0, MAX_AD_BYTES};

static packet choose_packet(const algorithm *a, const any_key *key, lengths text, lengths ad) {
    packet sent = {.nonce = nonce_for(a)};
    sent.ad = noise(choose_within(ad));
    sent.message =
        noise(a->family == COLM && choose(2) ? choose(text.spread + 1) : choose_within(text));
    sent.ciphertext = untouched(a->ciphertext_len(sent.message.len));
    REQUIRE(a->encrypt(sent.ciphertext.at, sent.message.at, sent.message.len, sent.ad.at,
                       sent.ad.len, sent.nonce.at, key) == LWC_OK);

    enum { NOTHING, NONCE, AD, ARBITRARY, CIPHERTEXT };
    /* The last is three times as likely as each of the others. */
    const size_t damage = choose(CIPHERTEXT + 3);
    const size_t step = LWC_BLOCK_BYTES + (a->family == COLM ? LWC_COLM127_RUN_BYTES : 0);
    packet got = sent;
    if (damage == NONCE && sent.nonce.len > 0) {
        got.nonce = copy_of(sent.nonce.at, sent.nonce.len);
        got.nonce.at[choose(got.nonce.len)] ^= (uint8_t)choose(256);
    } else if (damage == AD && a->family != MAC) {
        got.ad = mutated(sent.ad, 0, LWC_BLOCK_BYTES);
    } else if (damage == ARBITRARY) {
        got.ciphertext = choose(2) ? rest_of_input() : noise(choose_within(text));
    } else if (damage >= CIPHERTEXT) {
        got.ciphertext = mutated(sent.ciphertext, 0, step);
    }
    got.is_genuine = are_equal(got.nonce, sent.nonce) && are_equal(got.ad, sent.ad) &&
                     are_equal(got.ciphertext, sent.ciphertext);
    return got;
}

static lwc_message lay_out(const algorithm *a, const packet *p, const any_key *key) {
    const bytes in = copy_of(p->ciphertext.at, p->ciphertext.len);
    uint8_t *const out = choose(2) ? in.at : untouched(a->message_len(in.len)).at;
    return (lwc_message){out, in.at, in.len, p->ad.at, p->ad.len, p->nonce.at, key, LWC_ERR_SINK};
}

static void require_verdict(const algorithm *a, const packet *p, const lwc_message *m) {
    const bytes out = {m->out, a->message_len(m->in_len)};
    REQUIRE(m->status == (p->is_genuine ? LWC_OK : LWC_ERR_AUTH));
    if (p->is_genuine) {
        REQUIRE(are_equal(out, p->message));
        return;
    }
    /* A MAC's message is not secret. Elephant writes nothing, and the others may write zeros. */
    for (size_t i = 0; a->family != MAC && i < out.len; i++) {
        const uint8_t before = m->out == m->in ? p->ciphertext.at[i] : UNTOUCHED;
        const bool has_no_plaintext =
            out.at[i] == before || (a->family != ELEPHANT && out.at[i] == 0);
        REQUIRE(has_no_plaintext);
    }
}

static void run_single(const algorithm *a, const any_key *key) {
    const packet p = choose_packet(a, key, any_text, any_ad);
    lwc_message m = lay_out(a, &p, key);
    m.status = a->decrypt(m.out, m.in, m.in_len, m.ad, m.ad_len, m.nonce, key);
    require_verdict(a, &p, &m);
}

static void run_batch(const algorithm *a, const any_key *key) {
    packet packets[MAX_BATCH];
    lwc_message messages[MAX_BATCH];
    const size_t count = 1 + (choose(2) ? choose(MAX_BATCH) : choose_len(MAX_BATCH - 1));
    const lengths text = choose_lengths(MAX_TEXT_BYTES / count);
    const lengths ad = choose_lengths(MAX_AD_BYTES);
    bool are_genuine = true;
    for (size_t i = 0; i < count; i++) {
        packets[i] = choose_packet(a, key, text, ad);
        messages[i] = lay_out(a, &packets[i], key);
        are_genuine &= packets[i].is_genuine;
    }
    REQUIRE(a->decrypt_many(messages, count) == (are_genuine ? LWC_OK : LWC_ERR_AUTH));
    for (size_t i = 0; i < count; i++) {
        require_verdict(a, &packets[i], &messages[i]);
    }
}

static void run_mac_in_pieces(const algorithm *a, const any_key *key) {
    const packet p = choose_packet(a, key, any_text, any_ad);
    if (p.ciphertext.len < MAX_TAG_BYTES) {
        return;
    }
    const size_t len = a->message_len(p.ciphertext.len);
    any_state state;
    REQUIRE(a->start(&state, NULL, key) == LWC_OK);
    for (size_t at = 0; at < len;) {
        bytes piece = copy_of(p.ciphertext.at + at, choose_piece(len - at));
        REQUIRE(a->update(&state, piece.at, &piece.len, piece.at, piece.len) == LWC_OK);
        at += piece.len;
    }
    const uint8_t *const tag = p.ciphertext.at + len;
    const lwc_status status = a == algorithm_named("lightmac-aes")
                                  ? lwc_lightmac_aes_finish_verify(&state.lightmac_aes, tag)
                                  : lwc_lightmac_gift_finish_verify(&state.lightmac_gift, tag);
    REQUIRE(status == (p.is_genuine ? LWC_OK : LWC_ERR_AUTH));
    REQUIRE(is_all((bytes){(uint8_t *)&state, a->state_len}, 0));
}

/* `out` must hold the message's next `len` bytes, and nothing after them. */
static size_t require_released(const packet *p, size_t released, bytes out, size_t len) {
    REQUIRE(len <= out.len && len <= p->message.len - released);
    REQUIRE(len == 0 || memcmp(out.at, p->message.at + released, len) == 0);
    REQUIRE(is_all((bytes){out.at + len, out.len - len}, UNTOUCHED));
    return released + len;
}

static void run_reader(const algorithm *a, const any_key *key) {
    const packet p = choose_packet(a, key, any_text, any_ad);
    lwc_colm127_reader reader;
    REQUIRE(lwc_colm127_decrypt_start(&reader, p.nonce.at, &key->colm127) == LWC_OK);
    for (size_t at = 0; at < p.ad.len;) {
        const bytes piece = copy_of(p.ad.at + at, choose_piece(p.ad.len - at));
        REQUIRE(lwc_colm127_decrypt_ad(&reader, piece.at, piece.len) == LWC_OK);
        at += piece.len;
    }
    size_t released = 0;
    size_t len = 0;
    bool has_failed = false;
    for (size_t at = 0; at < p.ciphertext.len;) {
        const bytes in = copy_of(p.ciphertext.at + at, choose_piece(p.ciphertext.len - at));
        const bytes out = untouched(LWC_COLM127_DECRYPT_UPDATE_BYTES(in.len));
        const lwc_status status = lwc_colm127_decrypt_update(&reader, out.at, &len, in.at, in.len);
        REQUIRE(!has_failed || (status == LWC_ERR_AUTH && len == 0));
        has_failed = status != LWC_OK;
        released = require_released(&p, released, out, len);
        at += in.len;
    }
    const bytes out = untouched(LWC_COLM127_RUN_BYTES);
    const lwc_status status = lwc_colm127_decrypt_finish(&reader, out.at, &len);
    REQUIRE(status == (p.is_genuine ? LWC_OK : LWC_ERR_AUTH));
    released = require_released(&p, released, out, len);
    REQUIRE(p.is_genuine ? released == p.message.len : released % LWC_COLM127_RUN_BYTES == 0);
    REQUIRE(is_all((bytes){reader.run, sizeof reader.run}, 0));
    REQUIRE(is_all((bytes){(uint8_t *)&reader.state, sizeof reader.state}, 0));
}

void fuzz(void) {
    const bool is_reader = choose(6) == 5;
    const algorithm *const a = is_reader ? algorithm_named("colm127") : choose_algorithm();
    if (a->family == CIPHER) {
        return;
    }
    any_key key;
    choose_backend();
    a->key_init(&key, raw_key_for(a).at);
    if (is_reader) {
        run_reader(a, &key);
    } else if (a->family == MAC && choose(2)) {
        run_mac_in_pieces(a, &key);
    } else if (a->decrypt_many && choose(3) == 2) {
        run_batch(a, &key);
    } else {
        run_single(a, &key);
    }
}
