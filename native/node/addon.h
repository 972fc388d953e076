/* What the binding knows of the core: a family of algorithms, and its calls on a window.
 *
 * A window is memory that JavaScript owns. No caller's buffer ever reaches C, and the add-on keeps
 * nothing between calls. These functions trust neither the numbers nor the window's bytes: whatever
 * does not fit gives LWC_ERR_ARGUMENT, and a state that no step left gives LWC_ERR_STATE.
 */
#ifndef LWC_ADDON_H
#define LWC_ADDON_H

#include <stddef.h>
#include <stdint.h>

enum { LWC_WINDOW_ALIGNMENT = 64 };

enum { LWC_MAX_NUMBERS = 10, LWC_MAX_BUFFERS = 128 };

/* One of the library's own. It is aligned for any number, and is not the window. */
typedef struct {
    uint8_t *bytes;
    size_t len;
} lwc_addon_buffer;

typedef struct {
    void *memory;
    /* The first is the row. Where WebAssembly has the same export, they are its arguments. */
    uint32_t numbers[LWC_MAX_NUMBERS];
    size_t buffer_count;
    lwc_addon_buffer buffers[LWC_MAX_BUFFERS];
} lwc_addon_arguments;

typedef uint32_t lwc_addon_call(const lwc_addon_arguments *given);

typedef struct {
    const char *name;
    size_t window_bytes;
    size_t state_at;
    size_t state_bytes;
    size_t data_at;
    size_t data_bytes;
    size_t key_bytes;
    /* NULL after the last. */
    const char *(*step_name)(size_t index);
    /* The step's index follows its five arguments. */
    lwc_addon_call *step;
    lwc_addon_call *run_whole;
    /* It reads the parcel in its one buffer, and puts the output at `data`. */
    lwc_addon_call *run_many;
    /* See records.h. */
    lwc_addon_call *add_records;
} lwc_addon_family;

extern const lwc_addon_family lwc_addon_elephant, lwc_addon_sponge, lwc_addon_ascon_options,
    lwc_addon_block;

/* The window of the call that this thread is in. */
extern _Thread_local void *lwc_addon_window;

#endif
