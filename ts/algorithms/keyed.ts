/** The object that stands for a MAC or a bare cipher, and what their keys share. */
import { importWith } from "../aead/aead.js";
import { type Builds, entriesAt } from "../algorithms/record.js";
import { dispose } from "../base/dispose.js";
import { randomBytes } from "../base/random.js";
import { type Cipher, type Loadable, runnableEntries } from "../core/loading.js";
import type { Backend } from "../types.js";
import type { Keyed } from "./keyed-types.js";

export interface Subject extends Loadable {
  readonly name: string;
  readonly keyLength: number;
}

export abstract class Destructible {
  abstract destroy(): void;

  [dispose](): void {
    this.destroy();
  }
}

export function keyed<Key, Sizes extends object>(
  name: string,
  title: string,
  keyLength: number,
  builds: Builds,
  make: new (cipher: Cipher<Subject>, raw: Uint8Array) => Key,
  sizes: Sizes,
): Keyed<Key> & Sizes {
  const subject: Subject = { name, title, keyLength, entries: entriesAt(0, builds) };
  const object: Keyed<Key> & Sizes = {
    name,
    keyLength,
    ...sizes,
    get backends(): Backend[] {
      return runnableEntries(subject).map(({ backend }) => backend);
    },
    generateKey: () => randomBytes(keyLength),
    importKey: (raw, options) => importWith(subject, raw, options, make),
  };
  return Object.freeze(object);
}
