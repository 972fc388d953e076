/* The loops of every block-cipher kernel. They need MAX_WIDTH, a type `round_keys`, and:
 *
 *     prepare_keys(keys, schedules, width, inverts)    a schedule for each block of a batch
 *     cipher_batch(blocks, keys, width, inverts, mark)
 */
#ifndef LWC_CIPHER_LOOPS_H
#define LWC_CIPHER_LOOPS_H

LWC_INLINE void run_blocks(uint8_t *out, const uint8_t *in, size_t count, const uint32_t *schedule,
                           size_t width, bool inverts, lwc_mark mark) {
    lwc_mark_frame(mark);
    const uint32_t *schedules[MAX_WIDTH];
    LWC_UNROLL
    for (size_t i = 0; i < width; i++) {
        schedules[i] = schedule;
    }
    round_keys keys;
    prepare_keys(&keys, schedules, width, inverts);

    /* Whole batches first. Then the rest goes through the same loop, in a batch of its own. */
    const size_t rest = count % width;
    lwc_block128 spare[MAX_WIDTH];
    uint8_t *rest_out = NULL;
    for (size_t batches = count / width;; batches = 1) {
        for (; batches > 0; batches--) {
            lwc_block128 blocks[MAX_WIDTH];
            LWC_UNROLL
            for (size_t i = 0; i < width; i++) {
                blocks[i] = lwc_load128(in + i * LWC_BLOCK128_BYTES);
            }
            cipher_batch(blocks, &keys, width, inverts, mark);
            LWC_UNROLL
            for (size_t i = 0; i < width; i++) {
                lwc_store128(out + i * LWC_BLOCK128_BYTES, blocks[i]);
            }
            in += width * LWC_BLOCK128_BYTES;
            out += width * LWC_BLOCK128_BYTES;
        }
        if (rest == 0 || rest_out) {
            break;
        }
        for (size_t i = 0; i < width; i++) {
            spare[i] = lwc_load128(in + (i < rest ? i : 0) * LWC_BLOCK128_BYTES);
        }
        rest_out = out;
        in = out = (uint8_t *)spare;
    }
    if (rest_out) {
        for (size_t i = 0; i < rest; i++) {
            lwc_store128(rest_out + i * LWC_BLOCK128_BYTES, spare[i]);
        }
    }
}

LWC_INLINE void run_chains(lwc_chain *const *chains, lwc_chain_op op, size_t steps, size_t width,
                           lwc_mark mark) {
    lwc_mark_frame(mark);
    const uint32_t *schedules[MAX_WIDTH];
    lwc_block128 values[MAX_WIDTH];
    const uint8_t *in[MAX_WIDTH];
    uint8_t *out[MAX_WIDTH];
    LWC_UNROLL
    for (size_t i = 0; i < width; i++) {
        schedules[i] = chains[i]->schedule;
        values[i] = chains[i]->value;
        in[i] = chains[i]->in;
        out[i] = chains[i]->out;
    }
    round_keys keys;
    prepare_keys(&keys, schedules, width, false);
    for (size_t at = 0; at < steps * LWC_BLOCK128_BYTES; at += LWC_BLOCK128_BYTES) {
        cipher_batch(values, &keys, width, false, mark);
        /* All is read before any is written, for a chain that fills several places. */
        lwc_block128 sums[MAX_WIDTH];
        LWC_UNROLL
        for (size_t i = 0; i < width; i++) {
            sums[i] = values[i] ^ lwc_load128(in[i] + at);
        }
        if (op == LWC_CHAIN_ABSORB) {
            LWC_UNROLL
            for (size_t i = 0; i < width; i++) {
                values[i] = sums[i];
            }
        } else {
            LWC_UNROLL
            for (size_t i = 0; i < width; i++) {
                lwc_store128(out[i] + at, sums[i]);
            }
        }
    }
    LWC_UNROLL
    for (size_t i = 0; i < width; i++) {
        chains[i]->value = values[i];
    }
}

/* A kernel's functions have no width among their arguments, so each width gets its own. */
#define DEFINE_CALL(name, width, inverts)                                                          \
    static void name(uint8_t *out, const uint8_t *in, size_t count,                                \
                     const uint32_t *restrict schedule, lwc_mark mark) {                           \
        run_blocks(out, in, count, schedule, width, inverts, mark);                                \
    }

#define DEFINE_KERNEL(name, id, width, decrypt)                                                    \
    DEFINE_CALL(name##_encrypt, width, false)                                                      \
    static void name##_run(lwc_chain *const *chains, lwc_chain_op op, size_t steps,                \
                           lwc_mark mark) {                                                        \
        run_chains(chains, op, steps, width, mark);                                                \
    }                                                                                              \
    const lwc_cipher_kernel name = {id, width, name##_encrypt, decrypt, name##_run}

#define DEFINE_INVERTIBLE_KERNEL(name, id, width)                                                  \
    DEFINE_CALL(name##_decrypt, width, true)                                                       \
    DEFINE_KERNEL(name, id, width, name##_decrypt)

#endif
