/* The far ends of a core's channels. Stalls never depend on data, so neither do their cycles. */
#ifndef LWC_BENCH_CHANNELS_H
#define LWC_BENCH_CHANNELS_H

#include <cstddef>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

#include "model.h"

using Numbers = std::vector<uint32_t>;

/* The standard fixes this engine's output, but not that of its distributions. */
class Random {
  public:
    explicit Random(uint32_t seed) : engine(seed) {
    }
    uint32_t word() {
        return static_cast<uint32_t>(engine());
    }
    uint32_t below(uint32_t bound) {
        return word() % bound;
    }
    bool one_in(uint32_t odds) {
        return below(odds) == 0;
    }
    RandomWord wide_word() {
        RandomWord wide{};
        for (uint32_t &part : wide) {
            part = word();
        }
        return wide;
    }

  private:
    std::mt19937 engine;
};

/* Most words move at once or after a few cycles. Some wait out any permutation. */
inline uint32_t draw_stall(Random &random) {
    if (random.one_in(32)) {
        return 200 + random.below(200);
    }
    if (random.one_in(16)) {
        return 1 + random.below(100);
    }
    return random.one_in(2) ? 0 : 1 + random.below(4);
}

/* Offers words on pdi or sdi. */
class Sender {
  public:
    Sender(std::vector<Shares> to_send, bool may_stall, uint32_t seed)
        : words(std::move(to_send)), stalls(may_stall), random(seed) {
        draw();
    }
    bool is_done() const {
        return cycles.size() == words.size();
    }
    bool is_valid() const {
        return !is_done() && wait == 0;
    }
    Shares word() const {
        return words[cycles.size()];
    }
    void clock(bool moved, uint32_t cycle) {
        if (moved) {
            cycles.push_back(cycle);
            draw();
        } else if (wait > 0) {
            wait--;
        }
    }

    Numbers cycles; /* of each transfer */

  private:
    void draw() {
        wait = stalls ? draw_stall(random) : 0;
    }

    std::vector<Shares> words;
    bool stalls;
    Random random;
    uint32_t wait = 0;
};

/* After so many words, rdi gives none for so many cycles. */
struct Drought {
    uint32_t after;
    uint32_t cycles;
};

/* Offers random words on rdi, without end. */
class RandomSource {
  public:
    RandomSource(bool may_stall, Drought planned, uint32_t seed)
        : stalls(may_stall), drought(planned), random(seed) {
        draw();
    }
    bool is_valid() const {
        return wait == 0;
    }
    const RandomWord &word() const {
        return offer;
    }
    void clock(bool moved, uint32_t cycle) {
        if (moved) {
            count++;
            cycle_sum += cycle;
            draw();
        } else if (wait > 0) {
            wait--;
        }
    }

    /* A list of the transfers would have an item for nearly every cycle. */
    uint32_t count = 0;
    uint32_t cycle_sum = 0;

  private:
    void draw() {
        offer = random.wide_word();
        wait = stalls ? draw_wait() : 0;
        wait = count == drought.after ? drought.cycles : wait;
    }

    /* Long stalls are rare among so many words. Spells of short ones empty a core's buffer. */
    uint32_t draw_wait() {
        is_choppy = is_choppy != random.one_in(32);
        if (random.one_in(16)) {
            return draw_stall(random);
        }
        return is_choppy ? random.below(3) : 0;
    }

    bool stalls;
    Drought drought;
    Random random;
    RandomWord offer{};
    uint32_t wait = 0;
    bool is_choppy = false;
};

/* Takes words from do. */
class Receiver {
  public:
    Receiver(bool may_stall, uint32_t seed) : stalls(may_stall), random(seed) {
        draw();
    }
    bool is_ready() const {
        return wait == 0;
    }
    void clock(bool valid, Shares word, bool last, uint32_t cycle) {
        if (wait > 0) {
            wait -= valid || !awaits_valid ? 1 : 0;
        } else if (valid) {
            words.push_back(word.upper ^ word.lower);
            masks.push_back(word.lower);
            lasts.push_back(last ? 1 : 0);
            cycles.push_back(cycle);
            statuses += last ? 1 : 0;
            draw();
        } else if (random.one_in(16)) {
            draw(); /* Unlike valid, ready may be withdrawn. */
        }
    }

    Numbers words;
    Numbers masks; /* the lower share of each */
    Numbers lasts;
    Numbers cycles;
    size_t statuses = 0;

  private:
    void draw() {
        wait = stalls ? draw_stall(random) : 0;
        awaits_valid = random.one_in(2);
    }

    bool stalls;
    Random random;
    uint32_t wait = 0;
    /* Such a stall always bites, and hangs a core whose valid waits for ready. */
    bool awaits_valid = false;
};

#endif
