/* The indices are repeated in ts/algorithms.ts. */
#include "sponge/cyclist.h"
#include "window.h"

const cipher ciphers[] = {
    {&lwc_xoodyak_instance, LWC_XOODOO_LADDERS, &lwc_stream_xoodyak},
};

/* The Cyclist object is in `state`. To make a keyed one, `data` holds key, id and counter. */
EXPORT(cyclist_start) lwc_status cyclist_start(size_t key_len, size_t id_len, size_t counter_len) {
    if (key_len == 0) {
        lwc_cyclist_init_hash(&window.state.cyclist);
        return LWC_OK;
    }
    const uint8_t *const id = window.data + key_len;
    return lwc_cyclist_init_keyed(&window.state.cyclist, window.data, key_len, id, id_len,
                                  id + id_len, counter_len);
}

/* In place, on `data`. */
EXPORT(cyclist_run) lwc_status cyclist_run(lwc_cyclist_call call, bool continues, size_t len) {
    return lwc_cyclist_run(&window.state.cyclist, call, continues, window.data, window.data, len);
}
