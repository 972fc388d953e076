// Encrypts a reading with Ascon-AEAD128 every second, prints the packet, and opens it again.
// The npm package opens the same bytes with key.open.
#include <lwc.h>

// A real device has a random key of its own.
const uint8_t rawKey[LWC_ASCON_AEAD128_KEY_BYTES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                     8, 9, 10, 11, 12, 13, 14, 15};
const uint8_t reading[] = {'2', '1', '.', '5', ' ', 'C'};

// NEVER USE A NONCE TWICE WITH A KEY. This count starts again at every reset, so a real device also
// puts a boot count from EEPROM or flash in its nonces.
uint32_t packetNumber;
lwc_ascon_aead128_key key;

struct Packet {
    uint8_t nonce[LWC_ASCON_AEAD128_NONCE_BYTES];
    uint8_t sealed[sizeof reading + LWC_ASCON_AEAD128_TAG_BYTES];
};

void printHex(const uint8_t *bytes, size_t len) {
    for (size_t i = 0; i < len; i++) {
        Serial.print(bytes[i] >> 4, HEX);
        Serial.print(bytes[i] & 15, HEX);
    }
}

void receive(const Packet &packet) {
    char text[sizeof reading + 1] = {};
    const lwc_status status = lwc_ascon_aead128_decrypt(
        (uint8_t *)text, packet.sealed, sizeof packet.sealed, NULL, 0, packet.nonce, &key);
    Serial.println(status == LWC_OK ? text : "refused");
}

void setup() {
    Serial.begin(115200);
    lwc_ascon_aead128_key_init(&key, rawKey);
}

void loop() {
    Packet packet = {};
    memcpy(packet.nonce, &packetNumber, sizeof packetNumber);
    packetNumber++;
    if (lwc_ascon_aead128_encrypt(packet.sealed, reading, sizeof reading, NULL, 0, packet.nonce,
                                  &key) != LWC_OK) {
        return;
    }
    printHex(packet.nonce, sizeof packet.nonce);
    printHex(packet.sealed, sizeof packet.sealed);
    Serial.println();

    receive(packet);
    packet.sealed[0] ^= 1;
    receive(packet);
    delay(1000);
}
