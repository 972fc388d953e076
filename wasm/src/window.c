#include "window.h"

window_layout window;

EXPORT(key_address) void *key_address(void) {
    return window.key;
}

EXPORT(key_bytes) size_t key_bytes(void) {
    return sizeof window.key;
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

/* Erase the whole stack, and the window from `key` up to `used` bytes of data. */
EXPORT(wipe) void wipe(size_t used) {
    lwc_erase(stack_low, (uintptr_t)stack_high - (uintptr_t)stack_low);
    const size_t start = offsetof(window_layout, key);
    lwc_erase((uint8_t *)&window + start, offsetof(window_layout, data) - start + used);
    /* A call that the engine cut short, for lack of its own stack, left the pointer low. */
    __asm__ volatile(".globaltype __stack_pointer, i32\n"
                     "local.get %0\n"
                     "global.set __stack_pointer"
                     :
                     : "r"(stack_high));
}

EXPORT(wipe_many) void wipe_many(size_t used) {
    lwc_erase(&window.group, sizeof window.group);
    wipe(used);
}
