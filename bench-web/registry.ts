/** The algorithms that the suite and the pages offer. A test keeps it complete. */
import { type Aead, delirium, dumbo, jumbo } from "elephant-lwc";
import * as js from "elephant-lwc/js";

export interface Registered {
  readonly aead: Aead;
  /** The same algorithm from `elephant-lwc/js`. */
  readonly inJavaScript: Aead;
  /** The model's last 8 bytes of output for a counting key, nonce and message. */
  readonly answer: string;
}

/** The recommended one comes first. */
export const REGISTRY: readonly Registered[] = [
  { aead: delirium, inJavaScript: js.delirium, answer: "214bd612099a1d46" },
  { aead: dumbo, inJavaScript: js.dumbo, answer: "376aa9888f6dcd1e" },
  { aead: jumbo, inJavaScript: js.jumbo, answer: "93c575aba1b399ef" },
];

export const AEADS: readonly Aead[] = REGISTRY.map(({ aead }) => aead);
