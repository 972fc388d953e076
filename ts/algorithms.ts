/**
 * The algorithms, given the builds to run them on. Each entry of the package has its own. An
 * index is a place in the table of a wasm/MODE/FAMILY_module.c.
 */
import { createAead } from "./aead.js";
import type { BackendEntry } from "./cipher.js";
import type { Build } from "./loader.js";
import type { Aead } from "./types.js";

/** A family's module in its variants, fastest first. */
export type Builds = readonly Build[];

export type ElephantVersion = 1 | 2;

function aead(
  title: string,
  blockLength: number,
  tagLength: number,
  entries: BackendEntry[],
  isSerial = false,
  name = title.toLowerCase().replace(" ", "-"),
): Aead {
  const nonceLength = isSerial ? 16 : 12;
  return createAead({
    name,
    title,
    keyLength: 16,
    nonceLength,
    tagLength,
    blockLength,
    isSerial,
    entries,
  });
}

export function entriesAt(index: number, builds: Builds): BackendEntry[] {
  return builds.map((build) => ({ backend: build.backend, build, index }));
}

function titleOf(instance: string, version: ElephantVersion): string {
  return version === 1 ? `${instance} v1` : instance;
}

export function deliriumOn(builds: Builds, version: ElephantVersion = 2): Aead {
  const entries = entriesAt(version === 1 ? 1 : 0, builds).flatMap((entry) =>
    entry.backend === "simd128"
      ? [entry, { ...entry, backend: "simd128-4x4", index: entry.index + 2 }]
      : entry,
  );
  return aead(titleOf("Delirium", version), 25, 16, entries);
}

export function dumboOn(builds: Builds, version: ElephantVersion = 2): Aead {
  return aead(titleOf("Dumbo", version), 20, 8, entriesAt(version === 1 ? 2 : 0, builds));
}

export function jumboOn(builds: Builds, version: ElephantVersion = 2): Aead {
  return aead(titleOf("Jumbo", version), 22, 8, entriesAt(version === 1 ? 3 : 1, builds));
}

export function jumbo192On(builds: Builds): Aead {
  return aead("Jumbo-192", 24, 8, entriesAt(0, builds), false, "jumbo192");
}

export function xoodyakOn(builds: Builds): Aead {
  return aead("Xoodyak", 24, 16, entriesAt(0, builds), true);
}

export function asconOn(builds: Builds): Aead {
  return aead("Ascon-AEAD128", 16, 16, entriesAt(0, builds), true);
}
