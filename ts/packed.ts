/** `elephant-lwc/packed`: many messages under many keys, with no object for each. */

import { Table } from "./aead/packed/table.js";
import type { KeyTable, KeyTableOptions } from "./aead/packed/types.js";
import { sampleOf } from "./aead/sample.js";
import { asOptions, asWholeNumber } from "./base/options.js";
import type { Aead } from "./types.js";

export type * from "./aead/packed/types.js";

const MAX_CAPACITY = 2 ** 24;

/** An empty table. It loads the algorithm's WebAssembly module on first use. */
export function createKeyTable(aead: Aead, options: KeyTableOptions): Promise<KeyTable>;
export async function createKeyTable(
  aead: Aead,
  options: KeyTableOptions,
  ...extra: unknown[]
): Promise<KeyTable> {
  const { capacity, backend } = asOptions<KeyTableOptions>(options, ["capacity", "backend"], extra);
  const size = asWholeNumber(capacity, "capacity", 1, MAX_CAPACITY);
  return new Table(...(await sampleOf(aead, backend, "aead")), size);
}
