/** What tells the hashes apart. */
import type { Build } from "../core/seam.js";
import { createHash } from "./hash.js";
import type { CustomizableHash, Hash } from "./hash-types.js";

const ASCON = { absorb: "hash_absorb", squeeze: "hash_squeeze" } as const;

export function createXoodyakHash(builds: readonly Build[]): Hash {
  return createHash(builds, {
    name: "xoodyak-hash",
    title: "Xoodyak",
    start: "cyclist_start",
    absorb: "cyclist_absorb",
    squeeze: "cyclist_squeeze",
  });
}

export function createAsconHash256(builds: readonly Build[]): Hash {
  return createHash(builds, {
    ...ASCON,
    name: "ascon-hash256",
    title: "Ascon-Hash256",
    start: "hash256_start",
    hasFixedLength: true,
  });
}

export function createAsconXof128(builds: readonly Build[]): Hash {
  return createHash(builds, {
    ...ASCON,
    name: "ascon-xof128",
    title: "Ascon-XOF128",
    start: "xof128_start",
  });
}

export function createAsconCxof128(builds: readonly Build[]): CustomizableHash {
  return createHash(builds, {
    ...ASCON,
    name: "ascon-cxof128",
    title: "Ascon-CXOF128",
    start: "cxof128_start",
    takesCustomization: true,
  });
}
