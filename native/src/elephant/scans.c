#include "scans.h"

#if LWC_HAS_SCANS
#include "../../arch/block.h"
#include "planes.h"

/* The masks of so many blocks are made at once. It is a multiple of every width. */
enum { PIECE_BLOCKS = 4096, HALF = sizeof(lwc_half_block) };

LWC_INLINE lwc_half_block load_half(const uint8_t *bytes) {
    lwc_half_block half;
    lwc_copy(&half, bytes, sizeof half);
    return half;
}

/* The instance's extend_masks, for a multiple of 16 steps. It may write 16 bytes more.
 *
 * Spongent's recurrences go a byte at a time. But their polynomials have five terms, so each byte
 * of the sequence is also the sum of four earlier ones, none of them among the last 16. The same
 * holds for a polynomial's square, whose terms lie twice as far apart, and so in stores that are
 * complete.
 */
static void extend_far(const lwc_elephant_instance *instance, uint8_t *sequence, size_t count) {
    const size_t n = instance->block_bytes;
    const uint8_t *const exponents = instance->polynomial;
    const size_t first = exponents[3] == 0 ? lwc_smaller(count, 7 * n) : count;
    instance->extend_masks(sequence, first);
    for (size_t at = n + first, scale = 1; at < n + count; scale *= 2) {
        const size_t degree = 8 * n * scale;
        const size_t terms[3] = {exponents[0] * scale, exponents[1] * scale, exponents[2] * scale};
        for (const size_t end = lwc_smaller(n + count, 2 * degree); at < end; at += HALF) {
            const uint8_t *const from = sequence + at - degree;
            const lwc_half_block next = load_half(from) ^ load_half(from + terms[2]) ^
                                        load_half(from + terms[1]) ^ load_half(from + terms[0]);
            lwc_copy(sequence + at, &next, sizeof next);
        }
    }
}

/* Adds the first `count` masks. From one byte of their sum to the next, one byte of the sequence
 * leaves and one enters.
 */
static void add_masks(uint8_t *sum, const uint8_t *sequence, size_t count, size_t n) {
    lwc_half_block halves = {0};
    size_t at = 0;
    for (; count - at >= HALF; at += HALF) {
        halves ^= load_half(sequence + at);
    }
    uint8_t total = 0;
    for (uint64_t bytes = halves[0] ^ halves[1], i = 0; i < 8; i++) {
        total ^= (uint8_t)(bytes >> 8 * i);
    }
    for (; at < count; at++) {
        total ^= sequence[at];
    }
    for (size_t j = 0; j < n; j++) {
        sum[j] ^= total;
        total ^= sequence[j] ^ sequence[j + count];
    }
}

/* A last batch that the text does not fill goes through a copy. The C library's memcpy would
 * leave text in registers that nothing clears.
 */
LWC_NOINLINE void scan_last(const lwc_scan_run *run, size_t at, size_t count, const uint8_t *masks,
                            lwc_mark mark) {
    const size_t len = run->len - at;
    const size_t batch_bytes = run->kernel->width * run->instance->block_bytes;
    uint8_t *const batch = __builtin_alloca(batch_bytes);
    lwc_copy_text(batch, run->in + at, len);
    lwc_zero(batch + len, batch_bytes - len);
    batch[len] = LWC_ELEPHANT_PADDING;
    if (run->sum) {
        run->kernel->scans->absorb(run->sum, batch, count, masks, mark);
    } else {
        run->kernel->scans->keystream(batch, batch, 1, run->nonce_block, masks, mark);
        lwc_copy_text(run->out + at, batch, len);
    }
}

void lwc_scan(const lwc_scan_run *run, lwc_mark mark) {
    const size_t n = run->instance->block_bytes;
    const size_t width = run->kernel->width;
    uint8_t *const sequence =
        __builtin_alloca(lwc_smaller(run->blocks + width, PIECE_BLOCKS) + n + HALF);
    lwc_trace_kernel(run->kernel->id);
    lwc_trace_kernel(LWC_RAN_SCANS);
    for (size_t first = 0; first < run->blocks; first += PIECE_BLOCKS) {
        const size_t at = first * n;
        const size_t count = lwc_smaller(run->blocks - first, PIECE_BLOCKS);
        const size_t batches = lwc_smaller(run->len - at, count * n) / (width * n);
        const size_t whole = batches * width;
        lwc_copy_block(sequence, run->mask, n);
        extend_far(run->instance, sequence, whole < count ? whole + width : whole);
        lwc_copy_block(run->mask, sequence + count, n);
        if (run->sum) {
            add_masks(run->sum, sequence, count, n);
            run->kernel->scans->absorb(run->sum, run->in + at, whole, sequence, mark);
        } else {
            run->kernel->scans->keystream(run->out + at, run->in + at, batches, run->nonce_block,
                                          sequence, mark);
        }
        if (whole < count) {
            scan_last(run, at + whole * n, count - whole, sequence + whole, mark);
        }
    }
}
#endif
