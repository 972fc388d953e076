/** What a core does in one trace, and the package's answers to it. */
import { createHash } from "node:crypto";
import { type Cipher, KEY_BYTES } from "../cores.js";
import { frame } from "../framing.js";
import type { Vectors } from "../vectors.js";

/** A secret word has its value in the fixed class only, and is shared. Other words are not shared. */
export interface Classed {
  readonly value: number;
  readonly isSecret: boolean;
}

export type Stimulus = Readonly<Record<"pdi" | "sdi" | "do", readonly Classed[]>>;

/**
 * In Xoodyak, the hash of one secret byte, which leaves most of the state without masks. Then a new
 * key, an encryption in which every input is secret, and a forgery under the stored key. Its inputs
 * are public and come unshared, which is the harder case, and under the fixed key only its last bit
 * is wrong. With a seed of 0 the fixed secrets are zeros.
 */
export async function stimulusOf(cipher: Cipher, seed: number): Promise<Stimulus> {
  // Not at the top, since the other commands run before the package is built.
  const library = await import("elephant-lwc");
  const bytes = (name: string, outputLength: number): Uint8Array =>
    createHash("shake128", { outputLength }).update(`${name} ${seed}`).digest();
  const secret = (name: string, length: number): Uint8Array =>
    seed === 0 ? new Uint8Array(length) : bytes(name, length);

  const key = secret("key", KEY_BYTES);
  const imported = await library[cipher.name].importKey(key);
  // A byte more than a block of each. Elephant's first holds the nonce too.
  const adBytes = 1 + (cipher.name === "xoodyak" ? 44 : cipher.blockBytes - cipher.nonceBytes);
  const textBytes = 1 + cipher.blockBytes;
  const sealed = (fill: typeof bytes) => {
    const [nonce, ad] = [fill("nonce", cipher.nonceBytes), fill("ad", adBytes)];
    const plaintext = fill("text", textBytes);
    const output = imported.encryptSync(nonce, plaintext, { associatedData: ad });
    return {
      nonce,
      ad,
      plaintext,
      ciphertext: output.slice(0, textBytes),
      tag: output.slice(textBytes),
    };
  };

  const message = secret("message", 1);
  const genuine = sealed((name, length) => bytes(`public ${name}`, length));
  const tag = genuine.tag.map((byte, i) => (i === cipher.tagBytes - 1 ? byte ^ 1 : byte));
  const forgery = frame({ kind: "decrypt", ...genuine, tag, isForged: true });
  const operations = [
    ...(cipher.hashes
      ? [frame({ kind: "hash", message, digest: await library.xoodyakHash.digest(message) })]
      : []),
    frame({ kind: "encrypt", key, ...sealed(secret) }),
    forgery,
  ];
  return classify(operations, (operation) => operation === forgery);
}

/** All data is secret, but for what some operations take from pdi. */
export function classify(
  operations: readonly Vectors[],
  isPublic: (operation: Vectors) => boolean,
): Stimulus {
  const classed = (channel: keyof Stimulus): Classed[] =>
    operations.flatMap((operation) =>
      operation[channel].map(({ kind, value }) => ({
        value,
        isSecret: kind === "DAT" && !(channel === "pdi" && isPublic(operation)),
      })),
    );
  return { pdi: classed("pdi"), sdi: classed("sdi"), do: classed("do") };
}
