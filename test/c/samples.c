/* Prints a checksum of what each algorithm makes of a few messages, on each back end. A build of
 * another kind must print what the host preset does, which the conformance tests hold to the model.
 */
#include "algorithms.h"
#include "board.h"

/* The second is long enough for the widest kernels and their fused loops. */
enum { SHORTEST = 48, LONGEST = 16000 };

static uint8_t message[LONGEST];
static uint8_t sealed[LONGEST + (LONGEST / LWC_COLM127_RUN_BYTES + 1) * MAX_TAG_BYTES];
static any_key key;

static uint32_t add_sample(uint32_t sum, const algorithm *aead, size_t len) {
    const size_t sealed_len = aead->family == CIPHER ? len : aead->ciphertext_len(len);
    if (aead->encrypt(sealed, message, len, message, len / 3, counting, &key) != LWC_OK) {
        board_fail(aead->name);
    }
    for (size_t i = 0; i < sealed_len; i++) {
        sum = sum * 65599 + sealed[i];
    }
    if (aead->decrypt &&
        (aead->decrypt(sealed, sealed, sealed_len, message, len / 3, counting, &key) != LWC_OK ||
         memcmp(sealed, message, len) != 0)) {
        board_fail(aead->name);
    }
    return sum;
}

static void print_samples(const algorithm *aead, const char *backend) {
    aead->key_init(&key, counting);
    if (!gives_known_answer(aead, &key)) {
        board_fail(aead->name);
    }
    uint32_t sum = add_sample(0, aead, SHORTEST);
    if (aead->family != MASKED) {
        sum = add_sample(sum, aead, LONGEST);
    }
    board_print(aead->name);
    board_print(" ");
    board_print_number(sum);
    board_print(" on ");
    board_print(backend);
    board_print("\n");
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
