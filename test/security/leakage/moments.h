/* The sums that a t-test between two classes needs, for each sample of a trace. */
#ifndef TEST_LEAKAGE_MOMENTS_H
#define TEST_LEAKAGE_MOMENTS_H

#include <stddef.h>
#include <stdint.h>

#include "../../../native/tools/leakage/welch.h"

/* Samples go up to 32, so the sums hold this many traces. */
enum { MAX_TRACES = 4000000, MAX_SAMPLES = 1 << 20 };

/* Of one class. */
typedef struct {
    uint32_t traces;
    uint32_t sums[MAX_SAMPLES];
    uint32_t squares[MAX_SAMPLES];
} moments;

static inline void add_trace(moments *restrict to, const uint8_t *restrict samples, size_t count) {
    to->traces++;
    for (size_t i = 0; i < count; i++) {
        to->sums[i] += samples[i];
        to->squares[i] += (uint32_t)samples[i] * samples[i];
    }
}

static inline float t_of(const moments classes[2], size_t sample) {
    sample_sums sums[2];
    for (int i = 0; i < 2; i++) {
        const moments *const of = &classes[i];
        sums[i] = (sample_sums){of->traces, of->sums[sample], of->squares[sample]};
    }
    return welch_t(sums);
}

#endif
