/* The t-test on the number of nets that change in each cycle. */
#ifndef LWC_LEAKAGE_TOGGLES_H
#define LWC_LEAKAGE_TOGGLES_H

#include "simulation.h"
#include "welch.h"

class Toggles {
  public:
    void toggled(const Lanes &change) {
        pending[pending_count++] = change;
        if (pending_count == pending.size()) {
            count_pending();
        }
    }

    void settled(const Values & /*values*/) {
        while (pending_count != 0) {
            toggled(Lanes{});
        }
        if (cycle == cycles.size()) {
            cycles.emplace_back();
        }
        for (const Class of : {FIXED, RANDOM}) {
            add_counts(cycles[cycle][of], of);
        }
        planes = {};
        cycle++;
    }

    /* Between two simulations. */
    void rewind() {
        planes = {};
        pending_count = 0;
        cycle = 0;
    }

    std::vector<float> curve() const {
        std::vector<float> t;
        t.reserve(cycles.size());
        for (const auto &classes : cycles) {
            t.push_back(welch_t(classes.data()));
        }
        return t;
    }

  private:
    /* Full adders halve the pending bits at each plane, so a net costs about one of them. */
    void count_pending() {
        size_t plane = 0;
        for (size_t count = pending.size() / 2; count > 0; count /= 2, plane++) {
            Lanes sum = planes[plane];
            for (size_t i = 0; i < count; i++) {
                const Lanes differ = pending[2 * i] ^ pending[2 * i + 1];
                pending[i] = choose(differ, pending[2 * i], sum);
                sum ^= differ;
            }
            planes[plane] = sum;
        }
        for (Lanes carry = pending[0]; plane < planes.size(); plane++) {
            planes[plane] ^= carry;
            carry &= ~planes[plane];
        }
        pending_count = 0;
    }

    void add_counts(sample_sums &sums, Class of) const {
        uint64_t sum = 0;
        uint64_t squares = 0;
        for (size_t i = 0; i < planes.size(); i++) {
            sum += ones(planes[i], of) << i;
            for (size_t j = 0; j <= i; j++) {
                squares += ones(planes[i] & planes[j], of) << (i + j + (i == j ? 0 : 1));
            }
        }
        sums.traces += LANES / 2.0;
        sums.sum += static_cast<double>(sum);
        sums.squares += static_cast<double>(squares);
    }

    std::array<Lanes, 64> pending{};
    std::array<Lanes, 16> planes{}; /* Plane i has bit i of each trace's count. */
    size_t pending_count = 0;
    std::vector<std::array<sample_sums, 2>> cycles;
    size_t cycle = 0;
};

#endif
