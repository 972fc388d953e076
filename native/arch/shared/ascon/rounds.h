/* Ascon's permutation (Dobraunig, Eichlseder, Mendel, Schlaeffer), once for every layout. It
 * supplies `lane`, which holds one 64-bit word of each state in hand, and rotate_right.
 */
#ifndef LWC_ASCON_ROUNDS_H
#define LWC_ASCON_ROUNDS_H

enum { LANES = 5 };

/* The constants fall by 0x0F from round to round, and fewer rounds are the last ones. */
enum { FIRST_OF_TWELVE = 0xF0, FIRST_OF_EIGHT = 0xB4, FIRST_OF_SIX = 0x96 };
enum { CONSTANT_STEP = 0x0F, AFTER_LAST = 0x3C };

/* V8 computes all ten rotations at once and spills them, unless one waits for another. */
LWC_ALWAYS_INLINE lane diffuse(lane z, unsigned near, unsigned far) {
#ifdef __wasm__
    return z ^ rotate_right(z ^ rotate_right(z, far - near), near);
#else
    return z ^ rotate_right(z, near) ^ rotate_right(z, far);
#endif
}

/* Between rounds the middle word is inverted. The next constant undoes the S-box's one NOT. */
LWC_INLINE void invert_middle(lane w[LANES]) {
    w[2] = ~w[2];
}

/* Chi and the XORs around it, merged into 15 gates, of which one is an AND NOT. */
LWC_ALWAYS_INLINE void ascon_round(lane w[LANES], uint64_t constant) {
    const lane u0 = w[0] ^ w[4];
    const lane u2 = w[1] ^ (w[2] ^ ~constant);
    const lane u4 = w[3] ^ w[4];
    const lane y0 = u4 ^ (w[1] | (u0 ^ u2));
    const lane y1 = u0 ^ (u2 | (w[1] ^ w[3]));
    const lane not_y2 = u2 ^ (w[4] & u4);
    const lane y3 = u2 ^ (w[0] | u4);
    const lane y4 = u4 ^ (w[1] & ~u0);
    w[0] = diffuse(y0, 19, 28);
    w[1] = diffuse(y1, 39, 61);
    w[2] = diffuse(not_y2, 1, 6);
    w[3] = diffuse(y3, 10, 17);
    w[4] = diffuse(y4, 7, 41);
}

#endif
