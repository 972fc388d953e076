/** What keys and stateful objects have in common. */
import { LwcError } from "../errors.js";
import type { Disposal, Out } from "../types.js";
import type { WipeOnCollection } from "./collection.js";

export interface Secret {
  /** Throws once it is destroyed. */
  readonly live: () => Out;
  /** The same, over the whole of their buffer. */
  readonly liveWords: () => Int32Array;
  readonly destroy: () => void;
}

/** What a secret is used with. */
interface Keeper {
  readonly wipeOnCollection?: WipeOnCollection;
}

/**
 * The bytes lie in a closure, not in a private field. React Native's bundler turns such fields
 * into properties, which anyone can read and which cannot change once their object is frozen.
 */
export function secretOf(bytes: Out | undefined, onceDestroyed: string, keeper: Keeper): Secret {
  let words = bytes && new Int32Array(bytes.buffer, 0, bytes.buffer.byteLength >> 2);
  const refuse = (): never => {
    throw new LwcError("KEY_DESTROYED", onceDestroyed);
  };
  const live = (): Out => bytes ?? refuse();
  const release = keeper.wipeOnCollection?.(live, [live()]);
  return {
    live,
    liveWords: () => words ?? refuse(),
    destroy() {
      release?.();
      bytes?.fill(0);
      bytes = undefined;
      words = undefined;
    },
  };
}

/** Where the runtime lacks the symbol, compilers that rewrite `using` look for this one. */
export const dispose: typeof Symbol.dispose =
  Symbol.dispose ?? /* @__PURE__ */ Symbol.for("Symbol.dispose");

/** V8 quotes the function that it could not clone. */
const advice = (): string => "Store or send the key's raw bytes, and import them again.";

/** For an object of closures, whose methods work apart from it. */
export function destructible<Whole>(
  destroy: () => void,
  members: Omit<Whole, keyof Disposal>,
): Whole {
  // The advice comes first, to be the function that a clone fails on.
  return Object.freeze(
    Object.assign({ uncloneable: advice, [dispose]: destroy }, members),
  ) as Whole;
}

export abstract class Destructible {
  /** A clone would lack the secret. A function among its properties makes cloning throw. */
  readonly uncloneable = advice;

  abstract destroy(): void;

  [dispose](): void {
    this.destroy();
  }
}
