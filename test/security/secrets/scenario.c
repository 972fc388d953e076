#include "scenario.h"

#include "board.h"
#include "aead.h"
#include "elephant/planes.h"

/* Where there are fused loops, a chunk is long enough for them. */
enum { CHUNK_LEN = LWC_SIZE_PROFILE ? 256 : 512, BATCH_SIZE = 9, ITEM_ROOM = 128 };
enum { MAX_BATCH = LWC_SIZE_PROFILE ? BATCH_SIZE : LWC_MAX_WIDTH, MAX_STRIPED_LEN = 20 * 1024 };
/* Two of COLM127's runs, and a stream of three chunks. */
enum { READER_LEN = 2100, STREAM_LEN = 2 * CHUNK_LEN + 88, BEYOND_KEPT_LEN = 270 };
enum { ROOM = LWC_COLM127_ENCRYPT_UPDATE_BYTES(LONG_LEN + READER_LEN) };

secrets secret;

static const algorithm *aead;
static any_key key;
static any_state state;
static size_t len;
static size_t sealed_len;
static size_t out_len;
static _Alignas(4) uint8_t sealed[ROOM];
static _Alignas(4) uint8_t opened[ROOM];

CALL(key_init, (aead->key_init(&key, secret.key), LWC_OK))
CALL(encrypt, aead->encrypt(sealed, secret.message, len, AD, counting, &key))
CALL(decrypt, aead->decrypt(opened, sealed, sealed_len, AD, counting, &key))

/* Not SUNDAE's, which comes first; but any change to its ciphertext changes the expected tag. */
static void forge_end(uint8_t *end) {
    forge(end - sizeof secret.forgery);
}

static void run_whole(size_t message_len) {
    len = aead->family == CIPHER ? message_len - message_len % LWC_BLOCK_BYTES : message_len;
    sealed_len = aead->ciphertext_len(len);
    STEP(encrypt, LWC_OK);
    if (aead->decrypt) {
        STEP(decrypt, LWC_OK);
    }
    if (aead->family != CIPHER) {
        forge_end(sealed + sealed_len);
        STEP(decrypt, LWC_ERR_AUTH);
    }
}

/* Some processors take such text through a copy, or a byte at a time. */
CALL(encrypt_misaligned, aead->encrypt(sealed + 1, secret.message + 1, len, secret.message + 1, len,
                                       counting + 1, &key))
CALL(decrypt_misaligned,
     aead->decrypt(opened + 3, sealed + 1, sealed_len, secret.message + 1, len, counting + 1, &key))

static void run_misaligned(size_t message_len) {
    len = message_len / LWC_BLOCK_BYTES * LWC_BLOCK_BYTES;
    sealed_len = aead->ciphertext_len(len);
    STEP(encrypt_misaligned, LWC_OK);
    if (aead->decrypt) {
        STEP(decrypt_misaligned, LWC_OK);
    }
}

#ifndef WITHOUT_NIST
/* What nist/encrypt.c calls. A program has room for only one algorithm's own entry points. */
typedef lwc_status nist_call(lwc_message message, lwc_direction direction);

nist_call lwc_delirium_run_nist, lwc_jumbo_run_nist, lwc_xoodyak_run_nist,
    lwc_ascon_aead128_run_nist, lwc_sundae_gift_96_run_nist, lwc_sundae_aes_run_nist,
    lwc_colm127_run_nist;

static const struct {
    const char *name;
    nist_call *run;
} nist_calls[] = {{"delirium", lwc_delirium_run_nist},
                  {"jumbo", lwc_jumbo_run_nist},
                  {"xoodyak", lwc_xoodyak_run_nist},
                  {"ascon-aead128", lwc_ascon_aead128_run_nist},
                  {"sundae-gift-96", lwc_sundae_gift_96_run_nist},
                  {"sundae-aes", lwc_sundae_aes_run_nist},
                  {"colm127", lwc_colm127_run_nist}};
static nist_call *run_nist;

CALL(nist_encrypt,
     run_nist((lwc_message){sealed, secret.message, LONG_LEN, AD, counting, secret.key, LWC_OK},
              LWC_ENCRYPT_ANY_NONCE))

static void run_nist_call(void) {
    for (size_t i = 0; i < sizeof nist_calls / sizeof *nist_calls; i++) {
        if (strcmp(aead->name, nist_calls[i].name) == 0) {
            run_nist = nist_calls[i].run;
            STEP(nist_encrypt, LWC_OK);
        }
    }
}
#endif

static lwc_message batch[MAX_BATCH];
static size_t batch_size;
static uint8_t items[MAX_BATCH * ITEM_ROOM];

CALL(many_encrypt, aead->encrypt_many(batch, batch_size))
CALL(many_decrypt, aead->decrypt_many(batch, batch_size))

