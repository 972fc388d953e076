/* An add-on for the tests, which shows what a call leaves on the native stack. */
#define NAPI_VERSION 8
#include <node_api.h>
#include <string.h>

enum { DEPTH = 256 * 1024, MAX_VALUES = 24 };

/* Paints what lies below the caller's frame, or copies it to `copy`. */
static __attribute__((noinline)) void visit_stack(unsigned char *copy) {
    unsigned char area[DEPTH];
    volatile unsigned char *at = area;
    __asm__ volatile("" : "+r"(at) : : "memory");
    for (size_t i = 0; i < DEPTH; i++) {
        if (copy) {
            copy[i] =
                at[i]; /* NOLINT(clang-analyzer-core.uninitialized.Assign): that is its job. */
        } else {
            at[i] = 0xA5;
        }
    }
}

/* residue(copy, call, ...arguments). `copy` is an ArrayBuffer of DEPTH bytes. */
static napi_value residue(napi_env env, napi_callback_info info) {
    napi_value values[MAX_VALUES];
    size_t count = MAX_VALUES;
    void *copy = NULL;
    napi_value result = NULL;
    napi_get_cb_info(env, info, &count, values, NULL, NULL);
    napi_get_arraybuffer_info(env, values[0], &copy, NULL);
    visit_stack(NULL);
    napi_call_function(env, values[0], values[1], count - 2, values + 2, &result);
    visit_stack(copy);
    return result;
}

/* The planted fault: leak(window, at) leaves 16 of its bytes on the stack. */
static napi_value leak(napi_env env, napi_callback_info info) {
    napi_value values[2];
    size_t count = 2;
    void *window = NULL;
    uint32_t at = 0;
    unsigned char frame[4096];
    napi_get_cb_info(env, info, &count, values, NULL, NULL);
    napi_get_arraybuffer_info(env, values[0], &window, NULL);
    napi_get_value_uint32(env, values[1], &at);
    memcpy(frame, (unsigned char *)window + at, 16);
    __asm__ volatile("" : : "r"(frame) : "memory");
    return NULL;
}

NAPI_MODULE_INIT() {
    const napi_property_descriptor members[] = {{.utf8name = "residue", .method = residue},
                                                {.utf8name = "leak", .method = leak}};
    napi_define_properties(env, exports, 2, members);
    return exports;
}
