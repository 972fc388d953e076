/* The only memory, besides the stack, that ever holds a secret. It is all zero between calls:
 * ts/core/window.ts fills it, calls one export, reads the result and calls `wipe`. It also checks
 * every length.
 */
#ifndef LWC_WASM_WINDOW_H
#define LWC_WASM_WINDOW_H

#include "record.h"

/* From the folder of the module's mode in native/steps/. */
#include "family.h"

#define EXPORT(name) __attribute__((export_name(#name)))
#define INTERNAL

/* The module's table, in wasm/generated/. */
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

#endif
