/* Elephant encrypts in one pass. It decrypts in two, the first of which only verifies. */
#ifndef LWC_ELEPHANT_RECORD_H
#define LWC_ELEPHANT_RECORD_H

#include "mode.h"
#include "../record.h"

typedef struct {
    lwc_sliced sliced;
    lwc_elephant_state state;
} lwc_elephant_sliced;

extern const lwc_mode lwc_elephant_record;

#endif
