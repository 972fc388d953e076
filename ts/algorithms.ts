/** The algorithms, given the builds to run them on. Each entry of the package has its own. */
import { createAead } from "./aead.js";
import type { BackendEntry } from "./cipher.js";
import type { Build } from "./loader.js";
import type { Aead } from "./types.js";

/** A family's module in its variants, fastest first. */
export type Builds = readonly Build[];

function elephant(
  title: string,
  blockLength: number,
  tagLength: number,
  entries: BackendEntry[],
): Aead {
  const name = title.toLowerCase();
  return createAead({
    name,
    title,
    keyLength: 16,
    nonceLength: 12,
    tagLength,
    blockLength,
    entries,
  });
}

function entriesAt(index: number, builds: Builds): BackendEntry[] {
  return builds.map((build) => ({ backend: build.backend, build, index }));
}

/** The indices are those of wasm/keccak.c. */
export function deliriumOn(builds: Builds): Aead {
  const entries = entriesAt(0, builds).flatMap((entry) =>
    entry.backend === "simd128" ? [entry, { ...entry, backend: "simd128-4x4", index: 1 }] : entry,
  );
  return elephant("Delirium", 25, 16, entries);
}

/** The indices are those of wasm/spongent.c. */
export function dumboOn(builds: Builds): Aead {
  return elephant("Dumbo", 20, 8, entriesAt(0, builds));
}

export function jumboOn(builds: Builds): Aead {
  return elephant("Jumbo", 22, 8, entriesAt(1, builds));
}
