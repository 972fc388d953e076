/* A sensor that talks to a gateway running the npm package. It fits a HiFive1's 16 KiB of RAM.
 *
 *     firmware send | receive | write-log | read-update
 *
 * The input begins with the device's settings.
 */
#include <lwc/lwc.h>

#include "link.h"

enum {
    NONCE_BYTES = LWC_DELIRIUM_NONCE_BYTES,
    OVERHEAD_BYTES = NONCE_BYTES + LWC_DELIRIUM_TAG_BYTES,
};

/* With no source of randomness, the device's id and boot count keep nonces and salts unique. The
 * count must be raised, and safely stored, before anything is encrypted.
 */
static struct {
    uint8_t raw_key[LWC_DELIRIUM_KEY_BYTES];
    uint8_t id_and_boot_count[8];
} settings;

static lwc_delirium_key key;

/* A packet is nonce, ciphertext and tag: what key.seal makes and key.open takes. */
static lwc_status send_packets(void) {
    uint8_t *const text = packet + NONCE_BYTES;
    size_t len = 0;
    for (uint32_t number = 0; number < UINT32_MAX; number++) {
        if (!read_frame(text, MAX_PACKET_BYTES - OVERHEAD_BYTES, &len)) {
            return LWC_OK;
        }
        memcpy(packet, settings.id_and_boot_count, 8);
        memcpy(packet + 8, &number, 4);
        const lwc_status status = lwc_delirium_encrypt(text, text, len, NULL, 0, packet, &key);
        if (status != LWC_OK) {
            return status;
        }
        write_frame(packet, len + OVERHEAD_BYTES);
    }
    return LWC_ERR_TOO_LARGE;
}

/* A forged packet is dropped. A replayed one is genuine, so commands need their own numbers. */
static lwc_status receive_packets(void) {
    uint8_t *const text = packet + NONCE_BYTES;
    size_t len = 0;
    while (read_frame(packet, sizeof packet, &len)) {
        if (len >= OVERHEAD_BYTES &&
            lwc_delirium_decrypt(text, text, len - NONCE_BYTES, NULL, 0, packet, &key) == LWC_OK) {
            write_frame(text, len - OVERHEAD_BYTES);
        }
    }
    return LWC_OK;
}

static uint8_t chunk[LWC_STREAM_BUFFER_BYTES(CHUNK_BYTES)];
static const lwc_stream_setup setup = {.algorithm = &lwc_stream_delirium,
                                       .key = &key,
                                       .buffer = chunk,
                                       .buffer_len = sizeof chunk,
                                       .sink = write_to_flash};

/* One log for each boot, since the salt is no more than that. */
static lwc_status write_log(void) {
    uint8_t salt[LWC_STREAM_SALT_BYTES] = {0};
    memcpy(salt, settings.id_and_boot_count, 8);
    lwc_stream stream;
    return pump(&stream, lwc_stream_encrypt_start(&stream, &setup, salt, CHUNK_BYTES));
}

/* Each chunk is verified before it is flashed, but only LWC_OK says that the image is whole. */
static lwc_status read_update(void) {
    lwc_stream stream;
    return pump(&stream, lwc_stream_decrypt_start(&stream, &setup));
}

static const task tasks[] = {
    {"send", send_packets},
    {"receive", receive_packets},
    {"write-log", write_log},
    {"read-update", read_update},
};

int main(int argc, char **argv) {
    const task *const chosen =
        chosen_task(tasks, sizeof tasks / sizeof *tasks, argc, argv,
                    "Usage: firmware send | receive | write-log | read-update");
    if (board_read(&settings, sizeof settings) != sizeof settings) {
        board_fail("The input must begin with 24 bytes of settings.");
    }
    lwc_delirium_key_init(&key, settings.raw_key);
    lwc_wipe(settings.raw_key, sizeof settings.raw_key);
    const lwc_status status = chosen->run();
    lwc_wipe(&key, sizeof key);
    return exit_code(status);
}
