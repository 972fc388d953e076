/* Drives a group of sponges through the kernels, side by side where their lengths allow.
 *
 * A block stays open until more data needs its place, so input may be cut anywhere, and the
 * mode pads only when it knows that a phase has ended.
 */
#ifndef LWC_SPONGE_LANES_H
#define LWC_SPONGE_LANES_H

#include <lwc/sponge.h>

#include "../backend.h"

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

/* Do each lane's `steps`, which may be 0, and pass over `rate` bytes of its text for each. */
void lwc_run_steps(lwc_group *group, lwc_duplex_op op, size_t rate);

/* Permute every lane in full, and open a new block. */
void lwc_permute_all(lwc_group *group);

/* Leaves a full block behind in each lane whose `steps` is 1, as the fused loops do. */
typedef void lwc_turn(lwc_group *group);

/* Take all of each lane's text. `duplex.out` matters only when encrypting or decrypting. */
void lwc_take_text(lwc_group *group, lwc_duplex_op op, size_t rate, lwc_turn *turn);

/* For objects that hold one sponge between calls. Closing erases the group. */
void lwc_open_single(lwc_group *group, const lwc_sponge_backend *backend, const lwc_sponge *sponge);
void lwc_close_single(lwc_group *group, lwc_sponge *sponge);

#endif
