/* Plays one stimulus on 512 copies of a circuit, with no delays, and checks what they answer. */
#ifndef LWC_LEAKAGE_SIMULATION_H
#define LWC_LEAKAGE_SIMULATION_H

#include <stdexcept>
#include <string>

#include "circuit.h"
#include "lanes.h"

struct Word {
    uint32_t value;
    /* A secret has `value` in the fixed class only, and is shared. The rest is not even shared. */
    bool is_secret;
};

inline std::istream &operator>>(std::istream &in, Word &word) {
    return in >> word.value >> word.is_secret;
}

struct Stimulus {
    std::vector<Word> pdi;
    std::vector<Word> sdi;
    std::vector<Word> expected;
    bool has_masks;      /* or else the second share of each input is zero */
    bool has_randomness; /* or else rdi is zero */
    bool pauses;         /* on every channel, at random */
};

inline std::istream &operator>>(std::istream &in, Stimulus &stimulus) {
    return in >> stimulus.pdi >> stimulus.sdi >> stimulus.expected >> stimulus.has_masks >>
           stimulus.has_randomness >> stimulus.pauses;
}

using Values = std::vector<Lanes>;

/* Tells `Observer` of each change as `toggled(lanes)`, and of each cycle as `settled(values)`. */
template <typename Observer> class Simulation {
  public:
    Simulation(const Circuit &to_run, const Stimulus &to_play, Generator &source, Observer &watcher)
        : circuit(to_run), stimulus(to_play), generator(source), observer(watcher),
          values(circuit.nets), next(circuit.flops.size()) {
        values[1] = everywhere(true);
    }

    void play() {
        set(circuit.rst, everywhere(true));
        for (int i = 0; i < RESET_CYCLES; i++) {
            settle();
            clock();
        }
        set(circuit.rst, Lanes{});
        drive({true, true, true});

        /* The last cycles erase the state, and that could leak too. */
        for (int idle = 0; received < stimulus.expected.size() || idle < ERASING_CYCLES; idle++) {
            require(idle < HANG_CYCLES, "hangs");
            if (step()) {
                idle = 0;
            }
        }
    }

  private:
    static constexpr int RESET_CYCLES = 2;
    static constexpr int ERASING_CYCLES = 32;
    static constexpr int HANG_CYCLES = 10000;

    /* The channels on which no word is waiting to be taken. */
    struct Free {
        bool pdi;
        bool sdi;
        bool rdi;
    };

    void require(bool condition, const char *otherwise) const {
        if (!condition) {
            throw std::runtime_error(std::string("The netlist ") + otherwise + " at output word " +
                                     std::to_string(received + 1) + ".");
        }
    }

    /* Returns whether a word came out. */
    bool step() {
        settle();
        observer.settled(values);
        const Free free{is_free(circuit.pdi), is_free(circuit.sdi), is_free(circuit.rdi)};
        const bool answers = moves(circuit.out);
        if (answers) {
            receive();
        }
        clock();
        drive(free);
        return answers;
    }

    void drive(const Free &free) {
        if (free.pdi) {
            offer(circuit.pdi, stimulus.pdi, pdi_at);
        }
        if (free.sdi) {
            offer(circuit.sdi, stimulus.sdi, sdi_at);
        }
        if (free.rdi && !circuit.rdi.data.empty()) {
            offer_randomness();
        }
        set(circuit.out.ready, everywhere(!pauses()));
    }

    bool pauses() {
        return stimulus.pauses && generator() % 2 == 0;
    }

    void set(Net net, const Lanes &value) {
        observer.toggled(values[net] ^ value);
        values[net] = value;
    }

    void settle() {
        for (const auto &[truth, in, output] : circuit.gates) {
            set(output, look_up(truth, values[in[0]], values[in[1]], values[in[2]], values[in[3]]));
        }
    }

    void clock() {
        for (size_t i = 0; i < next.size(); i++) {
            const FlipFlop &flop = circuit.flops[i];
            const Lanes loaded = choose(values[flop.enable], values[flop.q], values[flop.d]);
            next[i] = choose(values[flop.reset], loaded, values[flop.resets_to ? 1 : 0]);
        }
        for (size_t i = 0; i < next.size(); i++) {
            set(circuit.flops[i].q, next[i]);
        }
    }

    bool moves(const Port &port) const {
        const Lanes both = values[port.valid] & values[port.ready];
        require(is_constant(both), "has a handshake that depends on its data");
        return lane(both, 0);
    }

    bool is_free(const Port &port) const {
        return moves(port) || !lane(values[port.valid], 0);
    }

    /* A channel that pauses still shows its spent word, as a register would. */
    void offer(const Port &port, const std::vector<Word> &words, size_t &next_word) {
        const bool is_valid = next_word < words.size() && !pauses();
        set(port.valid, everywhere(is_valid));
        if (!is_valid) {
            return;
        }
        const Word word = words[next_word++];
        const size_t top = port.data.size() - 32;
        for (size_t i = 0; i < 32; i++) {
            const bool bit = (word.value >> i & 1) != 0;
            Lanes value = word.is_secret ? secret_lanes(bit, generator) : everywhere(bit);
            if (top > 0) {
                const bool is_masked = word.is_secret && stimulus.has_masks;
                set(port.data[i], is_masked ? random_lanes(generator) : Lanes{});
                value ^= values[port.data[i]];
            }
            set(port.data[top + i], value);
        }
    }

    /* In a pause it mostly does the same, and now and then shows zeros. */
    void offer_randomness() {
        const bool is_valid = !pauses();
        set(circuit.rdi.valid, everywhere(is_valid));
        if (!is_valid && generator() % 8 != 0) {
            return;
        }
        for (const Net net : circuit.rdi.data) {
            set(net, is_valid && stimulus.has_randomness ? random_lanes(generator) : Lanes{});
        }
    }

    void receive() {
        require(received < stimulus.expected.size(), "does not stop");
        const Word &word = stimulus.expected[received];
        for (size_t i = 0; i < 32; i++) {
            Lanes wrong = everywhere((word.value >> i & 1) != 0);
            for (size_t at = i; at < circuit.out.data.size(); at += 32) {
                wrong ^= values[circuit.out.data[at]];
            }
            require(ones(wrong, FIXED) == 0 && (word.is_secret || ones(wrong, RANDOM) == 0),
                    "gives a wrong answer");
        }
        received++;
    }

    const Circuit &circuit;
    const Stimulus &stimulus;
    Generator &generator;
    Observer &observer;
    Values values;
    Values next;
    size_t pdi_at = 0;
    size_t sdi_at = 0;
    size_t received = 0;
};

#endif
