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

struct Stimulus {
    Numbers words;
    Numbers is_data; /* of each word, and so whether a masked core gets it in shares */
};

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
    bool stalls_rdi;
    Drought drought;
    bool inspects; /* prints the core's signals at the end */
    Numbers gates; /* the pdi word at gates[i] waits for i status words */
    Stimulus pdi;
    Stimulus sdi;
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
           run.stalls_pdi >> run.stalls_sdi >> run.stalls_do >> run.stalls_rdi >>
           run.drought.after >> run.drought.cycles >> run.inspects >> run.gates >> run.pdi.words >>
           run.pdi.is_data >> run.sdi.words >> run.sdi.is_data;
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
        : core(model), run(to_play), junk(run.seed), masking(~run.seed),
          pdi(shared(run.pdi), run.stalls_pdi, junk.word()),
          sdi(shared(run.sdi), run.stalls_sdi, junk.word()), out(run.stalls_do, junk.word()),
          rdi(run.stalls_rdi, run.drought, masking.word()) {
    }

    void play() {
        reset();
        const char *end = nullptr;
        while (end == nullptr) {
            end = cycle == run.cycle_limit ? "limit" : step();
        }
        std::cout << R"({"end":")" << end << R"(","cycles":)" << cycle;
        std::cout << R"(,"rdi":{"words":)" << rdi.count << R"(,"cycleSum":)" << rdi.cycle_sum
                  << '}';
        print("words", out.words);
        print("masks", out.masks);
        print("lasts", out.lasts);
        print("pdi", pdi.cycles);
        print("sdi", sdi.cycles);
        print("do", out.cycles);
        print("starts", starts);
        print("signals", run.inspects ? core.signals() : std::vector<Signal>{});
        std::cout << "}\n";
    }

  private:
    /* A mask is uniform whatever is added to it. With a multiple of the word added, two runs that
     * differ only in a secret differ in both its shares, so a test finds either if it is left. */
    std::vector<Shares> shared(const Stimulus &stimulus) {
        std::vector<Shares> words;
        for (size_t i = 0; i < stimulus.words.size(); i++) {
            const uint32_t word = stimulus.words[i];
            const bool is_shared = core.is_masked() && stimulus.is_data.at(i) != 0;
            const uint32_t mask = is_shared ? masking.word() + (word * 0x9E3779B2U) : 0;
            words.push_back({word ^ mask, mask});
        }
        return words;
    }

    void fill_with_junk(Inputs &in) {
        in.pdi_data.upper = junk.word();
        in.sdi_data.upper = junk.word();
        if (core.is_masked()) {
            in.pdi_data.lower = masking.word();
            in.sdi_data.lower = masking.word();
            in.rdi_data = masking.wide_word();
        }
    }

    /* Reset must win over whatever the other ports do. */
    void reset() {
        for (uint32_t i = 0; i < run.reset_cycles; i++) {
            Inputs in{};
            in.rst = true;
            in.pdi_valid = junk.one_in(2);
            in.sdi_valid = junk.one_in(2);
            in.do_ready = junk.one_in(2);
            fill_with_junk(in);
            in.rdi_valid = masking.one_in(2);
            core.cycle(in);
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
        Inputs in{false, offers_pdi(), sdi.is_valid(), rdi.is_valid(), out.is_ready(), {}, {}, {}};
        fill_with_junk(in);
        in.rdi_data = in.rdi_valid ? rdi.word() : in.rdi_data;
        in.pdi_data = in.pdi_valid ? pdi.word() : in.pdi_data;
        in.sdi_data = in.sdi_valid ? sdi.word() : in.sdi_data;
        const Outputs now = core.cycle(in);

        if (!now.do_valid && (now.do_data != Shares{} || now.do_last)) {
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
        rdi.clock(in.rdi_valid && now.rdi_ready, cycle);
        out.clock(now.do_valid, now.do_data, now.do_last, cycle);
        /* A core that only draws randomness has hung too. */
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
    Random masking; /* for all that only a masked core gets */
    Sender pdi;
    Sender sdi;
    Receiver out;
    RandomSource rdi;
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
