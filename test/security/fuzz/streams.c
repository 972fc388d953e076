/* The stream reader gives the whole of a genuine stream, and of any other only genuine chunks. */
#include "input.h"

enum { MAX_CHUNKS = 4, MAX_AD_BYTES = 100, CHUNK_SIZES = 3 };

typedef struct {
    bytes room;
    size_t len;
    /* The sink refuses once it has been called this often. */
    size_t calls_left;
    bool has_refused;
} collector;

static bool collect(void *context, const uint8_t *piece, size_t len) {
    collector *const c = context;
    REQUIRE(!c->has_refused && len > 0 && len <= c->room.len - c->len);
    c->has_refused = c->calls_left-- == 0;
    if (!c->has_refused) {
        memcpy(c->room.at + c->len, piece, len);
        c->len += len;
    }
    return !c->has_refused;
}

/* Goes on after a failure, which every later call must repeat. */
static lwc_status feed(lwc_stream *stream, const lwc_stream_setup *setup, lwc_status status,
                       bytes in) {
    for (size_t at = 0; at < in.len;) {
        const bytes piece = copy_of(in.at + at, choose_piece(in.len - at));
        const lwc_status next = lwc_stream_update(stream, piece.at, piece.len);
        REQUIRE(status == LWC_OK || next == status);
        status = next;
        at += piece.len;
    }
    const lwc_status last = lwc_stream_finish(stream);
    REQUIRE(status == LWC_OK || last == status);
    REQUIRE(is_all((bytes){setup->buffer, setup->buffer_len}, 0));
    REQUIRE(is_all((bytes){(uint8_t *)&stream->keys, sizeof stream->keys}, 0));
    return last;
}

static lwc_stream_setup set_up(const algorithm *a, any_key *key, bytes raw, bytes ad,
                               size_t buffer_len, collector *c) {
    choose_backend();
    a->key_init(key, raw.at);
    return (lwc_stream_setup){a->stream,  key,     ad.at, ad.len, untouched(buffer_len).at,
                              buffer_len, collect, c};
}

void fuzz(void) {
    const algorithm *const a = choose_algorithm_with_streams();
    const size_t tag_len = a->ciphertext_len(0);
    const size_t header_len = LWC_STREAM_MAX_HEADER_BYTES - MAX_TAG_BYTES + tag_len;
    const size_t chunk_len = (size_t)LWC_STREAM_MIN_CHUNK_BYTES << choose_len(CHUNK_SIZES - 1);
    const size_t step = chunk_len + tag_len;
    const size_t chunks = choose(MAX_CHUNKS);
    const bytes message = noise(chunks * chunk_len + choose_len(chunk_len - 1));
    const bytes raw = raw_key_for(a);
    const bytes ad = noise(choose_len(MAX_AD_BYTES));

    any_key key;
    lwc_stream stream;
    collector sent = {.room = untouched(header_len + message.len + (chunks + 1) * tag_len),
                      .calls_left = SIZE_MAX};
    lwc_stream_setup setup = set_up(a, &key, raw, ad, step, &sent);
    lwc_status status =
        lwc_stream_encrypt_start(&stream, &setup, noise(LWC_STREAM_SALT_BYTES).at, chunk_len);
    REQUIRE(feed(&stream, &setup, status, message) == LWC_OK && sent.len == sent.room.len);

    enum { NOTHING, KEY, ALGORITHM, AD, BUFFER, SINK, ARBITRARY, HEADER, BODY };
    /* The last is four times as likely as each of the others. */
    const size_t fault = choose(BODY + 4);
    bytes in = fault >= BODY        ? mutated(sent.room, header_len, step)
               : fault == ARBITRARY ? rest_of_input()
                                    : copy_of(sent.room.at, sent.len);
    if (fault == HEADER) {
        in.at[choose_len(header_len - 1)] = (uint8_t)choose(256);
    }
    const algorithm *const reads_as = fault == ALGORITHM ? choose_algorithm_with_streams() : a;
    const bytes given_ad = fault == AD ? mutated(ad, 0, LWC_BLOCK_BYTES) : ad;
    const size_t buffer_len =
        fault == BUFFER ? step - 1 - choose_len(step - 2) : step + choose_len(2 * step);
    collector got = {.room = untouched(message.len),
                     .calls_left = fault == SINK ? choose(MAX_CHUNKS) : SIZE_MAX};
    setup = set_up(reads_as, &key, fault == KEY ? raw_key_for(a) : raw, given_ad, buffer_len, &got);
    status = feed(&stream, &setup, lwc_stream_decrypt_start(&stream, &setup), in);

    REQUIRE(starts_with(message, (bytes){got.room.at, got.len}));
    if (!are_equal(in, sent.room)) {
        REQUIRE(status != LWC_OK);
        /* All that was released came before the damage. */
        const size_t verified_len = header_len + got.len / chunk_len * step;
        REQUIRE(got.len % chunk_len == 0);
        REQUIRE(got.len == 0 || starts_with(in, (bytes){sent.room.at, verified_len}));
    } else if (fault == KEY || fault == BUFFER || reads_as != a || !are_equal(given_ad, ad)) {
        const bool is_small = buffer_len < LWC_STREAM_MIN_CHUNK_BYTES + reads_as->ciphertext_len(0);
        REQUIRE(status == (fault == BUFFER || is_small ? LWC_ERR_TOO_LARGE
                           : fault == AD               ? LWC_ERR_AUTH
                                                       : LWC_ERR_WRONG_KEY));
        REQUIRE(got.len == 0);
    } else {
        REQUIRE(got.has_refused ? status == LWC_ERR_SINK
                                : status == LWC_OK && got.len == message.len);
    }

    lwc_stream_info info;
    const bool is_readable = lwc_stream_inspect(&info, in.at, in.len) == LWC_OK;
    REQUIRE(!are_equal(in, sent.room) || (is_readable && info.chunk_len == chunk_len));
}
