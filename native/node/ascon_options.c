/* Ascon-AEAD128's options in the add-on. */
#include "ascon_options/family.h"

#define ROWS "generated/ascon_options_rows.inc"
#define HAS_STREAMS 0
/* A message of 64 KiB for each of four lanes. */
#define DATA_BYTES (4 * 70 * 1024)

#include "aead_steps.h"

static const void *choose_ladder(const void *ladders) {
    return lwc_choose_duplex_ladder(ladders);
}

static const step_row steps[] = {MESSAGE_STEPS(NULL)};

#include "calls.h"

DEFINE_FAMILY(ascon_options);
