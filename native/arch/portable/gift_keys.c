/* GIFT-128's key schedule, in the layouts of gift/rounds.h. */
#define WORD_BYTES 4
#include "../shared/word.h"

#include "../cipher.h"

#include "../shared/big_endian.h"

/* The bits under `mask` trade places with those `shift` above them. */
typedef struct {
    uint32_t mask;
    uint8_t shift;
} bit_swap;

#include "../shared/gift/generated/layouts.h"

static word in_layout(word bits, size_t phase) {
    for (size_t i = 0; phase > 0 && i < 4; i++) {
        const bit_swap swap = into_layout[phase - 1][i];
        const word moved = (bits ^ bits >> swap.shift) & swap.mask;
        bits ^= moved ^ moved << swap.shift;
    }
    return bits;
}

/* The upper half rotates right by 2, and the lower by 12. */
static word update(word bits) {
    return (bits >> 2 & 0x3FFF0000) | (bits << 14 & 0xC0000000) | (bits >> 12 & 0x0000000F) |
           (bits << 4 & 0x0000FFF0);
}

void lwc_gift_expand(uint32_t *schedule, const uint8_t *key, lwc_mark mark) {
    lwc_mark_frame(mark);
    word words[4];
    read_words(words, key);
    for (size_t round = 0, phase = 1; round < LWC_GIFT_ROUNDS; round++) {
        word *const first = &words[3 - round % 4];
        schedule[2 * round] = in_layout(*first, phase);
        schedule[2 * round + 1] = in_layout(words[3 - (round + 2) % 4], phase);
        *first = update(*first);
        phase = phase == 4 ? 0 : phase + 1;
    }
}
