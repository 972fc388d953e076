/** The object that stands for an AEAD. */
import { keyed } from "../algorithms/keyed.js";
import { type AeadRecord, ciphertextLengthOf, plaintextLengthOf } from "../algorithms/record.js";
import { asLength } from "../base/options.js";
import { type Route, routesTo } from "../core/loading.js";
import type { Build } from "../core/seam.js";
import type { Aead, Out } from "../types.js";
import { Key } from "./key.js";
import { runMany } from "./many.js";
import { type Algorithm, DECRYPT, ENCRYPT, OPEN, type Operation, SEAL } from "./message.js";

function routesOf({ row, simdVariants }: AeadRecord, builds: readonly Build[]): Route[] {
  return routesTo(row, builds).flatMap((route) => [
    route,
    ...Object.entries(route.backend === "simd128" ? simdVariants : {}).map(([backend, row]) => ({
      ...route,
      backend,
      row,
    })),
  ]);
}

/** `builds` are those of the record's module, fastest first. Each entry of the package has its own. */
export function createAead(builds: readonly Build[], record: AeadRecord): Aead {
  const algorithm: Algorithm = { ...record, routes: routesOf(record, builds) };
  const many =
    <Result extends Out | null>(operation: Operation) =>
    (items: unknown, options?: unknown, ...extra: unknown[]): Promise<Result[]> =>
      // Only decryption gives null.
      runMany(algorithm, operation, items, options, extra) as Promise<Result[]>;
  return keyed(algorithm, (loaded, raw) => new Key(algorithm, loaded, raw), {
    nonceLength: record.nonceLength,
    tagLength: record.tagLength,
    ciphertextLength: (length: number) => ciphertextLengthOf(record, asLength(length)),
    sealedLength: (length: number) =>
      record.sealedNonceLength + ciphertextLengthOf(record, asLength(length)),
    plaintextLength: (length: number) => Math.max(plaintextLengthOf(record, asLength(length)), 0),
    encryptMany: many<Out>(ENCRYPT),
    decryptMany: many<Out | null>(DECRYPT),
    sealMany: many<Out>(SEAL),
    openMany: many<Out | null>(OPEN),
  });
}
