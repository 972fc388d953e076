/* In the order of GIFT's paper a block is one big-endian number, whose bit 4i + j is bit i of
 * slice j. Five exchanges move the bits of that address, and leave slices 1 and 2 swapped.
 */
#define WORD_BYTES 4
#include "../shared/word.h"

#include "../cipher.h"

#include "../shared/big_endian.h"

void lwc_gift_reorder(uint8_t *out, const uint8_t *in, size_t count, bool to_sliced,
                      lwc_mark mark) {
    lwc_mark_frame(mark);
    for (size_t at = 0; at < count * LWC_BLOCK128_BYTES; at += LWC_BLOCK128_BYTES) {
        word w[4];
        read_words(w, in + at);
        if (to_sliced) {
            word s[4] = {w[3], w[2], w[1], w[0]};
            exchange(s, 4, 1, 8);
            exchange(s, 4, 1, 2);
            exchange(s, 4, 2, 16);
            exchange(s, 4, 2, 4);
            exchange(s, 4, 2, 1);
            write_words(out + at, s[0], s[2], s[1], s[3]);
        } else {
            word s[4] = {w[0], w[2], w[1], w[3]};
            exchange(s, 4, 2, 1);
            exchange(s, 4, 2, 4);
            exchange(s, 4, 2, 16);
            exchange(s, 4, 1, 2);
            exchange(s, 4, 1, 8);
            write_words(out + at, s[3], s[2], s[1], s[0]);
        }
    }
}
