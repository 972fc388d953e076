/** Which kernels make up each back end. The core records the ones that really run. */

/** In the order of the bits of `lwc_kernel_id`. */
const KERNELS = ["single", "word32", "word64", "simd128-x16", "simd128-4x4", "simd128-x128"];

const SPONGENT = {
  simd128: ["single", "simd128-x16", "simd128-x128"],
  scalar: ["single", "word64"],
  scalar32: ["single", "word32"],
};

export const LADDERS = {
  delirium: {
    simd128: ["single", "simd128-x16"],
    "simd128-4x4": ["single", "simd128-4x4"],
    scalar: ["single", "word64"],
    scalar32: ["single", "word32"],
  },
  dumbo: SPONGENT,
  jumbo: SPONGENT,
};

export function kernelNames(set: number) {
  return KERNELS.filter((_, bit) => (set >> bit) & 1);
}
