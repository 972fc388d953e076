/* The loops of lwc_plane_loops, once for every permutation and word. Needs `word`, and:
 *
 *     PLANE_WORDS    the words in a plane
 *     EACH_WORD      how to unroll a loop over a block
 *     LOCAL_WORDS    optional: the words of a block, if it is to be permuted in registers
 */
#ifndef LWC_PLANE_LOOPS_H
#define LWC_PLANE_LOOPS_H

#ifndef LOCAL_WORDS
#define LOCAL_WORDS 1
#endif

/* Constant at each call, so that all of it is folded. */
typedef struct {
    size_t block_bytes;
    /* In place. */
    void (*permute)(word *block, lwc_mark mark);
    /* Append one plane to the mask at `mask`. */
    void (*extend_mask)(word *mask);
} plane_cipher;

/* state = P(block ^ mask), and the next mask is complete. */
LWC_INLINE void permute_masked(word *state, const word *block, word *mask, plane_cipher cipher,
                               lwc_mark mark) {
    EACH_WORD
    for (size_t i = 0; i < cipher.block_bytes * PLANE_WORDS; i++) {
        state[i] = block[i] ^ mask[i];
    }
    cipher.extend_mask(mask);
    cipher.permute(state, mark);
}

/* Lowest first, as the two overlap. */
LWC_INLINE void move_mask_back(word *first, const word *mask, plane_cipher cipher) {
    EACH_WORD
    for (size_t i = 0; i < cipher.block_bytes * PLANE_WORDS; i++) {
        first[i] = opaque(mask[i]);
    }
}

LWC_INLINE void keystream_planes(word *out, const word *block, word *masks, size_t count,
                                 plane_cipher cipher, lwc_mark mark) {
    const size_t words = cipher.block_bytes * PLANE_WORDS;
    word *mask = masks;
    for (; count > 0; count--, out += words, mask += PLANE_WORDS) {
        out = in_memory(out);
        mask = in_memory(mask);
        word local[LOCAL_WORDS];
        word *const state = LOCAL_WORDS > 1 ? local : out;
        permute_masked(state, block, mask, cipher, mark);
        EACH_WORD
        for (size_t i = 0; i < words; i++) {
            state[i] ^= mask[i];
            out[i] = state[i];
        }
    }
    move_mask_back(masks, mask, cipher);
    leave_vectors();
}

/* Every word of a plane of `live` is the same. */
LWC_INLINE void absorb_planes(word *sum, word *in, const word *live, word *masks, size_t count,
                              plane_cipher cipher, lwc_mark mark) {
    const size_t words = cipher.block_bytes * PLANE_WORDS;
    word *mask = masks;
    for (size_t block = 0; block < count; block++, in += words, mask += PLANE_WORDS) {
        in = in_memory(in);
        mask = in_memory(mask);
        word local[LOCAL_WORDS];
        word *const state = LOCAL_WORDS > 1 ? local : in;
        permute_masked(state, in, mask, cipher, mark);
        const word counts = live ? live[block * PLANE_WORDS] : ~(word){0};
        EACH_WORD
        for (size_t i = 0; i < words; i++) {
            sum[i] ^= (state[i] ^ mask[i]) & counts;
        }
    }
    move_mask_back(masks, mask, cipher);
    leave_vectors();
}

#endif
