/* 64 Keccak-f[200] states in AVX-512 vectors, packed by VBMI and GFNI.
 *
 * Packing first gives each block a byte of every lane's vector. In that form a lane of 64
 * consecutive masks is one load from their sequence. One gf2p8affineqb then transposes each eight
 * bytes, so that byte z of them holds bit 7 - z of eight blocks, and a rotation of the lanes is one
 * of 64-bit elements. That instruction could rotate the bytes as they were, but it is slow to
 * answer, and the rounds would wait for it.
 */
#include "../target.h"

#if defined(LWC_CPU_X86) && LWC_HAS_GFNI
LWC_BEGIN_EXTENSIONS("avx512bw,avx512vbmi,gfni")
#define USES_GFNI
#include "avx512.h"

typedef uint64_t eights __attribute__((vector_size(WORD_BYTES)));

#define FOUR_BITS(bits) (((bits) * 0x08040201u >> 3 & 0x01010101u) * 0xFF)
#define EIGHT_BITS(byte) FOUR_BITS((byte) / 16), FOUR_BITS((byte) % 16)
#define SPREAD(byte) IN_EACH_PART(EIGHT_BITS(byte), EIGHT_BITS(byte))

LWC_INLINE word rotate_lanes(word lanes, unsigned bits) {
    return (word)((eights)lanes >> 8 * bits | (eights)lanes << (64 - 8 * bits) % 64);
}

/* Between a byte for each block and the layout of the rounds, in either direction. */
LWC_INLINE word interleave(word lanes) {
    return multiply_bits(lanes, (word)((eights){0} + 0x0102040810204080));
}

#define REORDER_BITS interleave
#include "../shared/packing.h"

static const bit_order layout = {{{0, 0}}};

#include "keccak200_rounds.h"

#define HAS_OWN_PERMUTE
#include "../shared/keccak/batch.h"

/* Consecutive blocks fill 25 vectors, and byte p of vector v belongs to lane (64v + p) % 25. As 25
 * is prime to 64, a lane has one byte at each position p. Take the vectors in steps of 9, which is
 * the inverse of 64 modulo 25: that byte is then p % 25 vectors before the lane's own. So five
 * layers of selections collect every lane, and one permutation each puts its blocks in order.
 */
enum { VECTOR_STEP = 9, INVERSE_OF_LANES = 41 };

LWC_INLINE size_t offset_of_vector(size_t i) {
    return WORD_BYTES * (VECTOR_STEP * i % LANES);
}

/* Byte p moves p % 25 vectors on, or as many back. */
LWC_INLINE void skew(word vectors[LANES], bool goes_back) {
    LWC_UNROLL
    for (size_t layer = 0; layer < 5; layer++) {
        const uint8_t distance = (uint8_t)(1 << layer);
        const word moves = (word)((positions % LANES & distance) != 0);
        const size_t step = goes_back ? distance : LANES - distance;
        const word first = vectors[0];
        LWC_UNROLL
        for (size_t i = 0; i < LANES; i++) {
            word *const to = &vectors[i * step % LANES];
            const word from = i + 1 < LANES ? vectors[(i + 1) * step % LANES] : first;
            *to = TERNARY(0xD8, *to, from, moves);
        }
    }
}

/* This and the next have a byte for each block in `lanes`. */
LWC_INLINE void load_blocks(word lanes[LANES], const uint8_t *blocks) {
    LWC_UNROLL
    for (size_t i = 0; i < LANES; i++) {
        lanes[i] = load_word(blocks + offset_of_vector(i));
    }
    skew(lanes, false);
    LWC_UNROLL
    for (size_t i = 0; i < LANES; i++) {
        lanes[i] = permute_bytes(lanes[i], (octets)(positions * LANES + (uint8_t)i));
    }
}

LWC_INLINE void store_blocks(uint8_t *blocks, word lanes[LANES], const uint8_t *text,
                             bool adds_text) {
    LWC_UNROLL
    for (size_t i = 0; i < LANES; i++) {
        lanes[i] = permute_bytes(lanes[i], (octets)((positions - (uint8_t)i) * INVERSE_OF_LANES));
    }
    skew(lanes, true);
    LWC_UNROLL
    for (size_t i = 0; i < LANES; i++) {
        const size_t at = offset_of_vector(i);
        store_word(blocks + at, adds_text ? lanes[i] ^ load_word(text + at) : lanes[i]);
    }
}

static void permute(uint8_t *blocks, lwc_mark mark) {
    word state[LANES];
    load_blocks(state, blocks);
    LWC_UNROLL
    for (size_t i = 0; i < LANES; i++) {
        state[i] = interleave(state[i]);
    }
    keccak_rounds(state, mark);
    LWC_UNROLL
    for (size_t i = 0; i < LANES; i++) {
        state[i] = interleave(state[i]);
    }
    store_blocks(blocks, state, NULL, false);
    leave_vectors();
}

enum { BATCH_BYTES = WIDTH * BLOCK_BYTES };

static void scan_keystream(uint8_t *out, const uint8_t *in, size_t batches, const uint8_t *block,
                           const uint8_t *masks, lwc_mark mark) {
    lwc_mark_frame(mark);
    word spread[LANES];
    for (size_t i = 0; i < LANES; i++) {
        spread[i] = (word)((unsigned_octets){0} + block[i]);
    }
    for (; batches > 0; batches--, out += BATCH_BYTES, in += BATCH_BYTES, masks += WIDTH) {
        word state[LANES];
        LWC_UNROLL
        for (size_t i = 0; i < LANES; i++) {
            state[i] = interleave(spread[i] ^ load_word(masks + i));
        }
        keccak_rounds(state, mark);
        masks = loaded_afresh(masks);
        LWC_UNROLL
        for (size_t i = 0; i < LANES; i++) {
            state[i] = interleave(state[i]) ^ load_word(masks + i);
        }
        store_blocks(out, state, in, true);
    }
    leave_vectors();
}

static void scan_absorb(uint8_t *sum, const uint8_t *in, size_t count, const uint8_t *masks,
                        lwc_mark mark) {
    lwc_mark_frame(mark);
    word sums[LANES] = {0};
    for (size_t done = 0; done < count; done += WIDTH, in += BATCH_BYTES, masks += WIDTH) {
        word state[LANES];
        load_blocks(state, in);
        LWC_UNROLL
        for (size_t i = 0; i < LANES; i++) {
            state[i] = interleave(state[i] ^ load_word(masks + i));
        }
        keccak_rounds(state, mark);
        const word live = interleave(first_bytes(count - done));
        LWC_UNROLL
        for (size_t i = 0; i < LANES; i++) {
            sums[i] ^= state[i] & live;
        }
    }
    for (size_t i = 0; i < LANES; i++) {
        sum[i] ^= sum_of_bytes(interleave(sums[i]));
    }
    leave_vectors();
}

static const lwc_scan_loops scans = {scan_keystream, scan_absorb};

const lwc_kernel lwc_keccak200_x64_gfni = {.id = LWC_KERNEL_GFNI_X64,
                                           .width = WIDTH,
                                           .permute = permute,
                                           .planes = &planes,
                                           .scans = &scans};
LWC_END_EXTENSIONS
#endif
