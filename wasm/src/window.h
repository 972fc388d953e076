/* The only memory, besides the stack, that ever holds a secret. It is all zero between calls:
 * ts/core/window.ts fills it, calls one export, reads the result and calls `wipe`. It also checks
 * every length.
 */
#ifndef LWC_WASM_WINDOW_H
#define LWC_WASM_WINDOW_H

#include "record.h"

/* From the folder of the module's mode. */
#include "family.h"

#define EXPORT(name) __attribute__((export_name(#name)))

/* The module's table, in wasm/generated/. A row is an algorithm on one ladder. */
extern const lwc_aead aeads[];

/* The most input that one call takes. Many messages need as much again for their results. */
#ifndef DATA_BYTES
#define DATA_BYTES (96 * 1024)
#endif

/* Each kind of call wipes from `state` or `data` on. What comes before them is not on the stack,
 * which even the shortest call has to wipe, and says itself how much of it was used.
 */
typedef struct {
    size_t group_len;
    lwc_message messages[GROUP_SIZE];
#ifdef PLANES_BYTES
    size_t planes_len;
    _Alignas(LWC_PLANE_ALIGNMENT) uint8_t planes[PLANES_BYTES];
#endif
    window_state state;
    _Alignas(64) uint8_t data[2 * DATA_BYTES];
} window_layout;

extern window_layout window;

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
                UNUSED unsigned flags, UNUSED uint32_t argument)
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
lwc_status start_sliced(const lwc_aead *aead, unsigned flags, const void *key, const uint8_t *nonce,
                        const uint8_t *tag);

#endif
