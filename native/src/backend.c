/* Which kernel runs when. Every threshold stands here; docs/performance.md says how
 * they are measured.
 */
#include "backend.h"

#if LWC_HAS_SIMD128
const lwc_backend lwc_delirium_simd128 = {
    "simd128", {{&lwc_keccak200_x16_simd128, 3}, {&lwc_keccak200_x1_simd128, 1}}, 48};
const lwc_backend lwc_delirium_simd128_4x4 = {
    "simd128-4x4", {{&lwc_keccak200_4x4_simd128, 3}, {&lwc_keccak200_x1_simd128, 1}}, 48};
const lwc_backend lwc_dumbo_simd128 = {"simd128",
                                       {{&lwc_spongent160_x128_simd128, 65},
                                        {&lwc_spongent160_x16_simd128, 2},
                                        {&lwc_spongent160_x1, 1}},
                                       0};
const lwc_backend lwc_jumbo_simd128 = {"simd128",
                                       {{&lwc_spongent176_x128_simd128, 49},
                                        {&lwc_spongent176_x16_simd128, 2},
                                        {&lwc_spongent176_x1, 1}},
                                       0};
#endif

const lwc_backend lwc_delirium_scalar = {
    "scalar", {{&lwc_keccak200_x8, 2}, {&lwc_keccak200_x1, 1}}, 24};
const lwc_backend lwc_dumbo_scalar = {
    "scalar", {{&lwc_spongent160_x64, 7}, {&lwc_spongent160_x1, 1}}, 0};
const lwc_backend lwc_jumbo_scalar = {
    "scalar", {{&lwc_spongent176_x64, 8}, {&lwc_spongent176_x1, 1}}, 0};

const lwc_backend lwc_delirium_scalar32 = {
    "scalar32", {{&lwc_keccak200_x4, 2}, {&lwc_keccak200_x1, 1}}, 12};
const lwc_backend lwc_dumbo_scalar32 = {
    "scalar32", {{&lwc_spongent160_x32, 7}, {&lwc_spongent160_x1, 1}}, 0};
const lwc_backend lwc_jumbo_scalar32 = {
    "scalar32", {{&lwc_spongent176_x32, 7}, {&lwc_spongent176_x1, 1}}, 0};

/* A macro, because the back ends that a target lacks are not declared. */
#if LWC_HAS_SIMD128
#define FASTEST(simd128, scalar, scalar32) (&(simd128))
#elif LWC_HAS_WORD64
#define FASTEST(simd128, scalar, scalar32) (&(scalar))
#else
#define FASTEST(simd128, scalar, scalar32) (&(scalar32))
#endif

const lwc_backend *lwc_delirium_backend(void) {
    return FASTEST(lwc_delirium_simd128, lwc_delirium_scalar, lwc_delirium_scalar32);
}

const lwc_backend *lwc_dumbo_backend(void) {
    return FASTEST(lwc_dumbo_simd128, lwc_dumbo_scalar, lwc_dumbo_scalar32);
}

const lwc_backend *lwc_jumbo_backend(void) {
    return FASTEST(lwc_jumbo_simd128, lwc_jumbo_scalar, lwc_jumbo_scalar32);
}

#ifdef LWC_TRACE_KERNELS
unsigned lwc_kernels_run;
#endif

void lwc_permute_blocks(const lwc_backend *backend, uint8_t *blocks, size_t count,
                        size_t block_bytes) {
    const lwc_rung *rung = backend->rungs;
    while (count > 0) {
        while (count < rung->min_blocks) {
            rung++;
        }
        const size_t width = rung->kernel->width;
        const size_t taken = count < width ? count : width;
#ifndef LWC_CALLER_WIPES_STACK
        /* Blocks never mix, but the spare ones must not be read uninitialised. */
        lwc_zero(blocks + taken * block_bytes, (width - taken) * block_bytes);
#endif
        lwc_trace_kernel(rung->kernel);
        rung->kernel->permute(blocks);
        blocks += taken * block_bytes;
        count -= taken;
    }
}
