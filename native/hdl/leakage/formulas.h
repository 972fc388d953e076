/* Boolean functions of secrets and of uniform bits, as one graph without duplicates. */
#ifndef LWC_LEAKAGE_FORMULAS_H
#define LWC_LEAKAGE_FORMULAS_H

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "lanes.h"

/* 0 and 1 are those constants. Each formula comes after its operands. */
using Formula = uint32_t;
using FormulaList = std::vector<Formula>;

inline FormulaList merged(const FormulaList &one, const FormulaList &other) {
    FormulaList both;
    std::set_union(one.begin(), one.end(), other.begin(), other.end(), std::back_inserter(both));
    return both;
}

class Formulas {
  public:
    enum Kind : uint8_t { GATE, UNIFORM, SECRET };
    using Operands = std::array<Formula, 4>;

    struct Node {
        Kind kind;
        uint16_t truth;
        Operands operands;
        FormulaList variables; /* sorted */
    };

    const Node &operator[](Formula formula) const {
        return nodes[formula];
    }

    Formula variable(Kind kind) {
        const auto formula = static_cast<Formula>(nodes.size());
        nodes.push_back({kind, 0, {}, {formula}});
        return formula;
    }

    /* Operands that cannot matter are dropped, or a multiplexer would depend on all its inputs. */
    Formula gate(uint16_t truth, Operands operands) {
        for (size_t i = 0; i < 4; i++) {
            if (operands[i] < 2) {
                truth = with_input(truth, i, operands[i] == 1);
            }
        }
        FormulaList variables;
        for (size_t i = 0; i < 4; i++) {
            if (truth == INPUTS[i]) {
                return operands[i];
            }
            if (with_input(truth, i, false) == with_input(truth, i, true)) {
                operands[i] = 0;
            }
            variables = merged(variables, nodes[operands[i]].variables);
        }
        if (variables.empty()) {
            return truth & 1U;
        }
        const auto [known, is_new] = gates.try_emplace({truth, operands}, nodes.size());
        if (is_new) {
            nodes.push_back({GATE, truth, operands, std::move(variables)});
        }
        return known->second;
    }

    Formula sum(Formula one, Formula other) {
        return gate(INPUTS[0] ^ INPUTS[1], {one, other, 0, 0});
    }

    /* The formulas and all that they are made of, in order. */
    FormulaList parts_of(FormulaList formulas) const {
        std::set<Formula> parts{0};
        while (!formulas.empty()) {
            const Formula formula = formulas.back();
            formulas.pop_back();
            if (parts.insert(formula).second) {
                const Operands &operands = nodes[formula].operands;
                formulas.insert(formulas.end(), operands.begin(), operands.end());
            }
        }
        return {parts.begin(), parts.end()};
    }

  private:
    static constexpr std::array<uint16_t, 4> INPUTS = {0xAAAA, 0xCCCC, 0xF0F0, 0xFF00};

    static uint16_t with_input(uint16_t truth, size_t input, bool value) {
        const unsigned distance = 1U << input;
        const unsigned kept =
            (value ? unsigned{truth} >> distance : truth) & ~unsigned{INPUTS[input]};
        return static_cast<uint16_t>(kept | kept << distance);
    }

    std::vector<Node> nodes{{GATE, 0, {}, {}}, {GATE, 0xFFFF, {}, {}}};
    std::map<std::pair<uint16_t, Operands>, Formula> gates;
};

#endif