static void run_batch(size_t size, size_t least_ad_len) {
    batch_size = size;
    for (size_t i = 0; i < size; i++) {
        batch[i] = (lwc_message){items + i * ITEM_ROOM,
                                 secret.message,
                                 44 + i % BATCH_SIZE,
                                 secret.message,
                                 least_ad_len + i % BATCH_SIZE,
                                 counting,
                                 &key,
                                 LWC_OK};
    }
    /* A long member goes deepest, but would keep the others from their lanes. */
    batch[0].ad_len = size == BATCH_SIZE ? LONG_LEN : batch[0].ad_len;
    STEP(many_encrypt, LWC_OK);
    for (size_t i = 0; i < size; i++) {
        batch[i].in = batch[i].out;
        batch[i].in_len = aead->ciphertext_len(batch[i].in_len);
    }
    forge_end(batch[3].out + batch[3].in_len);
    STEP(many_decrypt, LWC_ERR_AUTH);
}

#if LWC_HAS_PLANES
static uint8_t striped[MAX_STRIPED_LEN + MAX_TAG_BYTES];

CALL(encrypt_stripes, aead->encrypt(striped, striped, len, AD, counting, &key))

/* A packet to each lane, with one lane idle, and stripes or scans where LONG_LEN is too short for
 * them. The library has no trace here, so it is asked directly whether such packets go to the
 * lanes.
 */
static void run_planes(void) {
    const lwc_ladder *const ladder = key.elephant.backend;
    if (!ladder->rungs[0].kernel->planes || key.elephant.instance->is_v1) {
        return;
    }
    run_batch(ladder->rungs[0].kernel->width - 1, 6);
    for (size_t i = 0; i < batch_size; i++) {
        batch[i].status = LWC_PENDING;
    }
    lwc_run_packets(batch, batch_size, true);
    if (batch[0].status == LWC_PENDING) {
        board_fail("The packets took no lanes.");
    }

    len = ladder->fused_min_blocks * key.elephant.instance->block_bytes;
#if LWC_HAS_SCANS
    /* A scan goes deepest in a last batch that it does not fill. */
    if (ladder->rungs[0].kernel->scans) {
        len += ladder->rungs[0].min_blocks * key.elephant.instance->block_bytes;
    }
#endif
    if (len > MAX_STRIPED_LEN) {
        board_fail("There is no room for stripes.");
    }
    for (size_t i = 0; i < len; i++) {
        striped[i] = secret.message[i % LONG_LEN];
    }
    if (len > LONG_LEN) {
        STEP(encrypt_stripes, LWC_OK);
    }
}
#endif

CALL(start, aead->start(&state, counting, &key))
CALL(add_ad, aead->add_ad(&state, AD))
CALL(update, aead->update(&state, sealed, &out_len, secret.message, len))
CALL(finish, aead->finish(&state, sealed, &out_len))
CALL(finish_verify_aes, lwc_lightmac_aes_finish_verify(&state.lightmac_aes, counting))
CALL(finish_verify_gift, lwc_lightmac_gift_finish_verify(&state.lightmac_gift, counting))

static void run_pieces(void) {
    STEP(start, LWC_OK);
    if (aead->add_ad) {
        STEP(add_ad, LWC_OK);
    }
    len = 7;
    STEP(update, LWC_OK);
    len = LONG_LEN;
    STEP(update, LWC_OK);
    STEP(finish, LWC_OK);
    if (aead->family == MAC) {
        STEP(start, LWC_OK);
        step("finish_verify",
             strcmp(aead->name, "lightmac-aes") == 0 ? finish_verify_aes : finish_verify_gift,
             LWC_ERR_AUTH);
    }
}

/* Longer than the secret message may be. */
static void repeat_message(size_t total) {
    for (size_t i = 0; i < total; i++) {
        opened[i] = secret.message[i % LONG_LEN];
    }
}

static lwc_colm127_reader reader;

CALL(encrypt_runs, aead->encrypt(sealed, opened, READER_LEN, AD, counting, &key))
CALL(reader_start, lwc_colm127_decrypt_start(&reader, counting, &key.colm127))
CALL(reader_ad, lwc_colm127_decrypt_ad(&reader, AD))
CALL(reader_update, lwc_colm127_decrypt_update(&reader, opened, &out_len, sealed,
                                               aead->ciphertext_len(READER_LEN)))
CALL(reader_finish, lwc_colm127_decrypt_finish(&reader, opened, &out_len))

static void read_runs(lwc_status expected) {
    STEP(reader_start, LWC_OK);
    STEP(reader_ad, LWC_OK);
    STEP(reader_update, expected);
    STEP(reader_finish, expected);
}

static void run_reader(void) {
    repeat_message(READER_LEN);
    STEP(encrypt_runs, LWC_OK);
    read_runs(LWC_OK);
    forge(sealed + LWC_COLM127_RUN_BYTES);
    read_runs(LWC_ERR_AUTH);
}

static lwc_stream stream;
static lwc_stream_setup setup;
static uint8_t stream_buffer[LWC_STREAM_BUFFER_BYTES(CHUNK_LEN)];

static bool append(void *to, const uint8_t *bytes, size_t count) {
    memcpy((uint8_t *)to + out_len, bytes, count);
    out_len += count;
    return true;
}

