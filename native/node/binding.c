/* The add-on's exports, for ts/core/addon.ts: an object for each family of addon.h.
 *
 *     window_bytes, state_bytes, data_bytes, key_bytes, steps (their names)
 *     state_address(window), data_address(window)
 *     step, run_whole, run_many and add_records, each of (window, ...numbers, ...buffers)
 *
 * `window` is an ArrayBuffer of `window_bytes`. It and the other buffers are looked up anew at each
 * call. No JavaScript runs during one, so they cannot be detached or resized meanwhile.
 */
#include <lwc/dispatch.h>

#define NAPI_VERSION 8
#include <node_api.h>

#include "addon.h"
#include "backend.h"

_Thread_local void *lwc_addon_window;

typedef struct {
    const lwc_addon_family *family;
    /* What the buffer has in front of the window, to align it. */
    size_t padding;
    lwc_addon_arguments given;
} call;

static size_t buffer_bytes(const lwc_addon_family *family) {
    return family->window_bytes + LWC_WINDOW_ALIGNMENT;
}

/* A shared buffer is refused: another thread could change what has been checked. */
static bool read_buffer(napi_env env, napi_value value, lwc_addon_buffer *buffer) {
    bool is_unshared = false;
    void *bytes = NULL;
    const bool is_read = napi_is_arraybuffer(env, value, &is_unshared) == napi_ok && is_unshared &&
                         napi_get_arraybuffer_info(env, value, &bytes, &buffer->len) == napi_ok;
    buffer->bytes = bytes;
    return is_read;
}

/* Throws, and returns false, unless there are a window, `count` numbers, and then up to
 * `most_buffers` buffers.
 */
static bool read_call(call *c, napi_env env, napi_callback_info info, size_t count,
                      size_t most_buffers) {
    napi_value values[1 + LWC_MAX_NUMBERS + LWC_MAX_BUFFERS];
    size_t value_count = 1 + count + most_buffers;
    void *family = NULL;
    lwc_addon_buffer window = {0};
    bool is_valid = napi_get_cb_info(env, info, &value_count, values, NULL, &family) == napi_ok &&
                    value_count > count && value_count <= 1 + count + most_buffers &&
                    read_buffer(env, values[0], &window) && window.len == buffer_bytes(family);
    for (size_t i = 0; is_valid && i < count; i++) {
        is_valid = napi_get_value_uint32(env, values[1 + i], &c->given.numbers[i]) == napi_ok;
    }
    c->given.buffer_count = value_count - 1 - count;
    for (size_t i = 0; is_valid && i < c->given.buffer_count; i++) {
        lwc_addon_buffer *const buffer = &c->given.buffers[i];
        is_valid = read_buffer(env, values[1 + count + i], buffer) && buffer->bytes != window.bytes;
    }
    if (!is_valid) {
        napi_throw_type_error(env, NULL, "These are not the arguments that the add-on takes.");
        return false;
    }
    c->family = family;
    c->padding = -(uintptr_t)window.bytes % LWC_WINDOW_ALIGNMENT;
    c->given.memory = window.bytes + c->padding;
    return true;
}

/* NULL, which JavaScript sees as undefined, on a failure. */
static napi_value number(napi_env env, size_t value) {
    napi_value result = NULL;
    return napi_create_uint32(env, (uint32_t)value, &result) == napi_ok ? result : NULL;
}

static napi_value text(napi_env env, const char *value) {
    napi_value result = NULL;
    return napi_create_string_utf8(env, value, NAPI_AUTO_LENGTH, &result) == napi_ok ? result
                                                                                     : NULL;
}

static napi_value state_address(napi_env env, napi_callback_info info) {
    call c;
    return read_call(&c, env, info, 0, 0) ? number(env, c.padding + c.family->state_at) : NULL;
}

static napi_value data_address(napi_env env, napi_callback_info info) {
    call c;
    return read_call(&c, env, info, 0, 0) ? number(env, c.padding + c.family->data_at) : NULL;
}

static napi_value step(napi_env env, napi_callback_info info) {
    call c;
    return read_call(&c, env, info, 6, 0) ? number(env, c.family->step(&c.given)) : NULL;
}

static napi_value run_whole(napi_env env, napi_callback_info info) {
    call c;
    return read_call(&c, env, info, 4, 0) ? number(env, c.family->run_whole(&c.given)) : NULL;
}

static napi_value run_many(napi_env env, napi_callback_info info) {
    call c;
    return read_call(&c, env, info, 6, 1) ? number(env, c.family->run_many(&c.given)) : NULL;
}

static napi_value add_records(napi_env env, napi_callback_info info) {
    call c;
    return read_call(&c, env, info, LWC_MAX_NUMBERS, LWC_MAX_BUFFERS)
               ? number(env, c.family->add_records(&c.given))
               : NULL;
}

/* For the tests: the set of kernels that ran on this thread since the last call. */
static napi_value take_kernels_run(napi_env env, napi_callback_info info) {
    (void)info;
    const unsigned kernels = lwc_kernels_run;
    lwc_kernels_run = 0;
    return number(env, kernels);
}

static napi_value step_names(napi_env env, const lwc_addon_family *family) {
    napi_value names = NULL;
    bool is_made = napi_create_array(env, &names) == napi_ok;
    for (uint32_t i = 0; is_made && family->step_name(i); i++) {
        is_made = napi_set_element(env, names, i, text(env, family->step_name(i))) == napi_ok;
    }
    return is_made ? names : NULL;
}

static napi_property_descriptor constant(const char *name, napi_value value) {
    return (napi_property_descriptor){.utf8name = name, .value = value};
}

static napi_property_descriptor method(const char *name, napi_callback run, const void *data) {
    return (napi_property_descriptor){.utf8name = name, .method = run, .data = (void *)data};
}

static napi_value object_of(napi_env env, const napi_property_descriptor *members, size_t count) {
    napi_value object = NULL;
    return napi_create_object(env, &object) == napi_ok &&
                   napi_define_properties(env, object, count, members) == napi_ok
               ? object
               : NULL;
}

static napi_property_descriptor family_export(napi_env env, const lwc_addon_family *family) {
    const napi_property_descriptor members[] = {
        constant("window_bytes", number(env, buffer_bytes(family))),
        constant("state_bytes", number(env, family->state_bytes)),
        constant("data_bytes", number(env, family->data_bytes)),
        constant("key_bytes", number(env, family->key_bytes)),
        constant("steps", step_names(env, family)),
        method("state_address", state_address, family),
        method("data_address", data_address, family),
        method("step", step, family),
        method("run_whole", run_whole, family),
        method("run_many", run_many, family),
        method("add_records", add_records, family),
    };
    return constant(family->name, object_of(env, members, sizeof members / sizeof *members));
}

NAPI_MODULE_INIT() {
    (void)exports;
    const napi_property_descriptor members[] = {
        family_export(env, &lwc_addon_elephant),
        family_export(env, &lwc_addon_sponge),
        family_export(env, &lwc_addon_ascon_options),
        family_export(env, &lwc_addon_block),
        constant("instructions", text(env, lwc_backend_name(0))),
        method("take_kernels_run", take_kernels_run, NULL),
    };
    return object_of(env, members, sizeof members / sizeof *members);
}
