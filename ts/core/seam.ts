/**
 * The one door to the C core. All that passes it is plain data, and the core keeps nothing between
 * calls, so any number of keys and calls can share one. A back end implements `Build`.
 */
import type { WipeOnCollection } from "../base/collection.js";
import { authenticationFailed, invalidArgument, LwcError } from "../errors.js";
import type { Backend, Out } from "../types.js";

type MessageStep = "expand_key" | "start" | "add_ad" | "take_text" | "write_tag";
type SplitStep = "seek" | "fork_state" | "merge";
type StreamStep = "write_header" | "read_header" | "run_chunks";
type CyclistCall = "absorb" | "squeeze" | "encrypt" | "decrypt" | "squeeze_key" | "ratchet";
type MacStep = `mac_${"start" | "update" | "sign" | "verify"}`;
type CipherStep = "cipher_start" | "encrypt_blocks" | "encrypt_sliced" | "decrypt_blocks";
type HashStep = `${"hash256" | "xof128" | "cxof128"}_start` | "hash_absorb" | "hash_squeeze";
type DerivationStep = "derive_key" | "derive_envelope_keys";

/** native/steps/ defines each, with its input and output. */
export type StepName =
  | MessageStep
  | SplitStep
  | StreamStep
  | `cyclist_${"start" | CyclistCall}`
  | MacStep
  | CipherStep
  | HashStep
  | DerivationStep;

/** The flags of a step, as in native/steps/step.h. */
export const DECRYPTS = 1;
/** The input goes on from that of the step before. */
export const CONTINUES = 2;
/** No more of this input follows. */
export const ENDS = 4;
export const HAS_AD = 8;
export const HAS_TEXT = 16;
/** The state stays as it was. */
export const PEEKS = 32;

/** `lwc_status`. */
export const OK = 0;
export const ERR_AUTH = 1;
export const ERR_RESERVED_NONCE = 2;
export const ERR_WRONG_KEY = 5;
export const ERR_TRUNCATED = 6;
export const ERR_TOO_LARGE = 7;

/** The first `length` bytes of the output are good, whatever the status. */
export interface Outcome {
  readonly status: number;
  readonly length: number;
}

export interface Direction {
  readonly decrypts: boolean;
  /** The nonce goes in front of the result. */
  readonly writesNonce: boolean;
}

/** A message whose lengths have been checked. */
export interface WholeMessage {
  readonly operation: Direction;
  /** Expanded. */
  readonly key: Uint8Array;
  /** Empty where `data` begins with it, so `nonce` and then `data` always start the same way. */
  readonly nonce: Uint8Array;
  readonly data: Uint8Array;
  readonly associatedData: Uint8Array;
  readonly nonceLength: number;
  /** The length of the plaintext. */
  readonly textLength: number;
  readonly resultLength: number;
  /** Nonce, text, tags and associated data together. */
  readonly wholeLength: number;
}

/** What the core needs to know of a batch besides its records, which parcel.ts writes. */
export interface BatchShape extends Direction {
  count: number;
  recordsLength: number;
  resultsLength: number;
}

/** A run of packed columns whose bytes lie in a parcel. Each array begins a buffer of its own. */
export interface RecordRun {
  readonly first: number;
  readonly count: number;
  readonly keyIndex: Uint32Array;
  readonly offsets: Uint32Array;
  readonly adOffsets: Uint32Array | undefined;
  readonly resultOffsets: Uint32Array;
  /** One of these is 0: nonces lie end to end, or each item begins with its own. */
  readonly nonceStep: number;
  readonly ownNonceLength: number;
  /** The first item's places in the parcel, and in its results. */
  readonly nonceAt: number;
  readonly inputAt: number;
  readonly adAt: number;
  readonly recordsAt: number;
  readonly resultsAt: number;
}

/** A table's keys, as aead/packed/key-store.ts lays them out. */
export interface KeyPages {
  readonly buckets: Int32Array;
  readonly pages: readonly Int32Array[];
}

/** Every core takes this much in one call, and it is little enough for one slice of a turn. */
export const WHOLE_BYTES = 96 * 1024;

/** What a worker needs to make a core of its own. It can be posted. */
export interface Recipe {
  /** Cores with the same id have the same `code`, so that need be sent only once. */
  readonly id: number;
  readonly code: unknown;
  readonly row: number;
}

/** One row of a module's table: an algorithm on a back end. */
export interface Core {
  /** The most input, and the most output, of one call. */
  readonly capacity: number;
  /** How many of a stream's largest chunks its kernels run side by side. */
  readonly lanes: number;
  readonly keyLength: number;
  readonly stateLength: number;
  /** Undefined if it cannot run in a worker. */
  readonly recipe: Recipe | undefined;
  /** Only the add-on has it: until the host gets round to collecting, it costs memory. */
  readonly wipeOnCollection?: WipeOnCollection;

  /** Advances `state`, unless the step fails. The parts of `input` count as one. */
  step(
    name: StepName,
    state: Uint8Array,
    input: readonly Uint8Array[],
    output?: Uint8Array,
    flags?: number,
    argument?: number,
  ): Outcome;

  /**
   * A message of up to WHOLE_BYTES. It is no step, because short messages must be quick. For the
   * same reason it can expand a `rawKey` in place of the message's, and put up to 64 bytes of
   * `prefix` in front of a new result.
   */
  whole(message: WholeMessage, out?: Uint8Array, rawKey?: Uint8Array, prefix?: Uint8Array): Out;

  /**
   * `records` begins its buffer. `receive` must copy what it keeps of the results, which lie end to
   * end, and their statuses.
   */
  batch(shape: BatchShape, records: Uint8Array, receive: (output: Out) => void): void;

  /** Writes a run's records and their keys, or gives false where JavaScript is the quicker. */
  addRecords?(parcel: Uint8Array, run: RecordRun, keys: KeyPages): boolean;
}

/** A loaded module. It gives the same core for the same row. */
export type Engine = (row: number) => Core;

/** One compilation of a module's C. */
export interface Build {
  readonly backend: Backend;
  /** If it cannot, and is the back end that is `wanted`, it may throw the reason. */
  readonly canRun: (wanted?: unknown) => boolean;
  /** It gives a promise only if it has to wait, and never with `isSync`. */
  readonly load: (isSync?: boolean) => Engine | Promise<Engine>;
}

export function failure(status: number): LwcError {
  if (status === ERR_AUTH) return authenticationFailed();
  if (status === ERR_RESERVED_NONCE) {
    return invalidArgument('A nonce may not begin with "lwc-strm", which is reserved for streams.');
  }
  return new LwcError("BACKEND_UNAVAILABLE", `The core failed with status ${status}.`);
}

export function check({ status }: Outcome): void {
  if (status !== OK) throw failure(status);
}
