/* What the steps share. They are the core's side of ts/core/seam.ts, written once for its two
 * hosts: the WebAssembly modules (wasm/src/) and the Node-API add-on (native/node/). A host's
 * window.h gives
 *
 *     window    with a `state` of the family's type, and `data`
 *     aeads     the table, in which a row is an algorithm on one ladder
 *     EXPORT    what makes a function one of the host's calls
 *     INTERNAL  the linkage of a function that the steps' files share
 *
 * The host checks every length, and wipes the window, and the stack down to the mark.
 */
#ifndef LWC_STEP_H
#define LWC_STEP_H

#include "window.h"

/* An expanded key as TypeScript keeps it lacks the pointers, and so suits every row. */
enum { STORED_KEY_BYTES = sizeof(((mode_key *)0)->STORED_PART) };

static inline mode_key load_key(const lwc_aead *aead, const uint8_t *stored) {
    mode_key key;
    key.instance = aead->instance;
    key.backend = aead->ladder;
    lwc_copy(&key.STORED_PART, stored, STORED_KEY_BYTES);
    return key;
}

/* Every step has this signature. It works on `state`, finds `in_len` bytes in `data`, and leaves up
 * to `out_len` bytes in their place.
 */
#define STEP(name)                                                                                 \
    EXPORT(name)                                                                                   \
    size_t name(UNUSED size_t row, UNUSED size_t in_len, UNUSED size_t out_len,                    \
                UNUSED unsigned flags, UNUSED uint32_t argument, UNUSED lwc_mark mark)
#define UNUSED __attribute__((unused))

/* A step's flags. ts/core/seam.ts explains them. */
enum { DECRYPTS = 1, CONTINUES = 2, ENDS = 4, HAS_AD = 8, HAS_TEXT = 16 };

/* A step's result. One without output may return its status as it is. */
static inline size_t outcome(lwc_status status, size_t written) {
    return status == LWC_OK ? written << 8 : status;
}

/* Every mode's state begins with it. */
static inline lwc_sliced *sliced(void) {
    return (lwc_sliced *)&window.state;
}

/* `tag` is read only when decrypting. */
INTERNAL lwc_status start_sliced(const lwc_aead *aead, unsigned flags, const void *key,
                                 const uint8_t *nonce, const uint8_t *tag, lwc_mark mark);

#endif
