/** A stream's header and chunks in the window (wasm/stream_exports.c), on any thread. */
import { secretCopiesOf } from "../base/bytes.js";
import type { Cipher } from "../core/loading.js";
import { type Engine, OK } from "../core/window.js";
import type { Out } from "../types.js";
import { HEADER_TAG_AT, MAX_CHUNK_SIZE, SALT_LENGTH } from "./layout.js";

interface Exports {
  write_header(cipher: number, chunkSize: number): number;
  read_header(cipher: number, length: number): number;
  run_chunks(decrypts: boolean, isLast: boolean, index: number, length: number): number;
}

const KEYS_BYTES = 64;

/** Consecutive chunks. All are full, except that the last run has a short one after them. */
export interface Run {
  readonly decrypts: boolean;
  readonly isLast: boolean;
  readonly firstIndex: number;
  /** The lengths of a full chunk, before and after. */
  readonly inputStep: number;
  readonly outputStep: number;
}

/** The first `length` bytes of `output` are good, whatever the status. The rest are zero. */
export interface Outcome {
  readonly output: Out;
  readonly length: number;
  readonly status: number;
}

/** Both are secret. `state` makes or checks the header's tag, once given the associated data. */
export interface Derived {
  readonly status: number;
  readonly keys: Out;
  readonly state: Out;
}

/** `header` gets all but its tag. Give either the salt and chunk size to write it, or neither. */
export function derive(
  { engine, index }: Cipher,
  key: Uint8Array,
  header: Uint8Array,
  writing?: { readonly salt: Uint8Array; readonly chunkSize: number },
): Derived {
  return engine.visit(KEYS_BYTES + HEADER_TAG_AT + SALT_LENGTH, (window) => {
    const exports = window.exports as Exports;
    const input = window.data.subarray(KEYS_BYTES);
    window.key.set(key);
    input.set(header);
    if (writing) input.set(writing.salt, HEADER_TAG_AT);
    const status = writing
      ? exports.write_header(index, writing.chunkSize)
      : exports.read_header(index, header.length);
    header.set(input.subarray(0, HEADER_TAG_AT));
    const secrets = [window.data.subarray(0, KEYS_BYTES), window.state];
    const [keys, state] = secretCopiesOf(secrets) as [Out, Out];
    return { status, keys, state };
  });
}

/** The window has this much for each of the largest chunks that its kernels run side by side. */
const LANE_BYTES = 70 * 1024;

export function laneCount(engine: Engine): number {
  return Math.floor(engine.capacity / LANE_BYTES);
}

/** How many full chunks one visit takes. */
export function chunksPerSlice(
  engine: Engine,
  { inputStep, outputStep }: Pick<Run, "inputStep" | "outputStep">,
): number {
  return (laneCount(engine) * MAX_CHUNK_SIZE) / Math.min(inputStep, outputStep);
}

export function outputLength({ isLast, inputStep, outputStep }: Run, inputLength: number): number {
  const lastLength = isLast ? (inputLength % inputStep) + outputStep - inputStep : 0;
  return Math.floor(inputLength / inputStep) * outputStep + Math.max(lastLength, 0);
}

/** `output` has room for `outputLength` bytes. It stops at the first chunk that fails. */
export function runChunks(
  engine: Engine,
  keys: Uint8Array,
  run: Run,
  input: Uint8Array,
  output: Out,
): Outcome {
  const sliceBytes = chunksPerSlice(engine, run) * run.inputStep;
  let [length, status] = [0, OK];
  for (let at = 0; status === OK && at < input.length + Number(run.isLast); at += sliceBytes) {
    const slice = input.subarray(at, at + sliceBytes);
    const isLast = run.isLast && slice.length < sliceBytes;
    const outputAt = KEYS_BYTES + slice.length;
    engine.visit(outputAt + outputLength({ ...run, isLast }, slice.length), ({ exports, data }) => {
      data.set(keys);
      data.set(slice, KEYS_BYTES);
      // The core refuses the index 2^32 - 1, so a later one must not wrap around to pass.
      const index = Math.min(run.firstIndex + at / run.inputStep, 2 ** 32 - 1);
      const result = (exports as Exports).run_chunks(run.decrypts, isLast, index, slice.length);
      output.set(data.subarray(outputAt, outputAt + (result >>> 8)), length);
      length += result >>> 8;
      status = result & 0xff;
    });
  }
  return { output, length, status };
}
