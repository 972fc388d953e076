/**
 * The core on the Node-API add-on (native/node/binding.c). It has a window just as a WebAssembly
 * instance does, so C sees only numbers and that buffer, and never an array of the caller's.
 */
import { allocate } from "../base/bytes.js";
import { builtin } from "../base/host/node.js";
import type { Wipeable, WipeOnCollection } from "../base/secret.js";
import { type Engine, failure, OK, type StepName } from "./seam.js";
import { engineOn, type Instantiated } from "./window.js";

/** Where a module's rows lie. It can be posted. */
export interface AddonPlace {
  /** Of the binary. States point into it, so a worker must load the very same. */
  readonly path: string;
  readonly family: string;
  readonly firstRow: number;
}

type Call = (window: ArrayBuffer, ...numbers: number[]) => number;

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
}

export interface Addon {
  /** The C library's back end on this processor. */
  readonly instructions: string;
  readonly [family: string]: Family | string;
}

export function requireAddon(path: string): Addon {
  return builtin("module")?.createRequire(path)(path) as Addon;
}

/** The exports that window.ts expects, over a new window. */
export function instantiateAddon(place: AddonPlace): Instantiated {
  const { firstRow } = place;
  const family = requireAddon(place.path)[place.family] as Family;
  const { step, run_whole, run_many } = family;
  const memory = allocate(family.window_bytes);
  const { buffer } = memory;
  const steps = family.steps.map((name, index) => [
    name,
    (row: number, inputLength: number, room: number, flags: number, argument: number): number =>
      step(buffer, firstRow + row, inputLength, room, flags, argument, index),
  ]);
  const exports = {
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
    run_many(row: number, decrypts: boolean, writesNonce: boolean, ...shape: number[]): void {
      const status = run_many(buffer, firstRow + row, +decrypts, +writesNonce, ...shape);
      if (status !== OK) throw failure(status);
    },
  };
  return { module: place, instance: { exports } };
}

let collected: FinalizationRegistry<Iterable<Wipeable>> | undefined;

const wipeOnCollection: WipeOnCollection = (owner, secrets) => {
  collected ??= new FinalizationRegistry((lost) => {
    for (const secret of lost) secret.fill(0);
  });
  collected.register(owner, secrets, secrets);
  return () => collected?.unregister(secrets);
};

export function engineOnAddon(instantiated: Instantiated): Engine {
  const engine = engineOn(instantiated);
  return (row) => Object.assign(engine(row), { wipeOnCollection });
}
