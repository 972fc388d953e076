/**
 * The core on the Node-API add-on (native/node/binding.c). It has a window just as a WebAssembly
 * instance does, so C sees only numbers and the library's buffers, and never an array of the caller's.
 */
import { NO_BYTES, viewOf } from "../base/bytes.js";
import type { Wipeable, WipeOnCollection } from "../base/collection.js";
import { builtin } from "../base/host/node.js";
import type { Out } from "../types.js";
import { type Core, type Engine, failure, OK, type StepName } from "./seam.js";
import { engineOn } from "./window.js";

/** Where a module's rows lie. It can be posted. */
export interface AddonPlace {
  /** Of the binary. States point into it, so a worker must load the very same. */
  readonly path: string;
  readonly family: string;
  readonly firstRow: number;
}

type Call = (window: ArrayBuffer, ...rest: (number | ArrayBufferLike)[]) => number;

interface Family {
  readonly window_bytes: number;
  readonly state_bytes: number;
  readonly data_bytes: number;
  readonly key_bytes: number;
  readonly steps: readonly StepName[];
  readonly state_address: Call;
  readonly data_address: Call;
  readonly step: Call;
  readonly run_whole: Call;
  readonly run_many: Call;
  readonly add_records: Call;
}

export interface Addon {
  /** The C library's back end on this processor. */
  readonly instructions: string;
  readonly [family: string]: Family | string;
}

export function needed<Facility>(facility: Facility | undefined): Facility {
  if (facility === undefined) throw new Error("This runtime has no Node-API.");
  return facility;
}

export function requireAddon(path: string): Addon {
  return needed(builtin("module")).createRequire(path)(path) as Addon;
}

/** What window.ts expects of an instance, but for batches. */
function exportsOn(family: Family, firstRow: number, memory: Out): object {
  const { step, run_whole } = family;
  const { buffer } = memory;
  const steps = family.steps.map((name, index) => [
    name,
    (row: number, inputLength: number, room: number, flags: number, argument: number): number =>
      step(buffer, firstRow + row, inputLength, room, flags, argument, index),
  ]);
  return {
    ...Object.fromEntries(steps),
    memory,
    state_address: (): number => family.state_address(buffer),
    state_bytes: (): number => family.state_bytes,
    key_bytes: (): number => family.key_bytes,
    data_address: (): number => family.data_address(buffer),
    data_bytes: (): number => family.data_bytes,
    // C has wiped its own stack.
    wipe: (from: number, to: number): unknown => memory.fill(0, from, to),
    run_whole: (row: number, decrypts: boolean, length: number, adLength: number): number =>
      run_whole(buffer, firstRow + row, +decrypts, length, adLength),
  };
}

/** A parcel is the library's own buffer, and in the host's byte order, so C reads it where it lies. */
function batchOn(family: Family, row: number, memory: Out): Core["batch"] {
  const { buffer } = memory;
  const dataAt = family.data_address(buffer);
  return ({ decrypts, writesNonce, count, recordsLength, resultsLength }, records, receive) => {
    const output = viewOf(memory, dataAt, resultsLength + count);
    try {
      const shape = [+decrypts, +writesNonce, count, recordsLength, resultsLength];
      const status = family.run_many(buffer, row, ...shape, records.buffer);
      if (status !== OK) throw failure(status);
      receive(output);
    } finally {
      output.fill(0);
    }
  };
}

/** Each buffer takes calls of Node-API, which a run must have enough items to repay. */
const ITEMS_FOR_A_BUFFER = 8;
/** As in native/node/addon.h. */
const MAX_BUFFERS = 128;

function recordsOn(family: Family, row: number, { buffer }: Out): NonNullable<Core["addRecords"]> {
  return (parcel, run, { buckets, pages }) => {
    const { first, count, keyIndex, offsets, adOffsets = NO_BYTES, resultOffsets } = run;
    const arrays = [parcel, keyIndex, offsets, adOffsets, resultOffsets, buckets];
    const bufferCount = arrays.length + pages.length;
    if (bufferCount > Math.min(count / ITEMS_FOR_A_BUFFER, MAX_BUFFERS)) return false;
    const status = family.add_records(
      buffer,
      ...[row, first, count, run.recordsAt, run.nonceAt, run.nonceStep, run.ownNonceLength],
      ...[run.inputAt, run.adAt, run.resultsAt],
      ...[...arrays, ...pages].map((array) => array.buffer),
    );
    if (status !== OK) throw failure(status);
    return true;
  };
}

let collected: FinalizationRegistry<Iterable<Wipeable>> | undefined;

const wipeOnCollection: WipeOnCollection = (owner, secrets) => {
  collected ??= new FinalizationRegistry((lost) => {
    for (const secret of lost) secret.fill(0);
  });
  collected.register(owner, secrets, secrets);
  return () => collected?.unregister(secrets);
};

/** With a window of its own. */
export function engineOnAddon(place: AddonPlace): Engine {
  const { firstRow } = place;
  const family = requireAddon(place.path)[place.family] as Family;
  const memory = new Uint8Array(new ArrayBuffer(family.window_bytes));
  const exports = exportsOn(family, firstRow, memory);
  const engine = engineOn({ module: place, instance: { exports } });
  const cores: Core[] = [];
  return (row) => {
    cores[row] ??= Object.assign(engine(row), {
      batch: batchOn(family, firstRow + row, memory),
      addRecords: recordsOn(family, firstRow + row, memory),
      wipeOnCollection,
    });
    return cores[row];
  };
}
