/* What surrounds a call that handles secrets. A compiler leaves them on the stack, in buffers and
 * in spills that have no name. So the work runs below a frame that touches none, and that frame
 * then zeroes the stack down to the call's mark (arch/mark.h). Where the processor has a mode of
 * data-independent timing, the work also runs in that.
 *
 * test/security/secrets/residue.c checks that this is enough, and excess.c that it is no more.
 */
#ifndef LWC_GUARD_H
#define LWC_GUARD_H

#include <lwc/common.h>

#include "../arch/mark.h"
#include "../arch/timing.h"
#include "../arch/wipe_stack.h"

#if LWC_CALLER_WIPES_STACK
typedef struct {
} lwc_guard;

LWC_ALWAYS_INLINE void lwc_open_guard(lwc_guard *guard) {
    (void)guard;
}

LWC_ALWAYS_INLINE lwc_mark lwc_mark_of(lwc_guard *guard) {
    (void)guard;
    return (lwc_mark){};
}

LWC_ALWAYS_INLINE lwc_status lwc_close_guard(lwc_guard *guard, lwc_status status) {
    (void)guard;
    return status;
}

#define LWC_APART(function) (function)
#else
typedef struct {
    uintptr_t lowest;
#if LWC_STEADIES_TIMING
    bool has_steadied;
#endif
} lwc_guard;

/* The mark begins low enough for a function with no more than a helper's frame. */
LWC_ALWAYS_INLINE void lwc_open_guard(lwc_guard *guard) {
    guard->lowest = lwc_stack_pointer() - LWC_HELPER_STACK_BYTES;
#if LWC_STEADIES_TIMING
    guard->has_steadied = lwc_steady_timing();
#endif
}

LWC_ALWAYS_INLINE lwc_mark lwc_mark_of(lwc_guard *guard) {
    return (lwc_mark){&guard->lowest};
}

LWC_ALWAYS_INLINE lwc_status lwc_close_guard(lwc_guard *guard, lwc_status status) {
    status = lwc_wipe_stack(status, guard->lowest);
#if LWC_STEADIES_TIMING
    if (guard->has_steadied) {
        lwc_release_timing();
    }
#endif
    return status;
}

/* The function, as a pointer that the compiler cannot see through. Inlined, as link-time
 * optimisation would have it, its secrets would lie above the wipe.
 */
#define LWC_APART(function)                                                                        \
    __extension__({                                                                                \
        __typeof__(&*(function)) lwc_hidden = (function);                                          \
        __asm__("" : "+r"(lwc_hidden));                                                            \
        lwc_hidden;                                                                                \
    })
#endif

/* Calls `function` under a guard of its own, with a mark after the arguments. Gives its status. */
#define LWC_WIPING(function, ...)                                                                  \
    __extension__({                                                                                \
        lwc_guard lwc_own;                                                                         \
        lwc_open_guard(&lwc_own);                                                                  \
        lwc_close_guard(&lwc_own, LWC_APART(function)(__VA_ARGS__, lwc_mark_of(&lwc_own)));        \
    })

#endif
