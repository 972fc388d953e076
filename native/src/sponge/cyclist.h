/* One call of a Cyclist object, in pieces. */
#ifndef LWC_SPONGE_CYCLIST_H
#define LWC_SPONGE_CYCLIST_H

#include <stdbool.h>

#include <lwc/cyclist.h>

/* Those from ENCRYPT on need a key. */
typedef enum {
    LWC_CYCLIST_NO_CALL,
    LWC_CYCLIST_ABSORB,
    LWC_CYCLIST_SQUEEZE,
    LWC_CYCLIST_ENCRYPT,
    LWC_CYCLIST_DECRYPT,
    LWC_CYCLIST_SQUEEZE_KEY,
    LWC_CYCLIST_RATCHET,
} lwc_cyclist_call;

/* Begin a call, or if it `continues`, go on with the last one as though its input or output
 * had been longer. `out` or `in` is ignored where the call has none.
 */
lwc_status lwc_cyclist_run(lwc_cyclist *cyclist, lwc_cyclist_call call, bool continues,
                           uint8_t *out, const uint8_t *in, size_t len);

#endif
