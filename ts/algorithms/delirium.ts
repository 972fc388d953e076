import { createAead } from "../aead.js";
import { scalar, simd } from "../generated/keccak.js";
import type { Aead } from "../types.js";

/** Elephant v2 on Keccak-f[200], with a 16-byte tag. The one to pick when free to choose. */
export const delirium: Aead = /* @__PURE__ */ createAead({
  name: "delirium",
  title: "Delirium",
  keyLength: 16,
  nonceLength: 12,
  tagLength: 16,
  blockLength: 25,
  // The indices are those of wasm/keccak.c.
  entries: [
    { backend: "simd128", build: simd, index: 0 },
    { backend: "simd128-4x4", build: simd, index: 1 },
    { backend: "scalar", build: scalar, index: 0 },
  ],
});
