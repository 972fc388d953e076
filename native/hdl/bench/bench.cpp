/* Drives a core and checks its handshakes. What the words mean is left to tools/simulator.ts.
 *
 * Reads runs from standard input, as decimal numbers in the order of `Run`, a list being its
 * length and then its items. Answers each with a line of JSON.
 */
#include <cstdlib>
#include <iostream>
#include <string>

#include "channels.h"
#include "model.h"
#include "verilated.h"

namespace {

/* From one reset to the next. */
struct Run {
    bool powers_up; /* or else continues with the core as the previous run left it */
    uint32_t seed;
    uint32_t reset_cycles;
    uint32_t cycle_limit;
    uint32_t hang_cycles;
    uint32_t quiet_cycles; /* to watch for further output, once nothing is due */
    uint32_t fewest_words;
    uint32_t most_words;
    bool stalls_pdi;
    bool stalls_sdi;
    bool stalls_do;
    bool inspects; /* prints the core's signals at the end */
    Numbers gates; /* the pdi word at gates[i] waits for i status words */
    Numbers pdi;
    Numbers sdi;
};

std::istream &operator>>(std::istream &in, Numbers &numbers) {
    size_t count = 0;
    in >> count;
    numbers.resize(count);
    for (uint32_t &number : numbers) {
        in >> number;
    }
    return in;
}

std::istream &operator>>(std::istream &in, Run &run) {
    return in >> run.powers_up >> run.seed >> run.reset_cycles >> run.cycle_limit >>
           run.hang_cycles >> run.quiet_cycles >> run.fewest_words >> run.most_words >>
           run.stalls_pdi >> run.stalls_sdi >> run.stalls_do >> run.inspects >> run.gates >>
           run.pdi >> run.sdi;
}

void print(const char *name, const Numbers &numbers) {
    std::cout << ",\"" << name << "\":[";
    for (size_t i = 0; i < numbers.size(); i++) {
        std::cout << (i == 0 ? "" : ",") << numbers[i];
    }
    std::cout << ']';
}

/* Each as its bytes in hex, in the order in which they lie in memory. */
void print(const char *name, const std::vector<Signal> &signals) {
    const char *digits = "0123456789abcdef";
    std::string text;
    for (const Signal &signal : signals) {
        text.append(text.empty() ? "\"" : ",\"").append(signal.name).append("\":\"");
        const auto *bytes = static_cast<const uint8_t *>(signal.bytes);
        for (size_t i = 0; i < signal.size; i++) {
            text += {digits[bytes[i] / 16], digits[bytes[i] % 16]};
        }
        text += '"';
    }
    std::cout << ",\"" << name << "\":{" << text << '}';
}

class Bench {
  public:
    Bench(Model &model, const Run &to_play)
        : core(model), run(to_play), junk(run.seed), pdi(run.pdi, run.stalls_pdi, junk.word()),
          sdi(run.sdi, run.stalls_sdi, junk.word()), out(run.stalls_do, junk.word()) {
    }

    void play() {
        reset();
        const char *end = nullptr;
        while (end == nullptr) {
            end = cycle == run.cycle_limit ? "limit" : step();
        }
        std::cout << R"({"end":")" << end << R"(","cycles":)" << cycle;
        print("words", out.words);
        print("lasts", out.lasts);
        print("pdi", pdi.cycles);
        print("sdi", sdi.cycles);
        print("do", out.cycles);
        print("starts", starts);
        print("signals", run.inspects ? core.signals() : std::vector<Signal>{});
        std::cout << "}\n";
    }

  private:
    /* Reset must win over whatever the other ports do. */
    void reset() {
        for (uint32_t i = 0; i < run.reset_cycles; i++) {
            core.cycle(
                {true, junk.one_in(2), junk.one_in(2), junk.one_in(2), junk.word(), junk.word()});
        }
    }

    bool offers_pdi() {
        const size_t next = starts.size();
        if (next == run.gates.size() || run.gates[next] != pdi.cycles.size()) {
            return pdi.is_valid();
        }
        if (!pdi.is_valid() || out.statuses < next) {
            return false;
        }
        starts.push_back(cycle);
        return true;
    }

    /* Plays one cycle, and says why the run ends if it does. */
    const char *step() {
        Inputs in{false, offers_pdi(), sdi.is_valid(), out.is_ready(), junk.word(), junk.word()};
        in.pdi_data = in.pdi_valid ? pdi.word() : in.pdi_data;
        in.sdi_data = in.sdi_valid ? sdi.word() : in.sdi_data;
        const Outputs now = core.cycle(in);

        if (!now.do_valid && (now.do_data != 0 || now.do_last)) {
            return "not-zero";
        }
        if (held.do_valid &&
            (!now.do_valid || now.do_data != held.do_data || now.do_last != held.do_last)) {
            return "not-held";
        }
        held = in.do_ready ? Outputs{} : now;

        const bool pdi_moved = in.pdi_valid && now.pdi_ready;
        const bool sdi_moved = in.sdi_valid && now.sdi_ready;
        pdi.clock(pdi_moved, cycle);
        sdi.clock(sdi_moved, cycle);
        out.clock(now.do_valid, now.do_data, now.do_last, cycle);
        idle = pdi_moved || sdi_moved || now.do_valid ? 0 : idle + 1;
        cycle++;

        if (out.words.size() > run.most_words) {
            return "overflow";
        }
        if (pdi.is_done() && out.words.size() >= run.fewest_words) {
            return idle >= run.quiet_cycles ? "done" : nullptr;
        }
        return idle >= run.hang_cycles ? "hang" : nullptr;
    }

    Model &core;
    const Run &run;
    Random junk;
    Sender pdi;
    Sender sdi;
    Receiver out;
    Numbers starts; /* the cycle in which each gated word was first offered */
    Outputs held{};
    uint32_t cycle = 0;
    uint32_t idle = 0;
};

} // namespace

int main() {
    std::ios::sync_with_stdio(false);
    VerilatedContext context;
    context.threads(1);
    context.randReset(2);

    std::unique_ptr<Model> core;
    Run run{};
    while (std::cin >> run) {
        if (run.powers_up || !core) {
            core.reset();
            /* Verilator takes a positive int, and 0 would ask for an unrepeatable seed. */
            context.randSeed(static_cast<int>(run.seed % INT32_MAX) + 1);
            core = power_up();
        }
        Bench(*core, run).play();
    }
    return std::cin.eof() ? EXIT_SUCCESS : EXIT_FAILURE;
}
