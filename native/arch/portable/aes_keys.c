/* AES-128's key schedules, without a table. A word is a column, with row 0 in its lowest byte. */
#define WORD_BYTES 4
#include "../shared/word.h"

#include "../shared/aes/sbox.h"
#include "../cipher.h"

#define LOW_BITS 0x01010101u

static word substitute_column(word column, lwc_mark mark) {
    word slices[8];
    for (size_t i = 0; i < 8; i++) {
        slices[i] = column >> i;
    }
    substitute(slices, mark);
    word result = 0;
    for (size_t i = 0; i < 8; i++) {
        result |= (slices[i] & LOW_BITS) << i;
    }
    return result;
}

static word double_bytes(word bytes) {
    word tops = bytes >> 7 & LOW_BITS;
    tops ^= tops << 1;
    return (bytes << 1 & ~LOW_BITS) ^ tops ^ tops << 3;
}

void lwc_aes_expand(uint32_t *schedule, const uint8_t *key, lwc_mark mark) {
    lwc_copy(schedule, key, LWC_BLOCK128_BYTES);
    word constant = 1;
    for (size_t i = 4; i < LWC_AES_SCHEDULE_WORDS; i++) {
        word last = little_endian(schedule[i - 1]);
        if (i % 4 == 0) {
            last = substitute_column(rotate_word(last, 24), mark) ^ constant;
            constant = double_bytes(constant);
        }
        schedule[i] = schedule[i - 4] ^ little_endian(last);
    }
}

/* InvMixColumns is MixColumns after a multiplication by 4x^2 + 5. */
static word unmix_column(word column) {
    column ^= double_bytes(double_bytes(column ^ rotate_word(column, 16)));
    const word next = rotate_word(column, 24);
    return double_bytes(column ^ next) ^ next ^ rotate_word(column ^ next, 16);
}

void lwc_aes_invert(uint32_t *inverse, const uint32_t *schedule, lwc_mark mark) {
    lwc_mark_frame(mark);
    for (size_t i = 0; i < LWC_AES_SCHEDULE_WORDS; i++) {
        const size_t round = i / 4;
        const word column = schedule[4 * (LWC_AES_ROUNDS - round) + i % 4];
        inverse[i] = round % LWC_AES_ROUNDS == 0
                         ? column
                         : little_endian(unmix_column(little_endian(column)));
    }
}
