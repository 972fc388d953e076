/* The storage that a module of a sponge needs. */
#ifndef LWC_SPONGE_FAMILY_H
#define LWC_SPONGE_FAMILY_H

#include <lwc/ascon_hash.h>
#include <lwc/cyclist.h>

#include "sponge/sponge_record.h"

typedef lwc_sponge_key mode_key;
#define STORED_PART raw

typedef union {
    struct {
        lwc_sponge_sliced header;
        lwc_stream_keys keys;
    } stream;
    lwc_cyclist cyclist;
    lwc_ascon_hash_state hash;
    lwc_sponge_sliced message;
} window_state;

enum { GROUP_SIZE = 32 };

#endif
