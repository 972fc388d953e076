/** What envelopes run on with inlined modules. Where WebAssembly is refused, derivation falls back on JavaScript. */
// biome-ignore-all assist/source/organizeImports: a bundle packs best with the modules first.
import { delirium } from "../generated/main-inlined.js";
import { builds } from "../generated/keyring-inlined.js";
import { builds as translated } from "../generated/keyring-js.js";
import { derivationOn } from "./derivation.js";
import type { Platform } from "./suite.js";

export const platform: Platform = {
  derivation: derivationOn([...builds, ...translated]),
  defaultAlgorithm: delirium,
};
