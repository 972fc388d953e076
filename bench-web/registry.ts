/** The algorithms that the suite and the pages offer. A test keeps it complete. */
import { type Aead, asconAead128, delirium, dumbo, jumbo, xoodyak } from "elephant-lwc";
import * as js from "elephant-lwc/js";
import { deliriumV1, dumboV1, jumbo192, jumboV1 } from "elephant-lwc/research";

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
  { aead: xoodyak, inJavaScript: js.xoodyak, answer: "31c39211804ca2a3" },
  { aead: asconAead128, inJavaScript: js.asconAead128, answer: "dbafeaea0eceb247" },
];

/** Measured in a section of their own, and never recommended. */
export const RESEARCH: readonly Omit<Registered, "inJavaScript">[] = [
  { aead: deliriumV1, answer: "32419a1c918a88ce" },
  { aead: dumboV1, answer: "f29e6f84ffe8f989" },
  { aead: jumboV1, answer: "b96d9db7bd9e00e8" },
  { aead: jumbo192, answer: "25894cb92fe9d98d" },
];

/** The last 8 bytes of the published hash of 1,024 counting bytes. */
export const HASH_ANSWER = "b5615c949f814615";

export const AEADS: readonly Aead[] = REGISTRY.map(({ aead }) => aead);
