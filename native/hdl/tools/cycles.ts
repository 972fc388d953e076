/** Counts a core's cycles and random bits in the simulator: one operation at a time, and no stalls. */
import { type Core, KEY_BYTES } from "./cores.js";
import { HdlError } from "./errors.js";
import { type AeadOperation, frame } from "./framing.js";
import { buildSimulator, type Outcome } from "./simulator.js";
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

type Kind = AeadOperation["kind"];

const KINDS: readonly Kind[] = ["encrypt", "decrypt"];

/** Plays one operation on a core that has a key. */
async function play(core: Core, kind: Kind, length: number, hasKey = false): Promise<Outcome> {
  const zeros = (count: number): Uint8Array => new Uint8Array(count);
  // The counts depend on lengths alone, so the data need not be a true encryption.
  const operation = (textLength: number, loadsKey: boolean): Vectors =>
    frame({
      kind,
      key: loadsKey ? zeros(KEY_BYTES) : undefined,
      nonce: zeros(core.cipher.nonceBytes),
      ad: zeros(0),
      plaintext: zeros(textLength),
      ciphertext: zeros(textLength),
      tag: zeros(core.cipher.tagBytes),
    });
  const vectors = concatenate([operation(0, true), operation(length, hasKey)]);
  const simulator = await buildSimulator(core);
  const outcome = await simulator.run({ vectors, oneAtATime: true, compares: false });
  const { failure, output, operationCycles } = outcome;
  if (!failure && operationCycles[1] && output.length === vectors.do.length) return outcome;
  const cause = failure?.message ?? `${output.length} words instead of ${vectors.do.length}`;
  throw new HdlError(`${core.name} cannot ${kind} ${length} bytes: ${cause}.`);
}

type Count = (outcome: Outcome) => number;

/** The difference of two lengths leaves out what a message takes once. */
async function perBlock(core: Core, kind: Kind, count: Count): Promise<number> {
  const long = LONG_BLOCKS * core.cipher.blockBytes;
  const [once, twice] = [await play(core, kind, long), await play(core, kind, 2 * long)];
  return (count(twice) - count(once)) / LONG_BLOCKS;
}

export async function countCycles(core: Core): Promise<Cycles> {
  const count: Count = ({ operationCycles }) => Number(operationCycles[1]);
  async function countFor(kind: Kind): Promise<Cycles> {
    const shortMessage = count(await play(core, kind, SHORT_BYTES));
    return {
      perBlock: await perBlock(core, kind, count),
      shortMessage,
      newKey: count(await play(core, kind, SHORT_BYTES, true)) - shortMessage,
    };
  }

  const both = await Promise.all(KINDS.map(countFor));
  const slower = (name: keyof Cycles): number => Math.max(...both.map((cycles) => cycles[name]));
  return {
    perBlock: slower("perBlock"),
    shortMessage: slower("shortMessage"),
    newKey: slower("newKey"),
  };
}

/** The larger of the counts for encryption and decryption. */
export async function countRandomBitsPerRound(core: Core): Promise<number> {
  const count: Count = ({ rdi }) => rdi.words * (core.masking?.randomBits ?? 0);
  const both = await Promise.all(KINDS.map((kind) => perBlock(core, kind, count)));
  return Math.max(...both) / core.cipher.blockRounds;
}
