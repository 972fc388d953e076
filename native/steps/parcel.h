/* Many messages in one call. ts/core/parcel.ts writes the parcel, which ends in a record. The
 * output is the results, and then a status byte for each record. A message
 * that fails leaves zeros in its place.
 */
#ifndef LWC_PARCEL_H
#define LWC_PARCEL_H

#include "step.h"

/* Places are offsets in the parcel, or in the results. */
typedef struct {
    uint32_t previous_end;
    /* NO_KEY for a message that must fail. */
    uint32_t nonce_at;
    uint32_t in_at;
    uint32_t in_len;
    uint32_t ad_at;
    uint32_t ad_len;
    uint32_t result_at;
    uint8_t key[(STORED_KEY_BYTES + 15) / 16 * 16];
} record;

#define NO_KEY UINT32_MAX

#endif
