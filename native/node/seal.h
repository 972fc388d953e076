/* Tells a state that a step left from one that is wiped, damaged, or another row's or process's.
 * It guards against mistakes. Code that runs in the process needs no forgery to end it.
 */
#ifndef LWC_ADDON_SEAL_H
#define LWC_ADDON_SEAL_H

#include "window.h"

enum {
    SEAL_AT = offsetof(window_layout, seal) - offsetof(window_layout, state),
    SEALED_BYTES = SEAL_AT + sizeof(state_seal),
};

/* Each word goes through a bijection of its own, so a change in any one shows. */
static uint64_t checksum_of(const uint8_t *sealed, size_t row) {
    const uint64_t golden = 0x9E3779B97F4A7C15;
    uint64_t sum = (uintptr_t)&aeads[row];
    uint64_t factor = golden;
    for (size_t at = 0; at < SEALED_BYTES - sizeof sum; at += sizeof sum, factor += 2 * golden) {
        const uint64_t word = lwc_load_native64(sealed + at);
        sum += (word ^ word >> 29) * factor;
    }
    return sum;
}

static uint8_t *sealed_state(void) {
    return (uint8_t *)&window + offsetof(window_layout, state);
}

static void seal_state(size_t row, uint64_t kinds) {
    window.seal.kinds = kinds;
    window.seal.checksum = checksum_of(sealed_state(), row);
}

/* The verdict is the same for every state that a step left, whatever its secrets. */
static bool is_sealed(const uint8_t *sealed, size_t row, state_kind kind) {
    state_seal seal;
    lwc_copy(&seal, sealed + SEAL_AT, sizeof seal);
    return seal.checksum == checksum_of(sealed, row) && (seal.kinds & kind) != 0;
}

#endif
