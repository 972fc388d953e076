/**
 * What a pool and its workers say to each other. A worker answers each request in turn, and
 * hands back the buffers that came with it, so it keeps no key and no text between requests.
 */

import type { ParcelShape } from "../core/parcel.js";
import type { Step } from "../core/window.js";
import type { Run } from "../streams/chunks.js";

/** Changes whenever the two sides would misunderstand each other. */
export const PROTOCOL = "elephant-lwc 2";

/** Part of a pass over one message, in place. The buffers are the state and the text. */
export interface PieceOrder {
  readonly kind: "piece";
  readonly step: Step;
  readonly blockIndex: number;
  readonly length: number;
  readonly sliceBytes: number;
}

/** A buffer for each parcel. Its output replaces its records. */
export interface ParcelsOrder {
  readonly kind: "parcels";
  readonly shapes: readonly ParcelShape[];
}

/** Chunks of a stream. The buffers are its keys, the input, the output and two result words. */
export interface ChunksOrder extends Run {
  readonly kind: "chunks";
}

export type Order = PieceOrder | ParcelsOrder | ChunksOrder;

export interface Request {
  /** Absent from the greeting, which only asks for a reply. */
  readonly order?: Order;
  readonly moduleId?: number;
  /** Sent with the first order that needs it. */
  readonly module?: WebAssembly.Module | undefined;
  readonly buffers: ArrayBuffer[];
}

export interface Reply {
  readonly protocol: string;
  readonly buffers: ArrayBuffer[];
  readonly error?: string | undefined;
}
