/* Expands a call's seed into all the randomness that it needs, and spends it. */
#ifndef LWC_MASKED_GENERATOR_H
#define LWC_MASKED_GENERATOR_H

#include <lwc/masked.h>

#include "../../arch/duplex.h"
#include "../../arch/masked.h"

/* A sponge on plain Xoodoo: 32 bytes a permutation, and 16 that are never shown. */
typedef struct {
    lwc_duplex duplex;
    const lwc_duplex_kernel *kernel;
    /* The call's, for all that spends randomness. */
    lwc_mark mark;
} lwc_generator;

/* False if the source fails. */
bool lwc_seed(lwc_generator *generator, const lwc_random_source *source, lwc_mark mark);

enum { LWC_DRAW_WORDS = 8 };

/* `words` needs room up to the next multiple of LWC_DRAW_WORDS. */
void lwc_draw(lwc_generator *generator, uint32_t *words, size_t count);

/* Of up to a whole state. */
void lwc_refresh_with(lwc_generator *generator, const lwc_shares *value, size_t len);

void lwc_permute_with(lwc_generator *generator, const lwc_masked_kernel *kernel,
                      const lwc_shares *state);

bool lwc_compare_with(lwc_generator *generator, const lwc_shares *expected, const uint8_t *tag,
                      size_t len);

#endif
