/** `elephant-lwc/packed`: many messages under many keys, with no object for each. */

import { runnerOf } from "./aead/key.js";
import { asWholeNumber, Table } from "./aead/packed/table.js";
import type { KeyTable, KeyTableOptions } from "./aead/packed/types.js";
import { asOptions, describeStranger } from "./base/options.js";
import { invalidArgument, type LwcError } from "./errors.js";
import type { Aead, Backend } from "./types.js";

export type * from "./aead/packed/types.js";

const MAX_CAPACITY = 2 ** 24;

function notAnAead(value: unknown): LwcError {
  const arrived = describeStranger(value, "cipher", "sealMany");
  return invalidArgument(`aead must be an AEAD of this package, such as delirium, not ${arrived}.`);
}

/** An empty table. It loads the algorithm's WebAssembly module on first use. */
export function createKeyTable(aead: Aead, options: KeyTableOptions): Promise<KeyTable>;
export async function createKeyTable(
  aead: Aead,
  options: KeyTableOptions,
  ...extra: unknown[]
): Promise<KeyTable> {
  if (typeof aead?.sealMany !== "function" || typeof aead.importKey !== "function")
    throw notAnAead(aead);
  const { capacity, backend } = asOptions<KeyTableOptions>(options, ["capacity", "backend"], extra);
  const size = asWholeNumber(capacity, "capacity", 1, MAX_CAPACITY);
  // A key of zeros finds the back end, so that the algorithms need no second way to their core.
  const sample = await aead.importKey(new Uint8Array(aead.keyLength), {
    backend: backend as Backend | undefined,
  });
  const runner = runnerOf(sample);
  if (runner === undefined) throw notAnAead(aead);
  return new Table(runner, sample.backend, size);
}
