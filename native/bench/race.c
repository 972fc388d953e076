/* Races every back end against OpenSSL's ChaCha20-Poly1305, and prints one JSON object a line.
 *
 * The contenders take turns, so that a change in the machine's speed meets them all. A ratio is
 * the median of the rounds' ratios. Keys are expanded beforehand on both sides.
 */
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "algorithms.h"
#include "board.h"

enum { MESSAGE_LEN = 65536, ROUNDS = 51 };
static const double turn_seconds = 0.004;

static uint8_t message[MESSAGE_LEN];
static uint8_t sealed[LWC_COLM127_ENCRYPT_UPDATE_BYTES(MESSAGE_LEN)];
static EVP_CIPHER_CTX *openssl;
static const algorithm *aead;
static any_key key;

static bool run_openssl(void) {
    int len = 0;
    return EVP_EncryptInit_ex(openssl, NULL, NULL, NULL, counting) &&
           EVP_EncryptUpdate(openssl, sealed, &len, message, MESSAGE_LEN) &&
           EVP_EncryptFinal_ex(openssl, sealed + len, &len) &&
           EVP_CIPHER_CTX_ctrl(openssl, EVP_CTRL_AEAD_GET_TAG, 16, sealed + MESSAGE_LEN);
}

static bool run_ours(void) {
    /* In place, a MAC does not copy the message. */
    uint8_t *const in = aead->family == MAC ? sealed : message;
    return aead->encrypt(sealed, in, MESSAGE_LEN, NULL, 0, counting, &key) == LWC_OK;
}

static double now(void) {
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double bytes_per_second(bool (*run)(void)) {
    const double start = now();
    double elapsed = 0;
    size_t calls = 0;
    for (; elapsed < turn_seconds; calls++) {
        if (!run()) {
            board_fail("A call failed.");
        }
        elapsed = now() - start;
    }
    return (double)(calls * MESSAGE_LEN) / elapsed;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void race(const char *backend) {
    aead->key_init(&key, counting);
    if (!gives_known_answer(aead, &key)) {
        board_fail("A known answer is wrong.");
    }
    double ours[ROUNDS];
    double theirs[ROUNDS];
    double ratios[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++) {
        theirs[i] = bytes_per_second(run_openssl);
        ours[i] = bytes_per_second(run_ours);
        ratios[i] = ours[i] / theirs[i];
    }
    qsort(ours, ROUNDS, sizeof *ours, ascending);
    qsort(theirs, ROUNDS, sizeof *theirs, ascending);
    qsort(ratios, ROUNDS, sizeof *ratios, ascending);
    printf("{\"algorithm\":\"%s\",\"backend\":\"%s\",\"peer\":\"%s\",\"bytesPerSecond\":%.0f,"
           "\"peerBytesPerSecond\":%.0f,\"ratio\":%.4f,\"quartiles\":[%.4f,%.4f]}\n",
           aead->name, backend, OpenSSL_version(OPENSSL_VERSION), ours[ROUNDS / 2],
           theirs[ROUNDS / 2], ratios[ROUNDS / 2], ratios[ROUNDS / 4], ratios[3 * ROUNDS / 4]);
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    static const uint8_t openssl_key[32];
    openssl = EVP_CIPHER_CTX_new();
    if (!openssl ||
        !EVP_EncryptInit_ex(openssl, EVP_chacha20_poly1305(), NULL, openssl_key, NULL)) {
        board_fail("OpenSSL has no ChaCha20-Poly1305.");
    }
    for (size_t rank = 0; lwc_backend_select(lwc_backend_name(rank)) == LWC_OK; rank++) {
        for (size_t i = 0; i < MASKED_AT; i++) {
            aead = algorithms[i];
            race(lwc_backend_name(rank));
        }
    }
    EVP_CIPHER_CTX_free(openssl);
    return 0;
}
