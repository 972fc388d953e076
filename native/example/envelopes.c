/* A device that exchanges envelopes with a gateway running `elephant-lwc/keyring`. It fits a
 * HiFive1's 16 KiB of RAM.
 *
 *     envelopes answer | write-log | read-update
 *
 * The gateway keeps one keyring for a whole fleet. A device holds only the secrets of
 * fleet.derive(its name), so it can read nothing of another's. From those it derives a keyring for
 * each purpose, so a reply cannot come back as a command.
 *
 * The input begins with the device's settings.
 */
#include <lwc/lwc.h>

#include "link.h"

enum { SLOTS = 2, SECRET_BYTES = LWC_DERIVED_SECRET_BYTES };
enum { HEADER_BYTES = LWC_ENVELOPE_HEADER_BYTES };

/* The first slot seals. While keys rotate the second holds the other one, and otherwise an id of 0.
 *
 * With no source of randomness, the device's id and boot count keep salts unique. The count must be
 * raised, and safely stored, before anything is sealed.
 */
static struct {
    struct {
        uint32_t id;
        uint8_t secret[SECRET_BYTES];
    } slots[SLOTS];
    uint8_t id_and_boot_count[8];
} settings;

typedef struct {
    uint8_t secrets[SLOTS][SECRET_BYTES];
    lwc_keyring_key keys[SLOTS];
    lwc_keyring ring;
} derived_ring;

static derived_ring incoming, outgoing;

/* What ring.derive(purpose) does at the gateway. */
static const lwc_keyring *derive(derived_ring *to, const char *purpose) {
    for (size_t i = 0; i < SLOTS; i++) {
        if (lwc_derive_key(to->secrets[i], SECRET_BYTES, settings.slots[i].secret, SECRET_BYTES,
                           (const uint8_t *)purpose, strlen(purpose)) != LWC_OK) {
            board_fail("A secret must have 16 to 64 bytes.");
        }
        to->keys[i] = (lwc_keyring_key){settings.slots[i].id, to->secrets[i], SECRET_BYTES};
    }
    to->ring = (lwc_keyring){&lwc_envelope_delirium, to->keys, SLOTS, settings.slots[0].id};
    return &to->ring;
}

static const uint8_t *next_salt(void) {
    static uint8_t salt[LWC_ENVELOPE_SALT_BYTES];
    static uint64_t number;
    number++;
    memcpy(salt, settings.id_and_boot_count, 8);
    memcpy(salt + 8, &number, sizeof number);
    return salt;
}

/* The reply echoes the command. Its associated data is the command's header, so it answers no
 * other. A refusal is one byte, the status, which nothing authenticates: a hint that a key is
 * missing. A replayed command is genuine, so commands need their own numbers.
 */
static lwc_status answer_commands(void) {
    const lwc_keyring *const commands = derive(&incoming, "commands");
    const lwc_keyring *const replies = derive(&outgoing, "replies");
    uint8_t *const text = packet + HEADER_BYTES;
    size_t len = 0;
    while (read_frame(packet, sizeof packet, &len)) {
        lwc_status status = lwc_keyring_open(text, &len, packet, len, NULL, 0, commands);
        if (status != LWC_OK) {
            write_frame(&(uint8_t){(uint8_t)status}, 1);
            continue;
        }
        uint8_t command_header[HEADER_BYTES];
        memcpy(command_header, packet, HEADER_BYTES);
        status =
            lwc_keyring_seal(packet, text, len, command_header, HEADER_BYTES, next_salt(), replies);
        if (status != LWC_OK) {
            return status;
        }
        write_frame(packet, lwc_keyring_envelope_len(replies, len));
    }
    return LWC_OK;
}

static lwc_delirium_key stream_key;
static uint8_t chunk[LWC_STREAM_BUFFER_BYTES(CHUNK_BYTES)];
static const lwc_stream_setup setup = {.algorithm = &lwc_stream_delirium,
                                       .key = &stream_key,
                                       .buffer = chunk,
                                       .buffer_len = sizeof chunk,
                                       .sink = write_to_flash};

static void take_stream_key(uint8_t raw[LWC_ENVELOPE_KEY_BYTES]) {
    lwc_delirium_key_init(&stream_key, raw);
    lwc_wipe(raw, LWC_ENVELOPE_KEY_BYTES);
}

static lwc_status write_log(void) {
    const uint8_t *const salt = next_salt();
    uint8_t raw[LWC_ENVELOPE_KEY_BYTES];
    const lwc_status status =
        lwc_keyring_write_stream_header(packet, raw, salt, derive(&outgoing, "logs"));
    if (status != LWC_OK) {
        return status;
    }
    take_stream_key(raw);
    board_write(packet, HEADER_BYTES);
    lwc_stream stream;
    return pump(&stream, lwc_stream_encrypt_start(&stream, &setup, salt, CHUNK_BYTES));
}

/* Each chunk is verified before it is flashed, but only LWC_OK says that the image is whole. */
static lwc_status read_update(void) {
    const size_t len = board_read(packet, HEADER_BYTES);
    uint8_t raw[LWC_ENVELOPE_KEY_BYTES];
    const lwc_status status =
        lwc_keyring_read_stream_header(raw, packet, len, derive(&incoming, "updates"));
    if (status != LWC_OK) {
        return status;
    }
    take_stream_key(raw);
    lwc_stream stream;
    return pump(&stream, lwc_stream_decrypt_start(&stream, &setup));
}

static const task tasks[] = {
    {"answer", answer_commands},
    {"write-log", write_log},
    {"read-update", read_update},
};

int main(int argc, char **argv) {
    const task *const chosen = chosen_task(tasks, sizeof tasks / sizeof *tasks, argc, argv,
                                           "Usage: envelopes answer | write-log | read-update");
    if (board_read(&settings, sizeof settings) != sizeof settings) {
        board_fail("The input must begin with 80 bytes of settings.");
    }
    const lwc_status status = chosen->run();
    lwc_wipe(&settings, sizeof settings);
    lwc_wipe(&incoming, sizeof incoming);
    lwc_wipe(&outgoing, sizeof outgoing);
    lwc_wipe(&stream_key, sizeof stream_key);
    return exit_code(status);
}
