/* Whether some formulas are together independent of the secrets in them. */
#ifndef LWC_LEAKAGE_INDEPENDENCE_H
#define LWC_LEAKAGE_INDEPENDENCE_H

#include <cmath>
#include <unordered_map>

#include "formulas.h"

class Joint {
  public:
    Joint(const Formulas &graph, FormulaList to_watch)
        : formulas(graph), watched(std::move(to_watch)), parts(graph.parts_of(watched)),
          values(parts.size()) {
        for (size_t i = 0; i < parts.size(); i++) {
            const Formulas::Node &node = formulas[parts[i]];
            if (node.kind == Formulas::GATE) {
                Step step{node.truth, {}, i};
                std::transform(node.operands.begin(), node.operands.end(), step.operands.begin(),
                               [&](Formula operand) { return place_of(operand); });
                steps.push_back(step);
            } else {
                (node.kind == Formulas::SECRET ? secrets : uniforms).push_back(i);
            }
        }
    }

    bool has_secrets() const {
        return !secrets.empty();
    }

    bool can_enumerate(size_t most_variables) const {
        return secrets.size() + uniforms.size() <= most_variables && watched.size() <= 64;
    }

    /* Exact: under each value of the secrets, each pattern must come up as often. */
    bool differs_when_enumerated() {
        std::vector<size_t> variables = uniforms;
        variables.insert(variables.end(), secrets.begin(), secrets.end());
        const size_t cases = size_t{1} << variables.size();
        Patterns patterns;
        for (size_t first = 0; first < cases; first += LANES) {
            for (size_t bit = 0; bit < variables.size(); bit++) {
                values[variables[bit]] = counting(first, bit);
            }
            observe(patterns);
        }

        const auto each = static_cast<ptrdiff_t>(size_t{1} << uniforms.size());
        patterns.resize(cases);
        for (auto group = patterns.begin(); group != patterns.end(); group += each) {
            std::sort(group, group + each);
            if (!std::equal(group, group + each, patterns.begin())) {
                return true;
            }
        }
        return false;
    }

    /* A chi-squared test between the fixed secrets and random ones, as a normal deviate (Wilson and
     * Hilferty). A pattern that comes only once says nothing, and is left out. */
    double deviation_when_sampled(size_t samples, Generator &generator) {
        Patterns patterns;
        for (size_t first = 0; first < samples; first += LANES) {
            for (const size_t variable : uniforms) {
                values[variable] = random_lanes(generator);
            }
            for (const size_t variable : secrets) {
                values[variable] = secret_lanes(false, generator);
            }
            observe(patterns);
        }

        double statistic = 0;
        double freedom = 0;
        for (const auto [fixed, random] : counts_of(patterns)) {
            if (fixed + random > 1) {
                statistic += std::pow(static_cast<double>(fixed) - random, 2) / (fixed + random);
                freedom++;
            }
        }
        if (freedom == 0) {
            return 0;
        }
        const double variance = 2 / (9 * freedom);
        return (std::cbrt(statistic / freedom) - (1 - variance)) / std::sqrt(variance);
    }

  private:
    using Patterns = std::vector<uint64_t>;

    struct Step {
        uint16_t truth;
        std::array<size_t, 4> operands;
        size_t result;
    };

    /* Of each pattern, by class. Wide ones are too many for a table with a place for each. */
    std::vector<std::array<uint32_t, 2>> counts_of(const Patterns &patterns) const {
        const bool is_narrow =
            watched.size() < 64 && size_t{1} << watched.size() <= patterns.size();
        std::vector<std::array<uint32_t, 2>> counts(is_narrow ? size_t{1} << watched.size()
                                                              : patterns.size());
        std::unordered_map<uint64_t, size_t> places(is_narrow ? 0 : patterns.size());
        for (size_t i = 0; i < patterns.size(); i++) {
            const size_t place =
                is_narrow ? patterns[i] : places.try_emplace(patterns[i], i).first->second;
            counts[place][i % LANES < LANES / 2 ? FIXED : RANDOM]++;
        }
        return counts;
    }

    size_t place_of(Formula formula) const {
        return static_cast<size_t>(std::lower_bound(parts.begin(), parts.end(), formula) -
                                   parts.begin());
    }

    /* That bit of `first` plus the lane's number. */
    static Lanes counting(size_t first, size_t bit) {
        constexpr std::array<uint64_t, 6> WITHIN_WORD = {0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC,
                                                         0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00,
                                                         0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};
        Lanes lanes{};
        for (size_t i = 0; i < LANE_WORDS; i++) {
            lanes[i] = bit < 6 ? WITHIN_WORD[bit] : 0 - ((first + 64 * i) >> bit & 1);
        }
        return lanes;
    }

    /* Appends each lane's values of the watched formulas, as the bits of a number. */
    void observe(Patterns &patterns) {
        for (const auto &[truth, in, result] : steps) {
            values[result] =
                look_up(truth, values[in[0]], values[in[1]], values[in[2]], values[in[3]]);
        }
        patterns.resize(patterns.size() + LANES);
        uint64_t *const added = &patterns[patterns.size() - LANES];
        for (size_t bit = 0; bit < watched.size(); bit++) {
            const Lanes value = values[place_of(watched[bit])];
            for (size_t word = 0; word < LANE_WORDS; word++) {
                const uint64_t bits = value[word];
                for (size_t i = 0; i < 64; i++) {
                    added[64 * word + i] ^= (bits >> i & 1) << bit % 64;
                }
            }
        }
    }

    const Formulas &formulas;
    FormulaList watched;
    FormulaList parts;
    std::vector<Lanes> values; /* of the parts, which the three lists below index */
    std::vector<Step> steps;
    std::vector<size_t> uniforms;
    std::vector<size_t> secrets;
};

#endif
