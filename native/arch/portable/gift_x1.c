/* One block of GIFT, in four 32-bit words. */
#define WORD_BYTES 4
#include "../shared/word.h"

#include "../cipher.h"

#include "../shared/big_endian.h"
#include "../shared/fields.h"

LWC_INLINE word rotate_fields(word value, unsigned field_bits, unsigned by) {
    return field_bits == 32 ? rotate_word(value, 32 - by) : rotate_by_masks(value, field_bits, by);
}

#define IN_EACH_LANE(value) value
#include "../shared/gift/rounds.h"

enum { MAX_WIDTH = 1 };

typedef const uint32_t *round_keys;

LWC_INLINE void prepare_keys(round_keys *keys, const uint32_t *const *schedules, size_t width,
                             bool inverts) {
    (void)width, (void)inverts;
    *keys = schedules[0];
}

LWC_FOLDED LWC_NOINLINE void encrypt_block(lwc_block128 *block, const uint32_t *key,
                                           lwc_mark mark) {
    lwc_mark_leaf(mark, 0);
    word s[4];
    read_words(s, (const uint8_t *)block);
    LWC_ROLLED
    for (const word *constant = round_constants; constant != round_constants + LWC_GIFT_ROUNDS;
         constant += PERIOD, key += 2 * PERIOD) {
        LWC_UNROLL
        for (unsigned phase = 0; phase < PERIOD; phase++) {
            gift_round(s, &key[2 * phase], constant[phase], phase);
        }
    }
    write_words((uint8_t *)block, s[0], s[1], s[2], s[3]);
}

LWC_INLINE void cipher_batch(lwc_block128 *blocks, const round_keys *keys, size_t width,
                             bool inverts, lwc_mark mark) {
    (void)width, (void)inverts;
    encrypt_block(blocks, *keys, mark);
}

#include "../shared/cipher_loops.h"

DEFINE_KERNEL(lwc_gift_x1, LWC_KERNEL_SINGLE, 1, NULL);
