/** Choosing and loading an algorithm's back end. */

import type { Message, Operation } from "../aead/message.js";
import { outOfMemory } from "../base/bytes.js";
import type { Job } from "../base/work.js";
import { describe, invalidArgument, LwcError } from "../errors.js";
import type { Backend, Out } from "../types.js";
import { type Build, load } from "./seam.js";
import type { Engine } from "./window.js";

/** Where to find an algorithm on one back end. */
export interface BackendEntry {
  readonly backend: Backend;
  readonly build: Build;
  /** Its place in the module's table of ciphers. */
  readonly index: number;
}

/** Whatever has back ends. */
export interface Loadable {
  /** The name as it stands in a sentence. */
  readonly title: string;
  /** Fastest first. */
  readonly entries: readonly BackendEntry[];
}

export interface Algorithm extends Loadable {
  readonly name: string;
  readonly keyLength: number;
  readonly nonceLength: number;
  readonly tagLength: number;
  readonly blockLength: number;
  /** One pass, on one thread, with plaintext made before the tag is checked. */
  readonly isSerial: boolean;
  readonly ciphertextLength: (textLength: number) => number;
  /** Negative for a length that no ciphertext has. */
  readonly textLength: (ciphertextLength: number) => number;
  /** Where the nonce is too short to draw at random: the same, as `seal` and `open` take it. */
  readonly sealed?: Algorithm;
  /** For a mode whose long messages do not take the steps of ts/sliced.ts. It captures its input. */
  readonly longJob?: (message: Message) => Job<Out>;
}

/** An algorithm on a loaded back end. */
export interface Cipher<Kind extends Loadable = Algorithm> {
  readonly algorithm: Kind;
  readonly backend: Backend;
  readonly engine: Engine;
  readonly index: number;
}

/** A sealed form stands next in its module's table, and takes the same expanded key. */
export function cipherFor(cipher: Cipher, { writesNonce, readsNonce }: Operation): Cipher {
  const { sealed } = cipher.algorithm;
  return sealed && (writesNonce || readsNonce)
    ? { ...cipher, algorithm: sealed, index: cipher.index + 1 }
    : cipher;
}

const WAY_OUT = '"elephant-lwc/js" has the same exports, and runs without it.';

export function runnableEntries(algorithm: Loadable): BackendEntry[] {
  return algorithm.entries.filter(({ build }) => build.canRun());
}

function candidates(algorithm: Loadable, wanted: unknown): BackendEntry[] {
  if (wanted !== undefined && typeof wanted !== "string") {
    throw invalidArgument(`backend must be a string, not ${describe(wanted)}.`);
  }
  const runnable = runnableEntries(algorithm);
  if (runnable.length === 0) {
    throw new LwcError("BACKEND_UNAVAILABLE", `This runtime has no WebAssembly. ${WAY_OUT}`);
  }
  const matching = runnable.filter(({ backend }) => wanted === undefined || backend === wanted);
  if (matching.length === 0) {
    const offered = runnable.map(({ backend }) => `"${backend}"`).join(", ");
    throw new LwcError(
      "BACKEND_UNAVAILABLE",
      `${algorithm.title} has no back end ${JSON.stringify(wanted)} in this runtime; it has ${offered}.`,
    );
  }
  return matching;
}

/** Loads the wanted back end, or else the fastest one that loads. */
export async function loadCipher<Kind extends Loadable>(
  algorithm: Kind,
  wanted: unknown,
): Promise<Cipher<Kind>> {
  let failed: Build | undefined;
  let cause: unknown;
  for (const { backend, build, index } of candidates(algorithm, wanted)) {
    if (build === failed) continue;
    try {
      return { algorithm, backend, engine: await load(build), index };
    } catch (error) {
      failed = build;
      cause = error;
    }
  }
  // Engines report a lack of memory as a RangeError, and no policy is to blame for that.
  if (cause instanceof RangeError) throw outOfMemory(algorithm.title, cause);
  throw new LwcError(
    "BACKEND_UNAVAILABLE",
    `${algorithm.title}'s WebAssembly did not load (${cause}). A Content-Security-Policy must allow 'wasm-unsafe-eval'. ${WAY_OUT}`,
    { cause },
  );
}
