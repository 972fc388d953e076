/** The bare block ciphers. */
import { keyed } from "../algorithms/keyed.js";
import { allocateUnmoved } from "../base/bytes.js";
import { refuseExtra } from "../base/options.js";
import { Destructible } from "../base/secret.js";
import { type Loaded, routesTo } from "../core/loading.js";
import type { Build, StepName } from "../core/seam.js";
import { invalidArgument } from "../errors.js";
import type { Backend, Bytes, Out } from "../types.js";
import type { BlockCipher, BlockCipherKey, InvertibleKey } from "./keyed-types.js";
import { asInput, State } from "./state.js";

const BLOCK_LENGTH = 16;

function runBlocks(state: State, step: StepName, blocks: unknown): Out {
  const input = asInput(blocks, "blocks");
  const output = allocateUnmoved(input.length);
  if (output.length % BLOCK_LENGTH !== 0)
    throw invalidArgument(`blocks must be a multiple of 16 bytes; this has ${output.length}.`);
  return state.run(step, input, output);
}

class ForwardKey extends Destructible implements BlockCipherKey {
  readonly algorithm: string;
  readonly backend: Backend;
  readonly #state: State;
  readonly #step: StepName;

  constructor(algorithm: string, backend: Backend, state: State, step: StepName) {
    super();
    this.algorithm = algorithm;
    this.backend = backend;
    this.#state = state;
    this.#step = step;
  }

  encryptBlocks(blocks: Bytes, ...extra: unknown[]): Out {
    refuseExtra("encryptBlocks", extra);
    return runBlocks(this.#state, this.#step, blocks);
  }

  destroy(): void {
    this.#state.destroy();
  }
}

class AesKey extends ForwardKey implements InvertibleKey {
  readonly #state: State;

  constructor(algorithm: string, backend: Backend, state: State) {
    super(algorithm, backend, state, "encrypt_blocks");
    this.#state = state;
  }

  decryptBlocks(blocks: Bytes, ...extra: unknown[]): Out {
    refuseExtra("decryptBlocks", extra);
    return runBlocks(this.#state, "decrypt_blocks", blocks);
  }
}

function blockCipher<Key extends BlockCipherKey>(
  title: string,
  builds: readonly Build[],
  makeKey: (name: string, backend: Backend, state: State) => Key,
): BlockCipher<Key> {
  const name = title.toLowerCase().replace("-", "");
  const expand = (loaded: Loaded, raw: Uint8Array): Key =>
    Object.freeze(makeKey(name, loaded.backend, State.start(loaded, "cipher_start", [raw])));
  const subject = { name, title, keyLength: 16, routes: routesTo(0, builds) };
  return keyed(subject, expand, { blockLength: BLOCK_LENGTH });
}

export function createAes128(builds: readonly Build[]): BlockCipher<InvertibleKey> {
  return blockCipher("AES-128", builds, (...args) => new AesKey(...args));
}

export function createGift128(builds: readonly Build[]): BlockCipher {
  return blockCipher("GIFT-128", builds, (...args) => new ForwardKey(...args, "encrypt_blocks"));
}

export function createGiftb128(builds: readonly Build[]): BlockCipher {
  return blockCipher("GIFTb-128", builds, (...args) => new ForwardKey(...args, "encrypt_sliced"));
}
