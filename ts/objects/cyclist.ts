/** The Cyclist object. */
import { allocate, allocateUnmoved, asBytes, NO_BYTES, secretCopiesOf } from "../base/bytes.js";
import { asOptions, isGiven, refuseExtra, type Unchecked } from "../base/options.js";
import { Destructible } from "../base/secret.js";
import { type Loaded, load, routesTo } from "../core/loading.js";
import type { Build } from "../core/seam.js";
import { invalidArgument } from "../errors.js";
import type { Backend, Bytes, Out } from "../types.js";
import type { CreateCyclist, Cyclist, CyclistOptions } from "./cyclist-types.js";
import { asInput, outputOf, State } from "./state.js";

const MAX_KEY_AND_ID_BYTES = 43;
/** Each byte costs a permutation, all in one turn of the event loop. */
const MAX_COUNTER_BYTES = 1024;

class XoodyakCyclist extends Destructible implements Cyclist {
  readonly backend: Backend;
  readonly #state: State;
  readonly #isKeyed: boolean;

  constructor(backend: Backend, state: State, isKeyed: boolean) {
    super();
    this.backend = backend;
    this.#state = state;
    this.#isKeyed = isKeyed;
    Object.freeze(this);
  }

  absorb(data: Bytes, ...extra: unknown[]): this {
    refuseExtra("absorb", extra);
    this.#state.run("cyclist_absorb", asInput(data, "data"));
    return this;
  }

  squeeze(length: number): Out {
    return this.#state.run("cyclist_squeeze", NO_BYTES, outputOf(length));
  }

  encrypt(plaintext: Bytes, ...extra: unknown[]): Out {
    return this.#crypt("encrypt", asInput(plaintext, "plaintext"), extra);
  }

  decrypt(ciphertext: Bytes, ...extra: unknown[]): Out {
    return this.#crypt("decrypt", asInput(ciphertext, "ciphertext"), extra);
  }

  squeezeKey(length: number): Out {
    return this.#keyed("squeezeKey").run("cyclist_squeeze_key", NO_BYTES, outputOf(length));
  }

  ratchet(): this {
    this.#keyed("ratchet").run("cyclist_ratchet", NO_BYTES);
    return this;
  }

  destroy(): void {
    this.#state.destroy();
  }

  #crypt(method: "encrypt" | "decrypt", input: Uint8Array, extra: readonly unknown[]): Out {
    // A key's methods of the same names take more, which must not be dropped in silence.
    if (extra.some(isGiven))
      throw invalidArgument(
        `A Cyclist's ${method} takes one argument. Absorb a nonce or associated data first.`,
      );
    const step = method === "encrypt" ? "cyclist_encrypt" : "cyclist_decrypt";
    return this.#keyed(method).run(step, input, allocateUnmoved(input.length));
  }

  #keyed(method: string): State {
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

/** `parts` are the key, id and counter. Without them, it is in hash mode. */
function startCyclist(loaded: Loaded, parts: readonly Uint8Array[]): State {
  if (parts.length === 0) return State.start(loaded, "cyclist_start", []);
  const lengths = allocate(2);
  lengths.set(parts.slice(0, 2).map(({ length }) => length));
  return State.start(loaded, "cyclist_start", [lengths, ...parts]);
}

export function cyclistOn(builds: readonly Build[]): CreateCyclist {
  const subject = { title: "Xoodyak", routes: routesTo(0, builds) };
  return async (options, ...extra: unknown[]) => {
    const given = asOptions<CyclistOptions>(options, ["key", "id", "counter", "backend"], extra);
    const wanted = given.backend;
    const captured = capture(given);
    try {
      const loaded = await load(subject, wanted);
      const state = startCyclist(loaded, captured);
      return new XoodyakCyclist(loaded.backend, state, captured.length > 0);
    } finally {
      for (const bytes of captured) bytes.fill(0);
    }
  };
}
