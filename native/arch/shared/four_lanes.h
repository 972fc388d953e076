/* Four bytes bit-interleaved in one 32-bit word, each bit of theirs filling a nibble. */
#ifndef LWC_FOUR_LANES_H
#define LWC_FOUR_LANES_H

#define FIRST_SLOTS 0x11111111u

/* One byte, into bit 0 of each nibble. */
LWC_INLINE word spread_byte(word byte) {
    const word nibbles = (byte | byte << 12) & 0x000F000F;
    const word pairs = (nibbles | nibbles << 6) & 0x03030303;
    return (pairs | pairs << 3) & FIRST_SLOTS;
}

LWC_INLINE uint8_t gather_byte(word lanes) {
    const word bits = lanes & FIRST_SLOTS;
    const word pairs = (bits | bits >> 3) & 0x03030303;
    const word nibbles = pairs | pairs >> 6;
    return (uint8_t)((nibbles & 0x0F) | (nibbles >> 12 & 0xF0));
}

/* From bit 0 of each nibble to all four. Some cores, though no Cortex-M, multiply 32 bits in
 * a time that depends on the value, so the compiler must not see that this is a product.
 */
LWC_INLINE word fill_nibbles(word first_slots) {
    word same = first_slots;
#if defined(__AVR__) && defined(__clang__)
    /* It has no operand of four registers. */
    __asm__("" : "+m"(same));
#elif !defined(__arm__)
    __asm__("" : "+r"(same));
#endif
    return (first_slots << 4) - same;
}

/* In bit 0 of each nibble; the others hold junk. */
LWC_INLINE word nibble_parities(word lanes) {
    const word halves = lanes ^ lanes >> 2;
    return halves ^ halves >> 1;
}

/* The bits under `mask` trade places with those `shift` above them. */
LWC_INLINE word swap_bits(word bits, word mask, unsigned shift) {
    const word moved = opaque((bits ^ bits >> shift) & mask);
    return bits ^ moved ^ moved << shift;
}

/* Bytes 0, 1, 2 and 3 get bits 0, 2, 1 and 3 of the nibbles. */
LWC_INLINE word interleave(word bytes) {
    return swap_bits(swap_bits(swap_bits(bytes, 0x0000F0F0, 12), 0x00CC00CC, 6), 0x0A0A0A0A, 3);
}

LWC_INLINE word separate(word lanes) {
    return swap_bits(swap_bits(swap_bits(lanes, 0x0A0A0A0A, 3), 0x00CC00CC, 6), 0x0000F0F0, 12);
}

/* The same for four bytes at a time, and cheaper: byte j of row i gets bit i of the nibbles of
 * word j. The steps serve the rows in the order 0, 2, 1, 3.
 */
LWC_INLINE void interleave_square(word lanes[4], const word rows[4]) {
    word square[4] = {rows[0], rows[2], rows[1], rows[3]};
    exchange(square, 4, 2, 1);
    exchange(square, 4, 2, 4);
    exchange(square, 4, 1, 2);
    transpose_bytes(square, 4);
    LWC_UNROLL
    for (size_t j = 0; j < 4; j++) {
        lanes[j] = square[j];
    }
}

LWC_INLINE void separate_square(word rows[4], const word lanes[4]) {
    word square[4] = {lanes[0], lanes[1], lanes[2], lanes[3]};
    transpose_bytes(square, 4);
    exchange(square, 4, 1, 2);
    exchange(square, 4, 2, 4);
    exchange(square, 4, 2, 1);
    rows[0] = square[0];
    rows[2] = square[1];
    rows[1] = square[2];
    rows[3] = square[3];
}

/* The byte of separate's result that comes from bit i of the nibbles, and junk above it. */
LWC_INLINE word byte_of_slot(word apart, size_t i) {
    return apart >> (16 * (i % 2) + 8 * (i / 2));
}

/* bytes[i * stride] gets bit i of the nibbles. */
LWC_INLINE word load_four_lanes(const uint8_t *bytes, size_t stride) {
    return interleave(bytes[0] | (word)bytes[2 * stride] << 8 | (word)bytes[stride] << 16 |
                      (word)bytes[3 * stride] << 24);
}

LWC_INLINE void store_four_lanes(uint8_t *bytes, size_t stride, word lanes) {
    const word apart = separate(lanes);
    LWC_UNROLL
    for (size_t i = 0; i < 4; i++) {
        bytes[i * stride] = (uint8_t)byte_of_slot(apart, i);
    }
}

#endif
