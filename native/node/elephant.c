/* Delirium, Dumbo and Jumbo in the add-on. */
#include "elephant/family.h"

#define ROWS "generated/elephant_rows.inc"
#define HAS_STREAMS 1
/* Just under two of a stream's chunks, which gain nothing from running side by side. */
#define DATA_BYTES (139 * 1024)

#include "aead_steps.h"
#include "elephant/split_steps.c" /* NOLINT(bugprone-suspicious-include) */
#include "seal.h"

static const void *choose_ladder(const void *ladders) {
    return lwc_choose_ladder(ladders);
}

static bool is_fork(size_t row, size_t in_len, UNUSED unsigned flags) {
    return in_len == SEALED_BYTES && is_sealed(window.data, row, MESSAGE);
}

static const step_row steps[] = {
    MESSAGE_STEPS(NULL),
    STREAM_STEPS,
    STEP_ROW(seek, .needs = MESSAGE),
    STEP_ROW(fork_state, .needs = MESSAGE),
    STEP_ROW(merge, .needs = MESSAGE, .fits = is_fork),
};

#include "calls.h"

DEFINE_FAMILY(elephant);
