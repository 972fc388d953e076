/* Looks for leaks in a netlist. tools/leakage/tracer.ts writes its input, and reads its line of
 * JSON.
 *
 * The input is a circuit, a stimulus, a seed, and then one of
 *
 *     toggles TRACES
 *     probes FAMILIES MOST_VARIABLES SAMPLES THRESHOLD
 */
#include <cstdlib>
#include <iostream>

#include "probing.h"
#include "toggles.h"

namespace {

void test_toggles(const Circuit &circuit, const Stimulus &stimulus, Generator &generator) {
    size_t traces = 0;
    std::cin >> traces;
    Toggles toggles;
    for (size_t done = 0; done < traces; done += LANES) {
        toggles.rewind();
        Simulation(circuit, stimulus, generator, toggles).play();
    }
    const char *before = "[";
    for (const float t : toggles.curve()) {
        std::cout << std::exchange(before, ",") << t;
    }
    std::cout << "]\n";
}

template <typename Value> void print(const char *name, const std::map<Net, Value> &by_net) {
    std::cout << ",\"" << name << "\":[";
    const char *before = "";
    for (const auto &[net, value] : by_net) {
        std::cout << std::exchange(before, ",") << '[' << net << ',' << size_t{value} << ']';
    }
    std::cout << ']';
}

void test_probes(const Circuit &circuit, const Stimulus &stimulus, Generator &generator) {
    std::vector<Family> families;
    Effort effort{};
    std::cin >> families >> effort.most_variables >> effort.samples >> effort.threshold;
    Probing probing(circuit, families, effort, generator);
    Simulation(circuit, stimulus, generator, probing).play();

    const Findings &findings = probing.findings;
    std::cout << R"({"probes":)" << probing.probes.size() << R"(,"cycles":)" << probing.cycle
              << R"(,"enumerated":)" << findings.enumerated << R"(,"sampled":)" << findings.sampled
              << R"(,"widest":)" << findings.widest;
    print("unmasked", probing.unmasked);
    print("stale", probing.stale);
    print("leaks", findings.leaks);
    print("coverage", findings.coverage);
    std::cout << "}\n";
}

} // namespace

int main() {
    try {
        std::ios::sync_with_stdio(false);
        std::cin.exceptions(std::ios::failbit);
        Circuit circuit{};
        Stimulus stimulus{};
        uint64_t seed = 0;
        std::string job;
        std::cin >> circuit >> stimulus >> seed >> job;
        Generator generator(seed);
        (job == "toggles" ? test_toggles : test_probes)(circuit, stimulus, generator);
        return EXIT_SUCCESS;
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
