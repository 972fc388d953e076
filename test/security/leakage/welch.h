/* Welch's t-test between two classes, for each sample of a trace. */
#ifndef TEST_LEAKAGE_WELCH_H
#define TEST_LEAKAGE_WELCH_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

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

/* Two different constants are as far apart as can be, and get this. */
static const float certain = 1000;

static inline float welch_t(const moments classes[2], size_t sample) {
    double means[2];
    double spread = 0;
    for (int i = 0; i < 2; i++) {
        const double n = classes[i].traces;
        means[i] = classes[i].sums[sample] / n;
        spread += (classes[i].squares[sample] - classes[i].sums[sample] * means[i]) / (n - 1) / n;
    }
    if (spread <= 0) {
        return means[0] == means[1] ? 0 : certain;
    }
    return (float)((means[0] - means[1]) / sqrt(spread));
}

#endif
