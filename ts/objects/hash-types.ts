import type { Backend, Bytes, Disposal, ImportOptions, Options, Out } from "../types.js";

export interface DigestOptions {
  /** Bytes of output: 32 by default, and always for Ascon-Hash256. A shorter output is the start of a longer one. */
  length?: number | undefined;
}

export interface HashOptions extends DigestOptions, ImportOptions, Pick<Options, "signal"> {
  /** Called every few milliseconds and at the end. Counts input and output. */
  onProgress?: Options["onProgress"];
}

/** A hash function. The output of all but Ascon-Hash256 may have any length. */
export interface Hash {
  readonly name: string;
  /** The default length of a digest. */
  readonly digestLength: number;
  /** The back ends that this runtime can run, fastest first. */
  readonly backends: readonly Backend[];
  /** The input is captured at the call, and long work yields to the event loop. */
  digest(data: Bytes, options?: HashOptions): Promise<Out>;
  /** For input or output in pieces. */
  create(options?: ImportOptions): Promise<Hasher>;
}

export interface CustomizationOptions {
  /** Up to 256 bytes. Each string gives an unrelated function; the default is the empty one. */
  customization?: Bytes | undefined;
}

export interface CustomizableHash extends Hash {
  digest(data: Bytes, options?: HashOptions & CustomizationOptions): Promise<Out>;
  create(options?: ImportOptions & CustomizationOptions): Promise<Hasher>;
}

/** A hash in progress. A call that throws changes nothing. */
export interface Hasher extends Disposal {
  readonly backend: Backend;
  update(data: Bytes): this;
  /** The digest of the input so far. It leaves the object as it was. */
  digest(options?: DigestOptions): Out;
  /** Ends the input, and gives the next `length` bytes of output at each call. */
  squeeze(length: number): Out;
  /** Wipes the state. Later calls fail. */
  destroy(): void;
}
