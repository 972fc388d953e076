/* The checks in the glitch-extended probing model, over one simulation. */
#ifndef LWC_LEAKAGE_PROBING_H
#define LWC_LEAKAGE_PROBING_H

#include <memory>

#include "freshness.h"
#include "separation.h"
#include "window.h"

/* A window opens when a family of gadgets sets to work, for its operands are then plain pairs of
 * shares. Families count from 1. */
struct Family {
    size_t windows; /* at most */
    size_t firings; /* that each window lasts */
};

inline std::istream &operator>>(std::istream &in, Family &family) {
    return in >> family.windows >> family.firings;
}

class Probing {
  public:
    Probing(const Circuit &to_probe, const std::vector<Family> &families, const Effort &allowed,
            Generator &source)
        : probes(probes_of(to_probe)), circuit(to_probe), effort(allowed), generator(source) {
        for (const Family &family : families) {
            watches.push_back({watches.size() + 1, family});
        }
    }

    void toggled(const Lanes & /*change*/) {
    }

    void settled(const Values &values) {
        check_separation(values);
        std::set<size_t> firing;
        for (size_t i = 0; i < circuit.flops.size(); i++) {
            if (!fires(circuit.flops[i], values)) {
                continue;
            }
            firing.insert(circuit.flops[i].family);
            if (!freshness.spend(probes[i], values, cycle)) {
                stale.try_emplace(probes[i].at, cycle);
            }
        }
        freshness.receive(circuit.rdi, values);
        for (Watch &watch : watches) {
            const bool is_firing = firing.count(watch.number) != 0;
            /* Formulas would grow without bound through another family's work. */
            if (!is_firing && !firing.empty()) {
                watch.window.reset();
            }
            follow(watch, is_firing, values);
        }
        cycle++;
    }

    const std::vector<Probe> probes;
    FirstCycles unmasked;
    FirstCycles stale;
    Findings findings;
    size_t cycle = 0;

  private:
    /* Longer than any pause within a permutation that does not wait for rdi. */
    static constexpr size_t REST_CYCLES = 8;

    struct Watch {
        size_t number;
        Family family;
        size_t rested = REST_CYCLES;
        size_t firings_left = 0;
        std::unique_ptr<Window> window{};
    };

    void check_separation(const Values &values) {
        before.resize(values.size());
        for (const Probe &probe : probes) {
            if (unmasked.count(probe.at) != 0) {
                continue;
            }
            probe.see(values, seen);
            const bool by_glitch = unmasks(seen);
            probe.see_change(before, values, seen);
            if (by_glitch || unmasks(seen)) {
                unmasked[probe.at] = cycle;
            }
        }
        before = values;
    }

    void follow(Watch &watch, bool is_firing, const Values &values) {
        if (!watch.window && is_firing && watch.rested >= REST_CYCLES && watch.family.windows > 0) {
            watch.window = std::make_unique<Window>(watch.number, circuit, probes, effort,
                                                    generator, findings);
            watch.family.windows--;
            watch.firings_left = watch.family.firings;
        }
        watch.rested = is_firing ? 0 : watch.rested + 1;
        if (watch.window) {
            watch.window->follow(values, cycle);
            if (is_firing ? --watch.firings_left == 0 : watch.rested == 4 * REST_CYCLES) {
                watch.window.reset();
            }
        }
    }

    const Circuit &circuit;
    const Effort &effort;
    Generator &generator;
    Values before;
    Values seen;
    Freshness freshness;
    std::vector<Watch> watches;
};

#endif
