/* The add-on as a host of native/steps/. Each family's file includes this, and then the steps
 * themselves, so that they are compiled for its types. Before that it includes its family.h, and
 * defines DATA_BYTES: the most input that one call takes.
 */
#ifndef LWC_ADDON_WINDOW_H
#define LWC_ADDON_WINDOW_H

#include "addon.h"
#include "record.h"

#define EXPORT(name) static
#define INTERNAL static

/* What a state can do. */
typedef enum { NO_STATE = 0, MESSAGE = 1, STREAM = 2, MAC = 4, CYCLIST = 8, HASH = 16 } state_kind;

/* A state holds pointers and indices, and rests with JavaScript between steps. */
typedef struct {
    uint64_t kinds;
    uint64_t checksum;
} state_seal;

/* So many run together. More than 512 would fill no further lane, and cost misses of the cache. */
enum { MAX_MESSAGES = GROUP_SIZE < 512 ? GROUP_SIZE : 512 };

/* All of it is secret, and zero between calls. TypeScript wipes from `state` or `data` on.
 */
typedef struct {
    lwc_message messages[MAX_MESSAGES];
    mode_key keys[MAX_MESSAGES];
    _Alignas(8) window_state state;
    _Alignas(8) state_seal seal;
    /* Input, as much output, and room for the tags of a stream's smallest chunks. */
    _Alignas(LWC_WINDOW_ALIGNMENT) uint8_t data[2 * DATA_BYTES + DATA_BYTES / 8];
} window_layout;

#define window (*(window_layout *)lwc_addon_window)

/* Constant once the add-on has loaded. States point into it, from any thread. */
static lwc_aead aeads[] = {
#include ROWS
};

enum { ROW_COUNT = sizeof aeads / sizeof *aeads };

typedef size_t step_function(size_t row, size_t in_len, size_t out_len, unsigned flags,
                             uint32_t argument, lwc_mark mark);

/* A step, and what it takes for granted. */
typedef struct {
    const char *name;
    step_function *run;
    state_kind needs;
    /* A set. With none, the state stays of the kinds that it was. */
    unsigned starts;
    /* NULL if any input will do. */
    bool (*fits)(size_t row, size_t in_len, unsigned flags);
} step_row;

#define STEP_ROW(name, ...) {#name, name, __VA_ARGS__}

#endif
