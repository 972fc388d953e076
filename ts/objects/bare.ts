/** The bare block ciphers. */
import type { Builds } from "../algorithms/record.js";
import { refuseExtra } from "../base/options.js";
import { runNow } from "../base/scheduler.js";
import type { Cipher } from "../core/loading.js";
import { invalidArgument } from "../errors.js";
import type { Backend, Bytes, Out } from "../types.js";
import { Destructible, keyed, type Subject } from "./keyed.js";
import type { BlockCipher, BlockCipherKey, InvertibleKey } from "./keyed-types.js";
import { allocateUnmoved, asInput, State } from "./state.js";

type Direction = "encrypt_blocks" | "encrypt_sliced" | "decrypt_blocks";

interface Exports extends Record<Direction, (count: number) => number> {
  cipher_start(): undefined;
}

const SIZES = { blockLength: 16 } as const;

/** For the key that inverts: a protected method would be open to any caller. */
let runBlocks: (key: ForwardKey, direction: Direction, blocks: unknown) => Out;

class ForwardKey extends Destructible implements BlockCipherKey {
  readonly algorithm: string;
  readonly backend: Backend;
  readonly #state: State<Exports>;

  static {
    runBlocks = (key, direction, blocks) => key.#run(direction, blocks);
  }

  constructor({ algorithm, backend, engine }: Cipher<Subject>, raw: Uint8Array) {
    super();
    this.algorithm = algorithm.name;
    this.backend = backend;
    this.#state = State.start(engine, (core) => core.cipher_start(), [raw]);
    Object.freeze(this);
  }

  encryptBlocks(blocks: Bytes, extra?: unknown): Out {
    refuseExtra("encryptBlocks", extra);
    return this.#run(this.algorithm === "giftb128" ? "encrypt_sliced" : "encrypt_blocks", blocks);
  }

  destroy(): void {
    this.#state.destroy();
  }

  #run(direction: Direction, blocks: unknown): Out {
    const input = asInput(blocks, "blocks");
    const output = allocateUnmoved(input.length);
    if (output.length % SIZES.blockLength !== 0)
      throw invalidArgument(`blocks must be a multiple of 16 bytes; this has ${output.length}.`);
    runNow(
      this.#state.inSlices(
        (core, length) => core[direction](length / SIZES.blockLength),
        input,
        output,
      ),
    );
    return output;
  }
}

class AesKey extends ForwardKey implements InvertibleKey {
  decryptBlocks(blocks: Bytes, extra?: unknown): Out {
    refuseExtra("decryptBlocks", extra);
    return runBlocks(this, "decrypt_blocks", blocks);
  }
}

export function aes128On(builds: Builds): BlockCipher<InvertibleKey> {
  return keyed("aes128", "AES-128", 16, builds, AesKey, SIZES);
}

export function gift128On(builds: Builds, title: "GIFT-128" | "GIFTb-128"): BlockCipher {
  return keyed(title.toLowerCase().replace("-", ""), title, 16, builds, ForwardKey, SIZES);
}
