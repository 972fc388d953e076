/* Eight blocks of GIFT. A vector holds one slice of four blocks, and two such groups run side by
 * side, because one is a chain of dependent operations that leaves most of a processor idle.
 */
#include "../target.h"

#if LWC_HAS_SIMD128
LWC_BEGIN_SIMD128
#include "vector.h"

#include "../cipher.h"
#include "../shared/fields.h"

#define IN_EACH_LANE(value) {value, value, value, value}

/* In each 32 bits, byte i becomes byte a, b, c or d. */
#define LANE_BYTES(a, b, c, d)                                                                     \
    (octets){a,       b,       c,       d,       (a) + 4,  (b) + 4,  (c) + 4,  (d) + 4,            \
             (a) + 8, (b) + 8, (c) + 8, (d) + 8, (a) + 12, (b) + 12, (c) + 12, (d) + 12}

/* Halves are added, not ORed, because NEON shifts and adds in one instruction. */
LWC_INLINE word rotate_fields(word value, unsigned field_bits, unsigned by) {
    if (field_bits == 32) {
        return select_bytes(value, by == 8    ? LANE_BYTES(1, 2, 3, 0)
                                   : by == 16 ? LANE_BYTES(2, 3, 0, 1)
                                              : LANE_BYTES(3, 0, 1, 2));
    }
    if (field_bits == 16) {
        return by == 8 ? select_bytes(value, LANE_BYTES(1, 0, 3, 2))
                       : (word)(((halfwords)value >> by) + ((halfwords)value << (16 - by)));
    }
#ifdef LWC_CPU_NEON
    if (field_bits == 8) {
        return (word)(((uint8x16_t)value >> by) + ((uint8x16_t)value << (8 - by)));
    }
    return vbslq_u32(vdupq_n_u32(lowest_of_fields(field_bits, field_bits - by)), value >> by,
                     value << (field_bits - by));
#else
    return rotate_by_masks(value, field_bits, by);
#endif
}

#include "../shared/gift/rounds.h"

enum { GROUPS = 2, MAX_WIDTH = 4 * GROUPS };

typedef struct {
    word of[GROUPS * LWC_GIFT_SCHEDULE_WORDS];
} round_keys;

/* Lane j of vector i trades places with lane i of vector j. */
LWC_INLINE void transpose_lanes(word v[4]) {
    zip_pairs(&v[0], &v[2], v[0], v[2]);
    zip_pairs(&v[1], &v[3], v[1], v[3]);
    zip_pairs(&v[0], &v[1], v[0], v[1]);
    zip_pairs(&v[2], &v[3], v[2], v[3]);
}

/* From blocks to slices, or back. */
LWC_INLINE void turn(void *out, const void *in) {
    word v[4];
    LWC_UNROLL
    for (size_t i = 0; i < 4; i++) {
        v[i] =
            select_bytes(load_word((const uint8_t *)in + i * WORD_BYTES), LANE_BYTES(3, 2, 1, 0));
    }
    transpose_lanes(v);
    LWC_UNROLL
    for (size_t i = 0; i < 4; i++) {
        store_word((uint8_t *)out + i * WORD_BYTES, v[i]);
    }
}

LWC_NOINLINE void transpose_keys(word *keys, const uint32_t *const *schedules) {
    LWC_ROLLED
    for (size_t at = 0; at < LWC_GIFT_SCHEDULE_WORDS; at += 4) {
        word v[4];
        LWC_UNROLL
        for (size_t i = 0; i < 4; i++) {
            v[i] = load_word((const uint8_t *)&schedules[i][at]);
        }
        transpose_lanes(v);
        LWC_UNROLL
        for (size_t i = 0; i < 4; i++) {
            keys[at + i] = v[i];
        }
    }
}

LWC_INLINE void prepare_keys(round_keys *keys, const uint32_t *const *schedules, size_t width,
                             bool inverts) {
    (void)width, (void)inverts;
    for (size_t group = 0; group < GROUPS; group++) {
        transpose_keys(&keys->of[group * LWC_GIFT_SCHEDULE_WORDS], schedules + 4 * group);
    }
}

LWC_NOINLINE void encrypt_batch(lwc_block128 *blocks, const round_keys *keys, lwc_mark mark) {
    lwc_mark_frame(mark);
    word s[GROUPS][4];
    LWC_UNROLL
    for (size_t group = 0; group < GROUPS; group++) {
        turn(s[group], blocks + 4 * group);
    }
    LWC_ROLLED
    for (size_t first = 0; first < LWC_GIFT_ROUNDS; first += PERIOD) {
        const word *const key = (const word *)hide_offset((const uint8_t *)&keys->of[2 * first]);
        const word *const constant =
            (const word *)hide_offset((const uint8_t *)&round_constants[first]);
        LWC_UNROLL
        for (unsigned phase = 0; phase < PERIOD; phase++) {
            LWC_UNROLL
            for (size_t group = 0; group < GROUPS; group++) {
                gift_round(s[group], key + group * LWC_GIFT_SCHEDULE_WORDS + 2 * phase,
                           constant[phase], phase);
            }
        }
    }
    LWC_UNROLL
    for (size_t group = 0; group < GROUPS; group++) {
        turn(blocks + 4 * group, s[group]);
    }
}

LWC_INLINE void cipher_batch(lwc_block128 *blocks, const round_keys *keys, size_t width,
                             bool inverts, lwc_mark mark) {
    (void)width, (void)inverts;
    encrypt_batch(blocks, keys, mark);
}

#include "../shared/cipher_loops.h"

DEFINE_KERNEL(lwc_gift_x8_simd128, LWC_KERNEL_SIMD128_X8, MAX_WIDTH, NULL);
LWC_END_SIMD128
#endif
