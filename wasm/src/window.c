#include "step.h"

/* At the same address in each build, whatever its constants, so that they pack better together. */
_Alignas(4096) window_layout window;

#ifdef PLANES_BYTES
uint8_t *lwc_borrow_planes(size_t len) {
    window.planes_len = len;
    return window.planes;
}
#endif

EXPORT(key_bytes) size_t key_bytes(void) {
    return STORED_KEY_BYTES;
}

EXPORT(state_address) void *state_address(void) {
    return &window.state;
}

EXPORT(state_bytes) size_t state_bytes(void) {
    return sizeof window.state;
}

EXPORT(data_address) void *data_address(void) {
    return window.data;
}

EXPORT(data_bytes) size_t data_bytes(void) {
    return DATA_BYTES;
}

/* From the linker. The stack comes first in memory, so a call that outgrew it would trap
 * and not leave secrets elsewhere.
 */
extern uint8_t stack_low[] __asm__("__stack_low");
extern uint8_t stack_high[] __asm__("__stack_high");

/* Erase the whole stack, a part of the window, and what else the call has used of it. */
EXPORT(wipe) void wipe(uint8_t *from, const uint8_t *to) {
    lwc_erase(stack_low, (uintptr_t)stack_high - (uintptr_t)stack_low);
    lwc_erase(from, (size_t)(to - from));
    if (window.group_len > 0) {
        lwc_erase(window.messages, window.group_len * sizeof *window.messages);
        window.group_len = 0;
    }
#ifdef PLANES_BYTES
    if (window.planes_len > 0) {
        lwc_erase(window.planes, window.planes_len);
        window.planes_len = 0;
    }
#endif
    /* A call that the engine cut short, for lack of its own stack, left the pointer low. */
    __asm__ volatile(".globaltype __stack_pointer, i32\n"
                     "local.get %0\n"
                     "global.set __stack_pointer"
                     :
                     : "r"(stack_high));
}
