/* What every Spongent-pi kernel shares (Bogdanov, Knezevic, Leander, Toz, Varici,
 * Verbauwhede). Needs `word`.
 *
 * A round adds a counter to both ends of the state, passes each four bits through
 * the S-box, and wires output k of S-box q to position k * bits / 4 + q.
 */
#ifndef LWC_SPONGENT_ROUND_H
#define LWC_SPONGENT_ROUND_H

typedef struct {
    size_t bits;
    unsigned rounds; /* even */
    unsigned first_counter;
} spongent;

#include "generated/instances.h"

enum { MAX_BITS = 192, COUNTER_BITS = 7 };

LWC_INLINE unsigned next_counter(unsigned counter) {
    return ((counter << 1) & 0x7F) | (((counter >> 6) ^ (counter >> 5)) & 1);
}

#ifdef TERNARY
/* The S-box below in 7 gates of three inputs. An exhaustive search found none in 6. */
LWC_INLINE void sbox(word x[4]) {
    const word a = TERNARY(0x1E, x[0], x[1], x[2]);
    const word b = TERNARY(0x1E, x[1], x[3], a);
    const word y0 = TERNARY(0x96, a, x[2], x[3]);
    const word y1 = TERNARY(0x69, b, x[2], x[3]);
    const word y2 = TERNARY(0x36, x[3], a, y1);
    const word c = TERNARY(0x6C, x[2], a, y1);
    x[3] = TERNARY(0xD2, c, y0, y2);
    x[0] = y0;
    x[1] = y1;
    x[2] = y2;
}
#else
/* The S-box EDB0214F7A859C36 in 13 gates, or 12 with or-not; x[0] is the least significant bit. */
LWC_INLINE void sbox(word x[4]) {
    const word a = x[0] ^ (x[1] | x[2]);
    const word b = a ^ x[2];
    const word y0 = b ^ x[3];
#ifdef __wasm__
    /* Hidden, or it would become an and-not, which costs V8 a move. */
    const word not_x3 = opaque(x[3] ^ opaque(~(word){0}));
#else
    const word not_x3 = ~x[3];
#endif
    const word c = x[1] ^ (not_x3 | a);
    const word y1 = y0 ^ c;
    const word d = x[2] ^ (y1 & not_x3);
    x[0] = y0;
    x[1] = y1;
    x[2] = y0 ^ d;
    x[3] = b ^ (c & d);
}
#endif

#endif
