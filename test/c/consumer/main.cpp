// A C++ user of the installed library. Its threads all make their first call at once, and some
// change the back end under the others. Each prints the tag of the same long message.
#include <lwc/lwc.h>

#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

static void work(size_t number) {
    const char *const backend = lwc_backend_name(number / 2);
    if (number % 2 == 1 && backend && lwc_backend_select(backend) != LWC_OK) {
        std::abort();
    }
    const uint8_t zeros[LWC_DELIRIUM_KEY_BYTES] = {};
    const size_t len = 10000;
    std::vector<uint8_t> text(lwc_delirium_ciphertext_len(len));
    lwc_delirium_key key;
    lwc_delirium_key_init(&key, zeros);
    if (lwc_delirium_encrypt(text.data(), text.data(), len, nullptr, 0, zeros, &key) != LWC_OK) {
        std::abort();
    }
    std::printf("%02x%02x%02x%02x\n", text[len], text[len + 1], text[len + 2], text[len + 3]);
}

int main() {
    std::vector<std::thread> threads;
    for (size_t number = 0; number < 8; number++) {
        threads.emplace_back(work, number);
    }
    for (std::thread &thread : threads) {
        thread.join();
    }
}
