/* Welch's t between two classes of traces, for the firmware's tracer and the netlists'. */
#ifndef LWC_LEAKAGE_WELCH_H
#define LWC_LEAKAGE_WELCH_H

#include <math.h>

/* Of one sample, over the traces of one class. */
typedef struct {
    double traces;
    double sum;
    double squares;
} sample_sums;

/* Two different constants are as far apart as can be, and get this. */
static const float certain = 1000;

static inline float welch_t(const sample_sums classes[2]) {
    double means[2];
    double spread = 0;
    for (int i = 0; i < 2; i++) {
        const double n = classes[i].traces;
        means[i] = classes[i].sum / n;
        spread += (classes[i].squares - classes[i].sum * means[i]) / (n - 1) / n;
    }
    if (spread <= 0) {
        return means[0] == means[1] ? 0 : certain;
    }
    return (float)((means[0] - means[1]) / sqrt(spread));
}

#endif