CALL(stream_write_start, lwc_stream_encrypt_start(&stream, &setup, counting, CHUNK_LEN))
CALL(stream_write, lwc_stream_update(&stream, opened, STREAM_LEN))
CALL(stream_read_start, lwc_stream_decrypt_start(&stream, &setup))
CALL(stream_read, lwc_stream_update(&stream, sealed, sealed_len))
CALL(stream_finish, lwc_stream_finish(&stream))

static void read_stream(lwc_status on_update, lwc_status on_finish) {
    out_len = 0;
    STEP(stream_read_start, LWC_OK);
    STEP(stream_read, on_update);
    STEP(stream_finish, on_finish);
}

static void run_stream(void) {
    enum { CHECK_AT = 36 };
    repeat_message(STREAM_LEN);
    setup = (lwc_stream_setup){aead->stream,         &key,   AD,    stream_buffer,
                               sizeof stream_buffer, append, sealed};
    out_len = 0;
    STEP(stream_write_start, LWC_OK);
    STEP(stream_write, LWC_OK);
    STEP(stream_finish, LWC_OK);
    sealed_len = out_len;
    setup.context = opened;
    read_stream(LWC_OK, LWC_OK);
    forge_end(sealed + sealed_len);
    read_stream(LWC_OK, LWC_ERR_AUTH);
    forge(sealed + CHECK_AT);
    read_stream(LWC_ERR_WRONG_KEY, LWC_ERR_WRONG_KEY);
}

void run_algorithm(const algorithm *subject) {
    static const size_t lengths[] = {0, 27, 128, LONG_LEN};
    aead = subject;
    memcpy(masking_secret, secret.message + 32, sizeof masking_secret);
    STEP(key_init, LWC_OK);
    /* The masked algorithms take a block at a time, so two blocks show all. */
    for (size_t i = 0; i < (aead->family == MASKED ? 2 : sizeof lengths / sizeof *lengths); i++) {
        run_whole(lengths[i]);
    }
    /* But Xoodyak decrypts in another way beyond the keystream that it keeps. */
    if (strcmp(aead->name, "masked-xoodyak") == 0 && sizeof secret.message >= BEYOND_KEPT_LEN) {
        run_whole(BEYOND_KEPT_LEN);
    }
    run_misaligned(aead->family == MASKED ? 32 : LWC_SIZE_PROFILE ? 64 : 416);
#ifndef WITHOUT_NIST
    run_nist_call();
#endif
    if (aead->encrypt_many) {
        run_batch(BATCH_SIZE, 0);
    }
#if LWC_HAS_PLANES
    if (aead->family == ELEPHANT) {
        run_planes();
    }
#elif !LWC_SIZE_PROFILE
    /* Its stack grows with the batch, up to a whole group. */
    if (aead->family == ELEPHANT) {
        run_batch(MAX_BATCH, 0);
    }
#endif
    if (aead->start) {
        run_pieces();
    }
    if (aead->stream) {
        run_stream();
    }
    if (aead->envelope) {
        run_envelopes(aead->envelope);
    }
    if (strcmp(aead->name, "colm127") == 0) {
        run_reader();
    }
}

static lwc_cyclist cyclist;
static lwc_xoodyak_hash_state hash_state;

CALL(cyclist_init,
     lwc_cyclist_init_keyed(&cyclist, secret.key, 16, secret.key + 16, 16, secret.message, 3))
CALL(cyclist_absorb, lwc_cyclist_absorb(&cyclist, secret.message, 100))
CALL(cyclist_encrypt, lwc_cyclist_encrypt(&cyclist, sealed, secret.message, 100))
CALL(cyclist_decrypt, lwc_cyclist_decrypt(&cyclist, opened, sealed, 100))
CALL(cyclist_squeeze, lwc_cyclist_squeeze(&cyclist, opened, 50))
CALL(cyclist_squeeze_key, lwc_cyclist_squeeze_key(&cyclist, opened, 50))
CALL(cyclist_ratchet, lwc_cyclist_ratchet(&cyclist))
CALL(hash, (lwc_xoodyak_hash(opened, 50, secret.message, 100), LWC_OK))
CALL(hash_update, lwc_xoodyak_hash_update(&hash_state, secret.message, 100))
CALL(hash_squeeze, lwc_xoodyak_hash_squeeze(&hash_state, opened, 50))

void run_cyclist(void) {
    STEP(cyclist_init, LWC_OK);
    STEP(cyclist_absorb, LWC_OK);
    STEP(cyclist_encrypt, LWC_OK);
    STEP(cyclist_decrypt, LWC_OK);
    STEP(cyclist_squeeze, LWC_OK);
    STEP(cyclist_squeeze_key, LWC_OK);
    STEP(cyclist_ratchet, LWC_OK);
    STEP(hash, LWC_OK);
    lwc_xoodyak_hash_start(&hash_state);
    STEP(hash_update, LWC_OK);
    STEP(hash_squeeze, LWC_OK);
}
