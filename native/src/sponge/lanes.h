/* Drives a group of sponges through the kernels, side by side where their lengths allow.
 *
 * A block stays open until more data needs its place, so input may be cut anywhere, and the
 * mode pads only when it knows that a phase has ended.
 */
#ifndef LWC_SPONGE_LANES_H
#define LWC_SPONGE_LANES_H

#include <lwc/sponge.h>

#include "../backend.h"
#include "word_moves.h"

/* Both modes begin their padding with this byte. */
enum { LWC_SPONGE_PADDING = 0x01 };

typedef struct {
    lwc_duplex duplex;
    /* What is left at duplex.in. */
    size_t len;
    /* How much of the open block is used. */
    size_t taken;
    /* For lwc_run_steps. */
    size_t steps;
    const uint8_t *key;
} lwc_lane;

typedef struct {
    const lwc_sponge_backend *backend;
    lwc_mark mark;
    size_t count;
    lwc_lane lanes[LWC_MAX_LANES];
} lwc_group;

/* A constant where there is one lane, which removes the loops. */
static inline size_t lwc_lane_count(const lwc_group *group) {
    return LWC_MAX_LANES > 1 ? group->count : 1;
}

static inline void lwc_pad(lwc_lane *lane) {
    lane->duplex.state[lane->taken] ^= LWC_SPONGE_PADDING;
}

static inline void lwc_pass_over(lwc_lane *lane, lwc_duplex_op op, size_t len) {
    lane->duplex.in += len;
    lane->len -= len;
    if (op >= LWC_DUPLEX_ENCRYPT) {
        lane->duplex.out += len;
    }
}

void lwc_share_out_steps(lwc_group *group, lwc_duplex_op op, size_t rate);

/* Do each lane's `steps`, which may be 0, and pass over `rate` bytes of its text for each. */
LWC_ALWAYS_INLINE void lwc_run_steps(lwc_group *group, lwc_duplex_op op, size_t rate) {
    if (!LWC_INLINES_LANES) {
        lwc_share_out_steps(group, op, rate);
    } else if (group->lanes[0].steps > 0) {
        lwc_lane *const lane = group->lanes;
        const size_t steps = lane->steps;
        const lwc_duplex_kernel *const kernel = group->backend->kernels[0];
        lwc_trace_kernel(kernel->id);
        kernel->run(&(lwc_duplex *){&lane->duplex}, op, steps, group->mark);
        if (rate > 0) {
            lwc_pass_over(lane, op, steps * rate);
        }
    }
}

/* Permute every lane in full, and open a new block. */
LWC_INLINE void lwc_permute_all(lwc_group *group) {
    for (size_t i = 0; i < lwc_lane_count(group); i++) {
        group->lanes[i].steps = 1;
        group->lanes[i].taken = 0;
    }
    lwc_run_steps(group, LWC_DUPLEX_PERMUTE, 0);
}

/* Leaves a full block behind in each lane whose `steps` is 1, as the fused loops do. */
typedef void lwc_turn(lwc_group *group);

/* Take all of each lane's text. `duplex.out` matters only when encrypting or decrypting. */
void lwc_take_text(lwc_group *group, lwc_duplex_op op, size_t rate, lwc_turn *turn);

/* For objects that hold one sponge between calls. */
void lwc_open_single(lwc_group *group, const lwc_sponge_backend *backend, const lwc_sponge *sponge,
                     lwc_mark mark);
void lwc_close_single(lwc_group *group, lwc_sponge *sponge);

#endif
