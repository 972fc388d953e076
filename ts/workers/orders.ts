/**
 * What a pool and its workers say to each other. A worker answers each order in turn, and hands
 * back the buffers that came with it, so it keeps no key and no text between orders.
 */
import type { Pass } from "../core/pass.js";
import type { BatchShape, Outcome, Recipe } from "../core/seam.js";

/** Changes whenever the two sides would misunderstand each other. */
export const PROTOCOL = "elephant-lwc 5";

/** It only asks for a reply. */
interface Greeting {
  readonly kind: "greeting";
  readonly recipe?: undefined;
  readonly buffers: ArrayBuffer[];
}

/** The buffers are the state, the input and, unless the pass works in place, the output. */
export interface PassOrder {
  readonly kind: "pass";
  readonly recipe: Recipe;
  readonly pass: Pass;
  readonly inputLength: number;
  readonly hasOutput: boolean;
  /** For a share of a message: its first block. */
  readonly forkAt?: number;
  readonly buffers: ArrayBuffer[];
}

/** A buffer for each parcel. Its output replaces its records. */
export interface BatchOrder {
  readonly kind: "batch";
  readonly recipe: Recipe;
  readonly shapes: readonly BatchShape[];
  readonly buffers: ArrayBuffer[];
}

/** Its buffers are transferred. A worker is sent the `code` of a recipe only once. */
export type Order = Greeting | PassOrder | BatchOrder;

export interface Reply {
  readonly protocol: string;
  readonly buffers: ArrayBuffer[];
  /** Of a pass. */
  readonly outcome?: Outcome | undefined;
  readonly error?: string | undefined;
}
