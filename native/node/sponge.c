/* Xoodyak, Ascon, their hashes and the Cyclist object in the add-on. */
#include "sponge/family.h"

#define ROWS "generated/sponge_rows.inc"
#define HAS_STREAMS 1
/* A stream's chunk for each of four lanes. */
#define DATA_BYTES (4 * 70 * 1024)

#include "aead_steps.h"
#include "sponge/ascon_hash_steps.c" /* NOLINT(bugprone-suspicious-include) */
#include "sponge/cyclist_steps.c"    /* NOLINT(bugprone-suspicious-include) */

static const void *choose_ladder(const void *ladders) {
    return lwc_choose_duplex_ladder(ladders);
}

static bool holds_key_and_id(UNUSED size_t row, size_t in_len, UNUSED unsigned flags) {
    return window.data[0] == 0 || in_len >= (size_t)2 + window.data[0] + window.data[1];
}

static const step_row steps[] = {
    MESSAGE_STEPS(NULL),
    STREAM_STEPS,
    STEP_ROW(cyclist_start, .starts = CYCLIST, .fits = holds_key_and_id),
    STEP_ROW(cyclist_absorb, .needs = CYCLIST),
    STEP_ROW(cyclist_squeeze, .needs = CYCLIST),
    STEP_ROW(cyclist_encrypt, .needs = CYCLIST),
    STEP_ROW(cyclist_decrypt, .needs = CYCLIST),
    STEP_ROW(cyclist_squeeze_key, .needs = CYCLIST),
    STEP_ROW(cyclist_ratchet, .needs = CYCLIST),
    STEP_ROW(hash256_start, .starts = HASH),
    STEP_ROW(xof128_start, .starts = HASH),
    STEP_ROW(cxof128_start, .starts = HASH),
    STEP_ROW(hash_absorb, .needs = HASH),
    STEP_ROW(hash_squeeze, .needs = HASH),
};

#include "calls.h"

DEFINE_FAMILY(sponge);
