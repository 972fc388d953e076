/* The storage that a module of Elephant needs. */
#ifndef LWC_WASM_FAMILY_H
#define LWC_WASM_FAMILY_H

#include "elephant/elephant_record.h"

typedef lwc_elephant_key mode_key;
#define STORED_PART masks

typedef union {
    lwc_elephant_sliced message;
    struct {
        lwc_elephant_sliced header;
        lwc_stream_keys keys;
    } stream;
} window_state;

enum { GROUP_SIZE = LWC_MAX_WIDTH };

#endif
