/* The storage that a module of a block cipher needs. */
#ifndef LWC_BLOCK_FAMILY_H
#define LWC_BLOCK_FAMILY_H

#include <lwc/ciphers.h>

#include "block/block_record.h"
#include "block/lightmac.h"

typedef lwc_block_key mode_key;
#define STORED_PART expanded

typedef union {
    lwc_sundae_sliced sundae;
    lwc_colm_sliced colm;
    lwc_lightmac_state mac;
    lwc_aes128_key aes;
    lwc_gift128_key gift;
} window_state;

enum { GROUP_SIZE = LWC_BLOCK_GROUP };

#endif
