/* SUNDAE, COLM and LightMAC in the add-on. */
#include "block/family.h"

#define ROWS "generated/block_rows.inc"
#define HAS_STREAMS 0
/* A message of 64 KiB for each of eight chains. */
#define DATA_BYTES (8 * 70 * 1024)

#include "aead_steps.h"
#include "block/mac_steps.c" /* NOLINT(bugprone-suspicious-include) */

static const void *choose_ladder(const void *ladders) {
    return lwc_choose_cipher_ladder(ladders);
}

/* A slice that is not the last is whole blocks, or whole runs with their tags if they have any. */
static bool is_whole_runs(size_t row, size_t in_len, unsigned flags) {
    const lwc_block_instance *const instance = aeads[row].instance;
    const size_t blocks = instance->run_blocks > 0 ? instance->run_blocks + sliced()->decrypts : 1;
    return (flags & ENDS) || in_len % (blocks * LWC_BLOCK_BYTES) == 0;
}

static bool holds_tag(UNUSED size_t row, size_t in_len, UNUSED unsigned flags) {
    return in_len >= LWC_BLOCK_TAG_BYTES;
}

static const step_row steps[] = {
    MESSAGE_STEPS(is_whole_runs),
    STEP_ROW(mac_start, .starts = MAC),
    STEP_ROW(mac_update, .needs = MAC),
    STEP_ROW(mac_sign, .needs = MAC),
    STEP_ROW(mac_verify, .needs = MAC, .fits = holds_tag),
};

#include "calls.h"

DEFINE_FAMILY(block);
