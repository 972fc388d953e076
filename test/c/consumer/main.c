/* Prints the fastest back end, and one zero byte encrypted under a key and a nonce of zeros. */
#include <stdio.h>

#include <lwc/lwc.h>

int main(void) {
    const uint8_t zeros[LWC_DELIRIUM_KEY_BYTES] = {0};
    uint8_t sealed[1 + LWC_DELIRIUM_TAG_BYTES];
    lwc_delirium_key key;
    lwc_delirium_key_init(&key, zeros);
    if (lwc_delirium_encrypt(sealed, zeros, 1, NULL, 0, zeros, &key) != LWC_OK) {
        return 1;
    }
    printf("%s ", lwc_backend_name(0));
    for (size_t i = 0; i < sizeof sealed; i++) {
        printf("%02x", sealed[i]);
    }
    return 0;
}
