/* Which constant of <lwc/stack.h> holds for which step. */
#include "board.h"
#include "scenario.h"

#define ALIKE(name) LWC_##name##_STACK_BYTES, LWC_##name##_STACK_BYTES
#define APART(name) LWC_##name##_STACK_BYTES, LWC_##name##_MANY_STACK_BYTES

/* By the start of a subject's name. */
static const struct {
    const char *start;
    size_t one, many;
} bounds[] = {
    {"delirium", APART(DELIRIUM)},
    {"dumbo", APART(DUMBO)},
    {"jumbo", APART(JUMBO)},
    {"ascon", ALIKE(ASCON)},
    {"derivation", ALIKE(ASCON)},
    {"xoodyak", ALIKE(XOODYAK)},
    {"cyclist", ALIKE(XOODYAK)},
    {"colm", ALIKE(COLM)},
    {"sundae-gift", APART(SUNDAE_GIFT)},
    {"sundae-aes", APART(SUNDAE_AES)},
    {"lightmac-gift", ALIKE(LIGHTMAC_GIFT)},
    {"lightmac-aes", ALIKE(LIGHTMAC_AES)},
    {"gift", ALIKE(GIFT128)},
    {"aes", ALIKE(AES128)},
    {"masked-delirium", ALIKE(MASKED_DELIRIUM)},
    {"masked-dumbo", ALIKE(MASKED_DUMBO)},
    {"masked-jumbo", ALIKE(MASKED_JUMBO)},
    {"masked-xoodyak", ALIKE(MASKED_XOODYAK)},
};

/* For crypto_aead_encrypt itself, which the scenario leaves out. */
enum { NIST_FRAME_BYTES = 16 * sizeof(size_t) };

static bool starts_with(const char *text, const char *start) {
    return strlen(text) >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

/* A subject with no row, as the controls are, may take no stack at all. */
size_t published_stack_bytes(const char *subject, const char *step_name) {
    for (size_t i = 0; i < sizeof bounds / sizeof *bounds; i++) {
        if (!starts_with(subject, bounds[i].start)) {
            continue;
        }
        if (starts_with(step_name, "stream_")) {
            return LWC_STREAM_STACK_BYTES(bounds[i].one);
        }
        if (starts_with(step_name, "keyring_")) {
            return LWC_KEYRING_STACK_BYTES(bounds[i].one);
        }
        if (starts_with(step_name, "nist_")) {
            return LWC_NIST_STACK_BYTES(bounds[i].one) - NIST_FRAME_BYTES;
        }
        return starts_with(step_name, "many_") ? bounds[i].many : bounds[i].one;
    }
    return 0;
}
