/* Follows a circuit through a few cycles in formulas, and tests each probe in each of them.
 *
 * The first cycle's formulas are read off the simulation, and need no names. Registers that agree
 * throughout the fixed class have the same mask, which is taken to be uniform and independent of
 * the others. Where they then disagree in the random class, they differ by a secret. Input ports
 * are read so in every cycle, and a random bit that comes twice is therefore the same variable. So
 * are the registers that are `reread_by` the window's family.
 */
#ifndef LWC_LEAKAGE_WINDOW_H
#define LWC_LEAKAGE_WINDOW_H

#include "independence.h"
#include "simulation.h"

struct Effort {
    size_t most_variables; /* to enumerate */
    size_t samples;        /* in each of two sets, beyond that */
    double threshold;
};

/* Of a gadget, the best test that it got while it worked on secrets. */
enum Coverage : uint8_t { UNTESTED, SAMPLED, ENUMERATED };

/* In which each probe failed a check. */
using FirstCycles = std::map<Net, size_t>;

struct Findings {
    size_t enumerated = 0;
    size_t sampled = 0;
    size_t widest = 0; /* of the sampled groups, in registers */
    FirstCycles leaks;
    std::map<Net, Coverage> coverage; /* by flip-flop */
};

inline bool fires(const FlipFlop &flop, const Values &values) {
    return flop.family != 0 && lane(values[flop.enable] & ~values[flop.reset], 0);
}

class Window {
  public:
    Window(size_t of_family, const Circuit &to_follow, const std::vector<Probe> &to_test,
           const Effort &allowed, Generator &source, Findings &found)
        : family(of_family), circuit(to_follow), probes(to_test), effort(allowed),
          generator(source), findings(found), nets(circuit.nets) {
        nets[1] = 1;
    }

    void follow(const Values &values, size_t cycle) {
        const FormulaList before = nets;
        advance(values);
        FormulaList seen;
        for (size_t i = 0; i < probes.size(); i++) {
            probes[i].see_change(before, nets, seen);
            const Result across = test_all(seen);
            probes[i].see(nets, seen);
            const auto [coverage, leaks] = test_all(seen);
            if (leaks || across.leaks) {
                findings.leaks.try_emplace(probes[i].at, cycle);
            }
            if (i < next.size() && fires(circuit.flops[i], values) && is_sensitive(next[i])) {
                Coverage &best = findings.coverage[probes[i].at];
                best = std::max(best, coverage);
            }
        }
    }

  private:
    struct Result {
        Coverage coverage;
        bool leaks;
    };

    struct Mask {
        Formula variable;
        Lanes first_seen;
    };

    void advance(const Values &values) {
        for (size_t i = 0; i < circuit.flops.size(); i++) {
            const FlipFlop &flop = circuit.flops[i];
            const bool is_read =
                next.empty() || flop.reread_by == family || is_constant(values[flop.q]);
            nets[flop.q] = is_read ? read(values[flop.q]) : next[i];
        }
        for (const Net port : circuit.inputs) {
            nets[port] = read(values[port]);
        }
        for (const auto &[truth, in, output] : circuit.gates) {
            nets[output] =
                formulas.gate(truth, {nets[in[0]], nets[in[1]], nets[in[2]], nets[in[3]]});
        }
        next.clear();
        for (const FlipFlop &flop : circuit.flops) {
            next.push_back(
                formulas.gate(flop.resets_to ? 0xFFCA : 0x00CA,
                              {nets[flop.q], nets[flop.d], nets[flop.enable], nets[flop.reset]}));
        }
    }

    Formula read(const Lanes &value) {
        Formula formula = lane(value, 0) ? 1 : 0;
        Lanes rest = variation(value);
        Formula mask = 0;
        if (ones(rest, FIXED) != 0) {
            const auto [known, is_new] = masks.try_emplace(half(rest, FIXED));
            if (is_new) {
                known->second = {formulas.variable(Formulas::UNIFORM), rest};
            }
            mask = known->second.variable;
            formula = formulas.sum(formula, mask);
            rest ^= known->second.first_seen;
        }
        if (shows_secret(rest)) {
            const auto [known, is_new] = secrets.try_emplace(half(rest, RANDOM));
            if (is_new) {
                known->second = formulas.variable(Formulas::SECRET);
            }
            sensitive.insert({mask, known->second});
            formula = formulas.sum(formula, known->second);
        }
        return formula;
    }

    bool is_sensitive(Formula formula) const {
        const FormulaList &variables = formulas[formula].variables;
        return std::any_of(variables.begin(), variables.end(),
                           [&](Formula variable) { return sensitive.count(variable) != 0; });
    }

    /* Groups that have no variable in common are independent, and can be tested one by one. */
    std::vector<FormulaList> groups_of(const FormulaList &seen) const {
        struct Group {
            FormulaList members;
            FormulaList variables;
        };
        std::vector<Group> groups;
        for (const Formula formula : seen) {
            if (formula < 2) {
                continue;
            }
            Group joined{{formula}, formulas[formula].variables};
            for (auto group = groups.begin(); group != groups.end();) {
                FormulaList both = merged(joined.variables, group->variables);
                if (both.size() < joined.variables.size() + group->variables.size()) {
                    joined = {merged(joined.members, group->members), std::move(both)};
                    group = groups.erase(group);
                } else {
                    ++group;
                }
            }
            groups.push_back(std::move(joined));
        }
        std::vector<FormulaList> members;
        members.reserve(groups.size());
        for (Group &group : groups) {
            members.push_back(std::move(group.members));
        }
        return members;
    }

    Result test_all(const FormulaList &seen) {
        Result all{ENUMERATED, false};
        for (const FormulaList &group : groups_of(seen)) {
            const Result result = test(group);
            all = {std::min(all.coverage, result.coverage), all.leaks || result.leaks};
        }
        return all;
    }

    Result test(const FormulaList &group) {
        const auto [known, is_new] = results.try_emplace(group, Result{ENUMERATED, false});
        Result &result = known->second;
        if (!is_new) {
            return result;
        }
        Joint joint(formulas, group);
        if (!joint.has_secrets()) {
            return result;
        }
        if (joint.can_enumerate(effort.most_variables)) {
            findings.enumerated++;
            result.leaks = joint.differs_when_enumerated();
        } else {
            findings.sampled++;
            findings.widest = std::max(findings.widest, group.size());
            result = {SAMPLED, true};
            for (int set = 0; set < 2 && result.leaks; set++) {
                result.leaks =
                    joint.deviation_when_sampled(effort.samples, generator) > effort.threshold;
            }
        }
        return result;
    }

    size_t family;
    const Circuit &circuit;
    const std::vector<Probe> &probes;
    const Effort &effort;
    Generator &generator;
    Findings &findings;

    Formulas formulas;
    FormulaList nets;
    FormulaList next; /* for each flip-flop */
    std::map<Half, Mask> masks;
    std::map<Half, Formula> secrets;
    std::set<Formula> sensitive; /* the secrets, and their masks */
    std::map<FormulaList, Result> results;
};

#endif
