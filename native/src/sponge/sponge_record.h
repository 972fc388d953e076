/* A sponge takes one pass, and makes plaintext before it has seen the tag. */
#ifndef LWC_SPONGE_RECORD_H
#define LWC_SPONGE_RECORD_H

#include "mode.h"
#include "../record.h"

typedef struct {
    lwc_sliced sliced;
    lwc_sponge_state state;
} lwc_sponge_sliced;

extern const lwc_mode lwc_sponge_record;

#endif
