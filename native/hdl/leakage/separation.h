/* Whether the shares stay apart: no XOR of what one probe sees may be a secret. That is the
 * coarsest leak, but it is cheap enough to look for on every wire in every cycle. */
#ifndef LWC_LEAKAGE_SEPARATION_H
#define LWC_LEAKAGE_SEPARATION_H

#include <utility>

#include "simulation.h"

/* Gaussian elimination, with pivots among the fixed class, where only masks vary. */
inline bool unmasks(const Values &seen) {
    static std::vector<std::pair<Lanes, size_t>> basis;
    basis.clear();
    for (const Lanes &value : seen) {
        Lanes rest = variation(value);
        for (const auto &[row, pivot] : basis) {
            rest ^= row & everywhere(lane(rest, pivot));
        }
        if (shows_secret(rest)) {
            return true;
        }
        const Half fixed = half(rest, FIXED);
        for (size_t i = 0; i < fixed.size(); i++) {
            if (fixed[i] != 0) {
                basis.emplace_back(rest, 64 * i + static_cast<size_t>(__builtin_ctzll(fixed[i])));
                break;
            }
        }
    }
    return false;
}

#endif
