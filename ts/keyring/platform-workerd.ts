/** What envelopes run on in workerd. Where WebAssembly is refused, derivation falls back on JavaScript. */
import { builds } from "../generated/keyring-files.js";
import { builds as translated } from "../generated/keyring-js.js";
import { delirium } from "../generated/main-files.js";
import { derivationOn } from "./derivation.js";
import type { Platform } from "./suite.js";

export const platform: Platform = {
  derivation: derivationOn([...builds, ...translated]),
  defaultAlgorithm: delirium,
};
