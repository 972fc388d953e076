/* Prints NIST's answer file, knowing only what a harness knows: api.h and crypto_aead.h. */
#include "api.h"
#include "board.h"
#include "crypto_aead.h"

enum { MAX_LEN = 32 };

static unsigned char counting[MAX_LEN];

static void print_field(const char *name, const unsigned char *bytes, size_t len) {
    char digits[2 * (MAX_LEN + CRYPTO_ABYTES)];
    for (size_t i = 0; i < 2 * len; i++) {
        digits[i] = "0123456789ABCDEF"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
    }
    board_print(name);
    board_write(digits, 2 * len);
}

/* Encrypts, and checks that decryption takes the result but no changed one. */
static size_t seal(unsigned char *sealed, size_t len, size_t ad_len, const unsigned char *nonce) {
    unsigned char opened[MAX_LEN];
    unsigned long long sealed_len = 0;
    unsigned long long opened_len = 0;
    if (crypto_aead_encrypt(sealed, &sealed_len, counting, len, counting, ad_len, NULL, nonce,
                            counting) != 0 ||
        crypto_aead_decrypt(opened, &opened_len, NULL, sealed, sealed_len, counting, ad_len, nonce,
                            counting) != 0 ||
        opened_len != len || memcmp(opened, counting, len) != 0) {
        board_fail("A message did not come back.");
    }
    if (crypto_aead_decrypt(opened, &opened_len, NULL, sealed, sealed_len - 1, counting, ad_len,
                            nonce, counting) != -1 ||
        opened_len != 0) {
        board_fail("A cut message was not refused.");
    }
    return (size_t)sealed_len;
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    unsigned char sealed[MAX_LEN + CRYPTO_ABYTES];
    for (size_t i = 0; i < MAX_LEN; i++) {
        counting[i] = (unsigned char)i;
    }
    /* A harness may pick any nonce, even one that the library's own interface refuses. */
    seal(sealed, 1, 1, (const unsigned char *)"lwc-strm01234567");

    for (size_t i = 0; i < (MAX_LEN + 1) * (MAX_LEN + 1); i++) {
        const size_t len = i / (MAX_LEN + 1);
        const size_t ad_len = i % (MAX_LEN + 1);
        board_print("Count = ");
        board_print_number(i + 1);
        print_field("\nKey = ", counting, CRYPTO_KEYBYTES);
        print_field("\nNonce = ", counting, CRYPTO_NPUBBYTES);
        print_field("\nPT = ", counting, len);
        print_field("\nAD = ", counting, ad_len);
        print_field("\nCT = ", sealed, seal(sealed, len, ad_len, counting));
        board_print("\n\n");
    }
    return 0;
}
