/** The object that stands for an algorithm with keys: an AEAD, a MAC or a bare cipher. */
import { asBytes, secretCopyOf } from "../base/bytes.js";
import { asOptions, wrongLength } from "../base/options.js";
import { randomBytes } from "../base/random.js";
import { backendsOf, type Loadable, type Loaded, load } from "../core/loading.js";
import type { Backend, Bytes, ImportOptions, Out } from "../types.js";

/** What all algorithms with keys have in common. Lengths are in bytes. */
export interface Keyed<Key> {
  readonly name: string;
  readonly keyLength: number;
  /** The back ends that this runtime can run, fastest first. */
  readonly backends: readonly Backend[];
  /** A new random key. Store these bytes: a key object never gives them back. */
  generateKey(): Out;
  /** Expands a key, loading the WebAssembly module on first use. */
  importKey(raw: Bytes, options?: ImportOptions): Promise<Key>;
  /** The same without a promise. Where the runtime cannot load at once, await one `importKey` first. */
  importKeySync(raw: Bytes, options?: ImportOptions): Key;
}

export interface KeyedSubject extends Loadable {
  readonly name: string;
  readonly keyLength: number;
}

/** `expand` makes a key object. It must keep no hold of the raw key. */
export function keyed<Key, Members extends object>(
  subject: KeyedSubject,
  expand: (loaded: Loaded, raw: Uint8Array) => Key,
  members: Members,
): Keyed<Key> & Members {
  const { name, title, keyLength } = subject;
  const asKey = (raw: unknown): Uint8Array => {
    const given = asBytes(raw, "key");
    if (given.length !== keyLength) throw wrongLength(title, "key", keyLength, given.length);
    return given;
  };
  return Object.freeze({
    name,
    keyLength,
    ...members,
    get backends(): Backend[] {
      return backendsOf(subject);
    },
    generateKey: () => randomBytes(keyLength),
    async importKey(raw: unknown, options?: unknown, ...extra: unknown[]): Promise<Key> {
      const { backend } = asOptions<ImportOptions>(options, ["backend"], extra);
      const captured = secretCopyOf(asKey(raw));
      try {
        return expand(await load(subject, backend), captured);
      } finally {
        captured.fill(0);
      }
    },
    importKeySync(raw: unknown, options?: unknown, ...extra: unknown[]): Key {
      const { backend } = asOptions<ImportOptions>(options, ["backend"], extra);
      const given = asKey(raw);
      return expand(load(subject, backend, true), given);
    },
  });
}
