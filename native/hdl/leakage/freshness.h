/* Whether each gadget gets a random bit of its own. The probes alone can miss that it does not: for
 * a while the masks of its operands may stand in. */
#ifndef LWC_LEAKAGE_FRESHNESS_H
#define LWC_LEAKAGE_FRESHNESS_H

#include <unordered_map>

#include "simulation.h"

class Freshness {
  public:
    /* Notes the bits that rdi gives in this cycle. */
    void receive(const Port &rdi, const Values &values) {
        if (!lane(values[rdi.valid] & values[rdi.ready], 0)) {
            return;
        }
        for (const Net net : rdi.data) {
            if (!is_constant(values[net])) {
                bits.try_emplace(values[net][0]);
            }
        }
    }

    /* A bit serves the two products of one gadget, in one cycle. */
    bool spend(const Probe &product, const Values &values, size_t cycle) {
        for (const Net source : product.sources) {
            const auto bit = bits.find(values[source][0]);
            if (bit == bits.end()) {
                continue;
            }
            Use &use = bit->second;
            if (use.products == 0 || (use.products == 1 && use.cycle == cycle)) {
                use = {use.products + 1, cycle};
                return true;
            }
        }
        return false;
    }

  private:
    struct Use {
        unsigned products;
        size_t cycle;
    };

    /* A bit is known by its values in 64 traces. */
    std::unordered_map<uint64_t, Use> bits;
};

#endif
