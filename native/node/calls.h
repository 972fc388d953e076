/* A family's calls, which addon.h describes. Its file includes this last, having defined
 * `steps` and `choose_ladder`, and then calls DEFINE_FAMILY.
 */
#ifndef LWC_ADDON_CALLS_H
#define LWC_ADDON_CALLS_H

#include "many.h"
#include "records.h"
#include "seal.h"

enum { STEP_COUNT = sizeof steps / sizeof *steps };

/* The loader runs it once for the process, before any thread can make a call. */
__attribute__((constructor)) static void choose_ladders(void) {
    for (size_t row = 0; row < ROW_COUNT; row++) {
        aeads[row].ladder = choose_ladder(aeads[row].ladder);
    }
}

static const char *step_name(size_t index) {
    return index < STEP_COUNT ? steps[index].name : NULL;
}

static uint32_t checked_step(const lwc_addon_arguments *given, lwc_mark mark) {
    const uint32_t *const numbers = given->numbers;
    const size_t row = numbers[0];
    const size_t in_len = numbers[1];
    const size_t out_len = numbers[2];
    const unsigned flags = numbers[3];
    if (in_len > DATA_BYTES || out_len > DATA_BYTES || numbers[5] >= STEP_COUNT) {
        return LWC_ERR_ARGUMENT;
    }
    const step_row *const step = &steps[numbers[5]];
    if (step->needs != NO_STATE && !is_sealed(sealed_state(), row, step->needs)) {
        return LWC_ERR_STATE;
    }
    if (step->fits && !step->fits(row, in_len, flags)) {
        return LWC_ERR_ARGUMENT;
    }
    if (step->starts != NO_STATE) {
        lwc_zero(&window.state, sizeof window.state);
    }
    const uint32_t result = (uint32_t)step->run(row, in_len, out_len, flags, numbers[4], mark);
    if ((uint8_t)result == LWC_OK && (step->needs | step->starts) != NO_STATE) {
        seal_state(row, step->starts ? step->starts : window.seal.kinds);
    }
    return result;
}

static uint32_t checked_whole(const lwc_addon_arguments *given, lwc_mark mark) {
    const uint32_t *const numbers = given->numbers;
    const size_t len = numbers[2];
    const size_t ad_len = numbers[3];
    return len <= DATA_BYTES && ad_len <= DATA_BYTES
               ? run_whole(numbers[0], numbers[1] != 0, len, ad_len, mark)
               : LWC_ERR_ARGUMENT;
}

static uint32_t checked_many(const lwc_addon_arguments *given, lwc_mark mark) {
    const uint32_t *const numbers = given->numbers;
    const lwc_aead *const aead = &aeads[numbers[0]];
    const size_t count = numbers[3];
    const size_t len = numbers[4];
    const size_t results_len = numbers[5];
    if (given->buffer_count != 1 || len > given->buffers[0].len ||
        !lies_within(results_len, count, DATA_BYTES)) {
        return LWC_ERR_ARGUMENT;
    }
    const parcel p = {.aead = aead,
                      .decrypts = numbers[1] != 0,
                      .written_nonce_len = numbers[2] != 0 ? aead->nonce_bytes : 0,
                      .bytes = given->buffers[0].bytes,
                      .len = len,
                      .results = window.data,
                      .results_len = results_len};
    const lwc_status status = run_parcel(p, count, mark);
    lwc_erase(window.keys, lwc_smaller(count, MAX_MESSAGES) * sizeof *window.keys);
    lwc_erase(window.messages, lwc_smaller(count, MAX_MESSAGES) * sizeof *window.messages);
    return status;
}

/* For the frames of the steps, which copy keys and states, and of Elephant's seek. */
enum { STEPS_STACK_BYTES = 2048 + 2 * LWC_HELPER_STACK_BYTES };

LWC_ALWAYS_INLINE uint32_t enter(uint32_t (*call)(const lwc_addon_arguments *given, lwc_mark mark),
                                 const lwc_addon_arguments *given) {
    if (given->numbers[0] >= ROW_COUNT) {
        return LWC_ERR_ARGUMENT;
    }
    lwc_addon_window = given->memory;
    lwc_guard guard;
    lwc_open_guard(&guard);
    lwc_mark_below(lwc_mark_of(&guard), STEPS_STACK_BYTES);
    const uint32_t result = LWC_APART(call)(given, lwc_mark_of(&guard));
    lwc_close_guard(&guard, LWC_OK);
    return result;
}

static uint32_t call_step(const lwc_addon_arguments *given) {
    return enter(checked_step, given);
}

static uint32_t call_whole(const lwc_addon_arguments *given) {
    return enter(checked_whole, given);
}

static uint32_t call_many(const lwc_addon_arguments *given) {
    return enter(checked_many, given);
}

static uint32_t call_records(const lwc_addon_arguments *given) {
    return enter(checked_records, given);
}

#define DEFINE_FAMILY(family)                                                                      \
    const lwc_addon_family lwc_addon_##family = {.name = #family,                                  \
                                                 .window_bytes = sizeof(window_layout),            \
                                                 .state_at = offsetof(window_layout, state),       \
                                                 .state_bytes = SEALED_BYTES,                      \
                                                 .data_at = offsetof(window_layout, data),         \
                                                 .data_bytes = DATA_BYTES,                         \
                                                 .key_bytes = STORED_KEY_BYTES,                    \
                                                 .step_name = step_name,                           \
                                                 .step = call_step,                                \
                                                 .run_whole = call_whole,                          \
                                                 .run_many = call_many,                            \
                                                 .add_records = call_records}

#endif
