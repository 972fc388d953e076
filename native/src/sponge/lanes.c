#include "lanes.h"

void lwc_share_out_steps(lwc_group *group, lwc_duplex_op op, size_t rate) {
    for (bool is_done = false; !is_done;) {
        lwc_duplex *busy[LWC_MAX_LANES];
        size_t count = 0;
        for (size_t i = 0; i < lwc_lane_count(group); i++) {
            if (group->lanes[i].steps > 0) {
                busy[count++] = &group->lanes[i].duplex;
            }
        }
        if (count == 0) {
            return;
        }
        const lwc_duplex_kernel *const *kernel = group->backend->kernels;
        while (LWC_MAX_LANES > 1 && (*kernel)->width > count) {
            kernel++;
        }
        const size_t width = LWC_MAX_LANES > 1 ? (*kernel)->width : 1;
        size_t steps = SIZE_MAX;
        for (size_t i = 0; i < width; i++) {
            const size_t own = ((lwc_lane *)busy[i])->steps;
            steps = own < steps ? own : steps;
        }
        lwc_trace_kernel((*kernel)->id);
        (*kernel)->run(busy, op, steps, group->mark);
        is_done = width == count;
        for (size_t i = 0; i < width; i++) {
            lwc_lane *const lane = (lwc_lane *)busy[i];
            lane->steps -= steps;
            is_done = is_done && lane->steps == 0;
            if (rate > 0) {
                lwc_pass_over(lane, op, steps * rate);
            }
        }
    }
}

#if LWC_INLINES_LANES
/* Returns how many of `len` bytes it took. */
LWC_ALWAYS_INLINE size_t take_words(lwc_text_word *state, lwc_text_word *out,
                                    const lwc_text_word *in, size_t len, lwc_duplex_op op) {
    const lwc_text_word *const end = in + len / sizeof *in;
    for (; op == LWC_DUPLEX_ENCRYPT && in != end; state++) {
        *out++ = *state ^= *in++;
    }
    for (; op == LWC_DUPLEX_DECRYPT && in != end; state++) {
        const uint32_t input = *in++;
        *out++ = *state ^ input;
        *state = input;
    }
    for (; in != end; state++) {
        *state ^= *in++;
    }
    return len - len % sizeof *in;
}

/* Take as much text as the open block has room for. */
static void fill_block(lwc_lane *lane, lwc_duplex_op op, size_t rate) {
    const size_t len = lwc_smaller(lane->len, rate - lane->taken);
    uint8_t *const state = lane->duplex.state + lane->taken;
    uint8_t *const out = op >= LWC_DUPLEX_ENCRYPT ? lane->duplex.out : NULL;
    const uint8_t *const in = lane->duplex.in;
    if (len == 0) {
        return;
    }
    lane->taken += len;
    lwc_pass_over(lane, op, len);
    size_t at = 0;
    if (lwc_moves_words((uintptr_t)state | (uintptr_t)in | (uintptr_t)out)) {
        at = take_words((void *)state, (void *)out, (const void *)in, len, op);
    }
    for (; at < len; at++) {
        const uint8_t input = in[at];
        const uint8_t sum = state[at] ^ input;
        state[at] = op == LWC_DUPLEX_DECRYPT ? input : sum;
        if (out) {
            out[at] = sum;
        }
    }
}
#else
/* The same, through block.h. */
static void fill_block(lwc_lane *lane, lwc_duplex_op op, size_t rate) {
    while (lane->len > 0 && lane->taken < rate) {
        /* block.h moves no more than this at once. */
        const size_t room = rate - lane->taken < 32 ? rate - lane->taken : 32;
        const size_t len = lane->len < room ? lane->len : room;
        uint8_t *const state = lane->duplex.state + lane->taken;
        if (op >= LWC_DUPLEX_ENCRYPT) {
            lwc_xor_bytes(lane->duplex.out, state, lane->duplex.in, len);
        }
        if (op == LWC_DUPLEX_ENCRYPT) {
            lwc_copy_bytes(state, lane->duplex.out, len);
        } else {
            lwc_xor_bytes(state, state,
                          op == LWC_DUPLEX_DECRYPT ? lane->duplex.out : lane->duplex.in, len);
        }
        lane->taken += len;
        lwc_pass_over(lane, op, len);
    }
}
#endif

void lwc_take_text(lwc_group *group, lwc_duplex_op op, size_t rate, lwc_turn *turn) {
    size_t is_left = 0;
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        fill_block(&group->lanes[i], op, rate);
        is_left |= group->lanes[i].len;
    }
    if (!is_left) {
        return;
    }
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        group->lanes[i].steps = group->lanes[i].len / rate;
    }
    lwc_run_steps(group, op, rate);
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        group->lanes[i].steps = group->lanes[i].len > 0;
    }
    turn(group);
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        if (group->lanes[i].len > 0) {
            group->lanes[i].taken = 0;
            fill_block(&group->lanes[i], op, rate);
        }
    }
}

void lwc_open_single(lwc_group *group, const lwc_sponge_backend *backend, const lwc_sponge *sponge,
                     lwc_mark mark) {
    lwc_mark_frame(mark);
    group->backend = backend;
    group->mark = mark;
    group->count = 1;
    group->lanes[0] = (lwc_lane){.taken = sponge->taken};
    lwc_copy(group->lanes[0].duplex.state, sponge->bytes, sizeof sponge->bytes);
}

void lwc_close_single(lwc_group *group, lwc_sponge *sponge) {
    lwc_copy(sponge->bytes, group->lanes[0].duplex.state, sizeof sponge->bytes);
    sponge->taken = (uint8_t)group->lanes[0].taken;
}
