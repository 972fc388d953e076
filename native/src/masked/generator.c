#include "generator.h"

#include "../backend.h"

_Static_assert(LWC_MASKED_SEED_BYTES == LWC_DRAW_WORDS * sizeof(uint32_t),
               "The seed fills the rate.");

bool lwc_seed(lwc_generator *generator, const lwc_random_source *source, lwc_mark mark) {
    lwc_mark_frame(mark);
    const lwc_duplex_kernel *const *kernel = lwc_choose_duplex_ladder(LWC_XOODOO_LADDERS)->kernels;
    while ((*kernel)->width > 1) {
        kernel++;
    }
    generator->kernel = *kernel;
    generator->mark = mark;
    lwc_zero(&generator->duplex, sizeof generator->duplex);
    return source && source->fill && source->fill(source->context, generator->duplex.state);
}

void lwc_draw(lwc_generator *generator, uint32_t *words, size_t count) {
    typedef uint32_t __attribute__((may_alias)) aligned_word;
    lwc_duplex *const lane = &generator->duplex;
    for (size_t at = 0; at < count; at += LWC_DRAW_WORDS) {
        generator->kernel->run(&lane, LWC_DUPLEX_PERMUTE, 1, generator->mark);
        LWC_UNROLL
        for (size_t i = 0; i < LWC_DRAW_WORDS; i++) {
            words[at + i] = ((const aligned_word *)lane->state)[i];
        }
    }
}
