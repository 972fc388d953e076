/** The Cyclist object. */
import { type Builds, entriesAt } from "../algorithms/record.js";
import { asBytes, NO_BYTES, secretCopiesOf } from "../base/bytes.js";
import { dispose } from "../base/dispose.js";
import { asOptions, refuseExtra, type Unchecked } from "../base/options.js";
import { type Loadable, loadCipher } from "../core/loading.js";
import { invalidArgument } from "../errors.js";
import type { Backend, Bytes, Out } from "../types.js";
import {
  ABSORB,
  type Call,
  type CyclistState,
  DECRYPT,
  ENCRYPT,
  outputOf,
  RATCHET,
  runAtOnce,
  SQUEEZE,
  SQUEEZE_KEY,
  start,
} from "./cyclist-calls.js";
import type { CreateCyclist, Cyclist, CyclistOptions } from "./cyclist-types.js";
import { allocateUnmoved, asInput } from "./state.js";

const MAX_KEY_AND_ID_BYTES = 43;
/** Each byte costs a permutation, all in one turn of the event loop. */
const MAX_COUNTER_BYTES = 1024;

class XoodyakCyclist implements Cyclist {
  readonly backend: Backend;
  readonly #state: CyclistState;
  readonly #isKeyed: boolean;

  constructor(backend: Backend, state: CyclistState, isKeyed: boolean) {
    this.backend = backend;
    this.#state = state;
    this.#isKeyed = isKeyed;
    Object.freeze(this);
  }

  absorb(data: Bytes, extra?: unknown): this {
    refuseExtra("absorb", extra);
    runAtOnce(this.#state, ABSORB, false, asInput(data, "data"));
    return this;
  }

  squeeze(length: number): Out {
    return runAtOnce(this.#state, SQUEEZE, false, NO_BYTES, outputOf(length));
  }

  encrypt(plaintext: Bytes, options?: unknown): Out {
    return this.#crypt("encrypt", ENCRYPT, asInput(plaintext, "plaintext"), options);
  }

  decrypt(ciphertext: Bytes, options?: unknown): Out {
    return this.#crypt("decrypt", DECRYPT, asInput(ciphertext, "ciphertext"), options);
  }

  squeezeKey(length: number): Out {
    return runAtOnce(this.#keyed("squeezeKey"), SQUEEZE_KEY, false, NO_BYTES, outputOf(length));
  }

  ratchet(): this {
    runAtOnce(this.#keyed("ratchet"), RATCHET, false, NO_BYTES);
    return this;
  }

  destroy(): void {
    this.#state.destroy();
  }

  [dispose](): void {
    this.destroy();
  }

  #crypt(method: string, call: Call, input: Uint8Array, options: unknown): Out {
    // A key's methods of the same names take more, which must not be dropped in silence.
    if (options !== undefined)
      throw invalidArgument(
        `A Cyclist's ${method} takes one argument. Absorb a nonce or associated data first.`,
      );
    return runAtOnce(this.#keyed(method), call, false, input, allocateUnmoved(input.length));
  }

  #keyed(method: string): CyclistState {
    if (this.#isKeyed) return this.#state;
    throw invalidArgument(`${method} needs a key, and this Cyclist was created without one.`);
  }
}

/** Copies of the key, id and counter. In hash mode there are none. */
function capture(options: Unchecked<CyclistOptions>): Out[] {
  const { key, id, counter } = options;
  // A key that is there but undefined is a mistake, which would turn a MAC into a public hash.
  if (!("key" in options)) {
    if (id === undefined && counter === undefined) return [];
    throw invalidArgument(
      `${id === undefined ? "counter" : "id"} needs a key: hash mode has no place for it.`,
    );
  }
  const keyBytes = asBytes(key, "key");
  const idBytes = id === undefined ? NO_BYTES : asBytes(id, "id");
  const counterBytes = counter === undefined ? NO_BYTES : asBytes(counter, "counter");
  if (keyBytes.length === 0) throw invalidArgument("key is empty. For hash mode, leave it out.");
  const together = keyBytes.length + idBytes.length;
  if (together > MAX_KEY_AND_ID_BYTES)
    throw invalidArgument(
      `key and id take up to ${MAX_KEY_AND_ID_BYTES} bytes together; these have ${together}.`,
    );
  if (counterBytes.length > MAX_COUNTER_BYTES)
    throw invalidArgument(
      `counter takes up to ${MAX_COUNTER_BYTES} bytes; this one has ${counterBytes.length}.`,
    );
  return secretCopiesOf([keyBytes, idBytes, counterBytes]);
}

export function cyclistOn(builds: Builds): CreateCyclist {
  const subject: Loadable = { title: "Xoodyak", entries: entriesAt(0, builds) };
  return async (options) => {
    const given = asOptions<CyclistOptions>(options, ["key", "id", "counter", "backend"]);
    const wanted = given.backend;
    const captured = capture(given);
    try {
      const { backend, engine } = await loadCipher(subject, wanted);
      return new XoodyakCyclist(backend, start(engine, ...captured), captured.length > 0);
    } finally {
      for (const bytes of captured) bytes.fill(0);
    }
  };
}
