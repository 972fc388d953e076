/* The storage that a module of Elephant needs. */
#ifndef LWC_ELEPHANT_FAMILY_H
#define LWC_ELEPHANT_FAMILY_H

#include "elephant/elephant_record.h"
#include "elephant/planes.h"

typedef lwc_elephant_key mode_key;
#define STORED_PART masks

typedef union {
    lwc_elephant_sliced message;
    struct {
        lwc_elephant_sliced header;
        lwc_stream_keys keys;
    } stream;
} window_state;

#if LWC_HAS_PLANES
enum { GROUP_SIZE = LWC_SORTED_PACKETS };
#define PLANES_BYTES                                                                               \
    (LWC_MAX_WIDTH * LWC_LANE_BYTES(LWC_ELEPHANT_MAX_BLOCK_BYTES, LWC_CHUNK_BLOCKS(LWC_MAX_WIDTH)))
#else
enum { GROUP_SIZE = LWC_MAX_WIDTH };
#endif

#endif
