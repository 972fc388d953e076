/* Each use of randomness draws it, and hands it to a kernel. */
#include "../aead.h"
#include "generator.h"

static size_t room_for(size_t words) {
    return (words + LWC_DRAW_WORDS - 1) / LWC_DRAW_WORDS * LWC_DRAW_WORDS;
}

void lwc_refresh_with(lwc_generator *generator, const lwc_shares *value, size_t len) {
    uint32_t random[2 * LWC_DRAW_WORDS];
    lwc_draw(generator, random, (len + 3) / 4);
    lwc_refresh(value, (const uint8_t *)random, len);
}

void lwc_permute_with(lwc_generator *generator, const lwc_masked_kernel *kernel,
                      const lwc_shares *state) {
    /* Spongent needs three times as much as the others, who should not pay for it in stack. */
    uint32_t *const random = __builtin_alloca(room_for(kernel->random_words) * sizeof *random);
    lwc_draw(generator, random, kernel->random_words);
    kernel->permute(state, random, generator->mark);
}

bool lwc_compare_with(lwc_generator *generator, const lwc_shares *expected, const uint8_t *tag,
                      size_t len) {
    uint32_t random[LWC_COMPARISON_RANDOM_WORDS];
    lwc_draw(generator, random, LWC_COMPARISON_RANDOM_WORDS);
    return lwc_make_public(lwc_masked_equals(expected, tag, len, random, generator->mark));
}
