/* Prints a checksum of what each algorithm makes of a few messages, on each back end. A build of
 * another kind must print what the host preset does, which the conformance tests hold to the model.
 */
#include "algorithms.h"
#include "board.h"

/* The second is long enough for the widest kernels and their fused loops. An AVR would take
 * minutes over it, and the masked algorithms have no such kernels.
 */
enum { SHORTEST = 48, LONGEST = sizeof(size_t) > 2 ? 16000 : SHORTEST };

static uint8_t message[LONGEST];
static uint8_t sealed[LONGEST + (LONGEST / LWC_COLM127_RUN_BYTES + 1) * MAX_TAG_BYTES];
static any_key key;

static size_t checksum(const algorithm *aead, size_t len) {
    const size_t sealed_len = aead->family == CIPHER ? len : aead->ciphertext_len(len);
    if (aead->encrypt(sealed, message, len, message, len / 3, counting, &key) != LWC_OK) {
        board_fail(aead->name);
    }
    uint32_t sum = 0;
    for (size_t i = 0; i < sealed_len; i++) {
        sum = (sum * 257 + sealed[i]) % 65521;
    }
    if (aead->decrypt &&
        (aead->decrypt(sealed, sealed, sealed_len, message, len / 3, counting, &key) != LWC_OK ||
         memcmp(sealed, message, len) != 0)) {
        board_fail(aead->name);
    }
    return (size_t)sum;
}

static void print_sample(const algorithm *aead, size_t len, const char *backend) {
    board_print(aead->name);
    board_print(" makes ");
    board_print_number(checksum(aead, len));
    board_print(" of ");
    board_print_number(len);
    board_print(" bytes on ");
    board_print(backend);
    board_print("\n");
}

static void print_samples(const algorithm *aead, const char *backend) {
    aead->key_init(&key, counting);
    print_sample(aead, SHORTEST, backend);
    if (LONGEST > SHORTEST && aead->family != MASKED) {
        print_sample(aead, LONGEST, backend);
    }
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    for (size_t i = 0; i < LONGEST; i++) {
        message[i] = (uint8_t)(i * i + i / 251);
    }
    for (size_t rank = 0; lwc_backend_select(lwc_backend_name(rank)) == LWC_OK; rank++) {
        for (size_t i = 0; i < ALGORITHM_COUNT; i++) {
            print_samples(algorithms[i], lwc_backend_name(rank));
        }
    }
    return 0;
}
