/* SUNDAE takes two passes: one for the tag, and one that adds the keystream, which starts from the
 * tag. COLM takes one, in slices of whole runs. Both make plaintext before they have verified it.
 */
#ifndef LWC_BLOCK_RECORD_H
#define LWC_BLOCK_RECORD_H

#include "colm.h"
#include "../record.h"
#include "sundae.h"

typedef struct {
    lwc_sliced sliced;
    lwc_sundae_state tag;
    uint8_t keystream[LWC_BLOCK_BYTES];
} lwc_sundae_sliced;

typedef struct {
    lwc_sliced sliced;
    lwc_block_state state;
} lwc_colm_sliced;

extern const lwc_mode lwc_sundae_record, lwc_colm_record;

#endif
