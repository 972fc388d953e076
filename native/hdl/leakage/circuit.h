/* A netlist of gates and flip-flops, as tools/leakage/circuit.ts writes it. */
#ifndef LWC_LEAKAGE_CIRCUIT_H
#define LWC_LEAKAGE_CIRCUIT_H

#include <array>
#include <cstdint>
#include <istream>
#include <set>
#include <vector>

/* Nets 0 and 1 are those constants. */
using Net = uint32_t;
using Nets = std::vector<Net>;

/* A list is its length, and then its items. */
template <typename Item> std::istream &operator>>(std::istream &in, std::vector<Item> &items) {
    size_t count = 0;
    in >> count;
    items.resize(count);
    for (Item &item : items) {
        in >> item;
    }
    return in;
}

struct Gate {
    uint16_t truth;
    std::array<Net, 4> inputs;
    Net output;
};

inline std::istream &operator>>(std::istream &in, Gate &gate) {
    return in >> gate.truth >> gate.inputs[0] >> gate.inputs[1] >> gate.inputs[2] >>
           gate.inputs[3] >> gate.output;
}

struct FlipFlop {
    Net d;
    Net enable;
    Net reset;
    Net q;
    bool resets_to;
    uint32_t family;    /* of the gadget whose product across shares it holds, or 0 */
    uint32_t reread_by; /* the family whose windows read it off the simulation in every cycle */
};

inline std::istream &operator>>(std::istream &in, FlipFlop &flop) {
    return in >> flop.d >> flop.enable >> flop.reset >> flop.q >> flop.resets_to >> flop.family >>
           flop.reread_by;
}

/* A core without rdi has no data on it, and constants for its handshake. */
struct Port {
    Nets data;
    Net valid;
    Net ready;
};

inline std::istream &operator>>(std::istream &in, Port &port) {
    return in >> port.data >> port.valid >> port.ready;
}

struct Circuit {
    size_t nets;
    std::vector<Gate> gates; /* each after those that feed it */
    std::vector<FlipFlop> flops;
    Net rst;
    Port pdi;
    Port sdi;
    Port out;
    Port rdi;
    Nets inputs;
    Nets outputs;
};

inline std::istream &operator>>(std::istream &in, Circuit &circuit) {
    return in >> circuit.nets >> circuit.gates >> circuit.flops >> circuit.rst >> circuit.pdi >>
           circuit.sdi >> circuit.out >> circuit.rdi >> circuit.inputs >> circuit.outputs;
}

/* All that glitches can show on a wire: the registers and the input ports that feed it. */
struct Probe {
    Net at; /* the flip-flop that the wire enters, or an output port */
    Nets sources;

    /* Within a cycle, it also sees the value that its flip-flop is about to lose. */
    template <typename Value>
    void see(const std::vector<Value> &now, std::vector<Value> &seen) const {
        seen.assign(1, now[at]);
        append(now, seen);
    }

    /* Across a clock edge, the wire goes from a function of old values to one of new ones. */
    template <typename Value>
    void see_change(const std::vector<Value> &before, const std::vector<Value> &now,
                    std::vector<Value> &seen) const {
        seen.clear();
        append(before, seen);
        append(now, seen);
    }

  private:
    template <typename Value>
    void append(const std::vector<Value> &of, std::vector<Value> &seen) const {
        for (const Net source : sources) {
            seen.push_back(of[source]);
        }
    }
};

/* Every wire leads to a flip-flop or to a port, whose probe therefore sees at least as much. The
 * flip-flops' come first, in their order. */
inline std::vector<Probe> probes_of(const Circuit &circuit) {
    std::vector<std::set<Net>> behind(circuit.nets);
    for (Net net = 2; net < circuit.nets; net++) {
        behind[net] = {net};
    }
    const auto joined = [&](const std::array<Net, 4> &nets) {
        std::set<Net> all;
        for (const Net net : nets) {
            all.insert(behind[net].begin(), behind[net].end());
        }
        return all;
    };
    for (const Gate &gate : circuit.gates) {
        behind[gate.output] = joined(gate.inputs);
    }

    std::vector<Probe> probes;
    for (const FlipFlop &flop : circuit.flops) {
        const std::set<Net> sources = joined({flop.d, flop.enable, flop.reset, 0});
        probes.push_back({flop.q, {sources.begin(), sources.end()}});
    }
    for (const Net port : circuit.outputs) {
        probes.push_back({port, {behind[port].begin(), behind[port].end()}});
    }
    return probes;
}

#endif
