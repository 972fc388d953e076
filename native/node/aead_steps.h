/* The steps that every family has, and those of the families with streams. */
#ifndef LWC_ADDON_AEAD_STEPS_H
#define LWC_ADDON_AEAD_STEPS_H

#include "step.h"

/* NOLINTBEGIN(bugprone-suspicious-include): each family compiles the steps for its own types. */
#include "message_steps.c"
#include "one.c"
#if HAS_STREAMS
#include "stream_steps.c"
#endif
/* NOLINTEND(bugprone-suspicious-include) */

/* `slice_fits` is NULL where a slice of text may have any length. */
#define MESSAGE_STEPS(slice_fits)                                                                  \
    STEP_ROW(expand_key, .needs = NO_STATE), STEP_ROW(start, .starts = MESSAGE),                   \
        STEP_ROW(add_ad, .needs = MESSAGE),                                                        \
        STEP_ROW(take_text, .needs = MESSAGE, .fits = (slice_fits)),                               \
        STEP_ROW(write_tag, .needs = MESSAGE)

#define STREAM_STEPS                                                                               \
    STEP_ROW(write_header, .starts = MESSAGE | STREAM),                                            \
        STEP_ROW(read_header, .starts = MESSAGE | STREAM), STEP_ROW(run_chunks, .needs = STREAM)

#endif
