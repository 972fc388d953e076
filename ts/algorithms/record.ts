/**
 * The algorithms, given the builds to run them on. Each entry of the package has its own. An
 * index is a place in the table of a wasm/MODE/FAMILY_module.c.
 */
import { createAead } from "../aead/aead.js";
import type { BackendEntry } from "../core/loading.js";
import type { Build } from "../core/seam.js";
import type { Aead } from "../types.js";

/** A family's module in its variants, fastest first. */
export type Builds = readonly Build[];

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
    ciphertextLength: (length) => length + tagLength,
    textLength: (length) => length - tagLength,
    entries,
  });
}

export function entriesAt(index: number, builds: Builds): BackendEntry[] {
  return builds.map((build) => ({ backend: build.backend, build, index }));
}

/** `version` follows the name of an Elephant that is not v2, and needs builds of its own. */
export function deliriumOn(builds: Builds, version = ""): Aead {
  const entries = entriesAt(0, builds).flatMap((entry) =>
    entry.backend === "simd128" ? [entry, { ...entry, backend: "simd128-4x4", index: 1 }] : entry,
  );
  return aead(`Delirium${version}`, 25, 16, entries);
}

export function dumboOn(builds: Builds, version = ""): Aead {
  return aead(`Dumbo${version}`, 20, 8, entriesAt(0, builds));
}

export function jumboOn(builds: Builds, version = ""): Aead {
  return aead(`Jumbo${version}`, 22, 8, entriesAt(1, builds));
}

export function jumbo192On(builds: Builds): Aead {
  return aead("Jumbo-192", 24, 8, entriesAt(2, builds), false, "jumbo192");
}

export function xoodyakOn(builds: Builds): Aead {
  return aead("Xoodyak", 24, 16, entriesAt(0, builds), true);
}

export function asconOn(builds: Builds): Aead {
  return aead("Ascon-AEAD128", 16, 16, entriesAt(0, builds), true);
}
