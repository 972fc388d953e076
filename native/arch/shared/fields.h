/* Rotating the fields of a word where no instruction does. Needs `word`. */
#ifndef LWC_FIELDS_H
#define LWC_FIELDS_H

/* The lowest `bits` of each field. Fields have fewer than 32 bits. */
LWC_INLINE uint32_t lowest_of_fields(unsigned field_bits, unsigned bits) {
    return UINT32_MAX / ((UINT32_C(1) << field_bits) - 1) * ((UINT32_C(1) << bits) - 1);
}

/* To the right. */
LWC_INLINE word rotate_by_masks(word value, unsigned field_bits, unsigned by) {
    const uint32_t wrapping = lowest_of_fields(field_bits, by);
    return opaque(value & ~wrapping) >> by | opaque(value & wrapping) << (field_bits - by);
}

#endif
