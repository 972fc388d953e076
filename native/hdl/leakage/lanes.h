/* One bit of 512 traces at once. The first half have the fixed secrets, the rest random ones. */
#ifndef LWC_LEAKAGE_LANES_H
#define LWC_LEAKAGE_LANES_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <random>

using Lanes = uint64_t __attribute__((vector_size(64)));
using Generator = std::mt19937_64;

constexpr size_t LANES = 512;
constexpr size_t LANE_WORDS = LANES / 64;

enum Class : uint8_t { FIXED, RANDOM };
using Half = std::array<uint64_t, LANE_WORDS / 2>;

inline Lanes everywhere(bool bit) {
    return bit ? ~Lanes{} : Lanes{};
}

inline bool lane(const Lanes &lanes, size_t index) {
    return (lanes[index / 64] >> index % 64 & 1) != 0;
}

inline Half half(const Lanes &lanes, Class of) {
    Half words{};
    for (size_t i = 0; i < words.size(); i++) {
        words[i] = lanes[of * words.size() + i];
    }
    return words;
}

inline uint64_t ones(const Lanes &lanes, Class of) {
    uint64_t count = 0;
    for (const uint64_t word : half(lanes, of)) {
        count += static_cast<uint64_t>(__builtin_popcountll(word));
    }
    return count;
}

/* Where each lane differs from the first, so that a bit and its complement look the same. */
inline Lanes variation(const Lanes &lanes) {
    return lanes ^ everywhere(lane(lanes, 0));
}

inline bool is_constant(const Lanes &lanes) {
    const Lanes varied = variation(lanes);
    return ones(varied, FIXED) + ones(varied, RANDOM) == 0;
}

/* Constant under the fixed secrets, and far from it under random ones. A bit that is merely seldom
 * set, such as a test of one share for zero, looks like that less than once in 10^20 times. */
inline bool shows_secret(const Lanes &varied) {
    return ones(varied, FIXED) == 0 && ones(varied, RANDOM) >= LANES / 8;
}

inline Lanes random_lanes(Generator &generator) {
    Lanes lanes{};
    for (size_t i = 0; i < LANE_WORDS; i++) {
        lanes[i] = generator();
    }
    return lanes;
}

/* `bit` in the fixed class. */
inline Lanes secret_lanes(bool bit, Generator &generator) {
    Lanes lanes = everywhere(bit);
    for (size_t i = LANE_WORDS / 2; i < LANE_WORDS; i++) {
        lanes[i] = generator();
    }
    return lanes;
}

inline Lanes choose(const Lanes &select, const Lanes &if_clear, const Lanes &if_set) {
    return if_clear ^ (select & (if_clear ^ if_set));
}

/* Bit 8d + 4c + 2b + a of `truth`. */
inline Lanes look_up(uint16_t truth, const Lanes &a, const Lanes &b, const Lanes &c,
                     const Lanes &d) {
    const Lanes of_a[4] = {Lanes{}, ~a, a, ~Lanes{}};
    const auto of_b = [&](unsigned at) {
        return choose(b, of_a[truth >> at & 3], of_a[truth >> (at + 2) & 3]);
    };
    return choose(d, choose(c, of_b(0), of_b(4)), choose(c, of_b(8), of_b(12)));
}

#endif
