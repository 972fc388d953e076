/** Counts a core's cycles in the simulator: one operation at a time, and no stalls. */
import { type Core, KEY_BYTES } from "./cores.js";
import { HdlError } from "./errors.js";
import { type AeadOperation, frame } from "./framing.js";
import { buildSimulator } from "./simulator.js";
import { concatenate, type Vectors } from "./vectors.js";

export const SHORT_BYTES = 64;

/** Each is the larger of the counts for encryption and decryption. */
export interface Cycles {
  readonly perBlock: number;
  /** With no associated data, under the current key. */
  readonly shortMessage: number;
  readonly newKey: number;
}

/** A multiple of 4, so that every cipher's blocks end on a word. */
const LONG_BLOCKS = 48;

export async function countCycles(core: Core): Promise<Cycles> {
  const { blockBytes, nonceBytes, tagBytes } = core.cipher;
  const simulator = await buildSimulator(core);
  const zeros = (length: number): Uint8Array => new Uint8Array(length);

  // Cycles depend on lengths alone, so the data need not be a true encryption.
  const operation = (kind: AeadOperation["kind"], length: number, hasKey: boolean): Vectors =>
    frame({
      kind,
      key: hasKey ? zeros(KEY_BYTES) : undefined,
      nonce: zeros(nonceBytes),
      ad: zeros(0),
      plaintext: zeros(length),
      ciphertext: zeros(length),
      tag: zeros(tagBytes),
    });

  async function countFor(kind: AeadOperation["kind"]): Promise<Cycles> {
    const count = async (length: number, hasKey = false): Promise<number> => {
      const vectors = concatenate([operation(kind, 0, true), operation(kind, length, hasKey)]);
      const run = { vectors, oneAtATime: true, compares: false };
      const { failure, output, operationCycles } = await simulator.run(run);
      const cycles = operationCycles[1];
      if (!failure && cycles && output.length === vectors.do.length) return cycles;
      const cause = failure?.message ?? `${output.length} words instead of ${vectors.do.length}`;
      throw new HdlError(`${core.name} cannot ${kind} ${length} bytes: ${cause}.`);
    };
    const long = LONG_BLOCKS * blockBytes;
    const shortMessage = await count(SHORT_BYTES);
    return {
      perBlock: ((await count(2 * long)) - (await count(long))) / LONG_BLOCKS,
      shortMessage,
      newKey: (await count(SHORT_BYTES, true)) - shortMessage,
    };
  }

  const both = [await countFor("encrypt"), await countFor("decrypt")];
  const slower = (name: keyof Cycles): number => Math.max(...both.map((cycles) => cycles[name]));
  return {
    perBlock: slower("perBlock"),
    shortMessage: slower("shortMessage"),
    newKey: slower("newKey"),
  };
}
