import { createAead } from "../aead.js";
import { scalar, simd } from "../generated/spongent.js";
import type { Aead } from "../types.js";

/** `index` is the instance's place in wasm/spongent.c. */
function onSpongent(title: string, blockLength: number, index: number): Aead {
  return createAead({
    name: title.toLowerCase(),
    title,
    keyLength: 16,
    nonceLength: 12,
    tagLength: 8,
    blockLength,
    entries: [
      { backend: "simd128", build: simd, index },
      { backend: "scalar", build: scalar, index },
    ],
  });
}

/** Elephant v2 on Spongent-π[160], with an 8-byte tag. */
export const dumbo: Aead = /* @__PURE__ */ onSpongent("Dumbo", 20, 0);

/** Elephant v2 on Spongent-π[176], with an 8-byte tag. */
export const jumbo: Aead = /* @__PURE__ */ onSpongent("Jumbo", 22, 1);
