/** What a core does in one trace, and the package's answers to it. */
import { createHash } from "node:crypto";
import { type Cipher, KEY_BYTES } from "../cores.js";
import { frame } from "../framing.js";
import type { Word } from "../vectors.js";

/** A secret word has its value in the fixed class only, and is shared. Other words are not shared. */
export interface Classed {
  readonly value: number;
  readonly isSecret: boolean;
}

export type Stimulus = Readonly<Record<"pdi" | "sdi" | "do", readonly Classed[]>>;

/**
 * A new key; an encryption in which every input is secret; in Xoodyak the hash of a secret; and a
 * forgery under the stored key. Its inputs are public and come unshared, which is the harder case,
 * and under the fixed key its tag has one wrong bit. With a seed of 0 the fixed secrets are zeros.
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

  const message = secret("message", 17);
  const genuine = sealed((name, length) => bytes(`public ${name}`, length));
  const tag = genuine.tag.map((byte, i) => (i === 0 ? byte ^ 1 : byte));
  const forgery = frame({ kind: "decrypt", ...genuine, tag, isForged: true });
  const operations = [
    frame({ kind: "encrypt", key, ...sealed(secret) }),
    ...(cipher.hashes
      ? [frame({ kind: "hash", message, digest: await library.xoodyakHash.digest(message) })]
      : []),
    forgery,
  ];
  const classed = (channel: keyof Stimulus): Classed[] =>
    operations.flatMap((operation) =>
      operation[channel].map(({ kind, value }: Word) => ({
        value,
        isSecret: kind === "DAT" && !(operation === forgery && channel === "pdi"),
      })),
    );
  return { pdi: classed("pdi"), sdi: classed("sdi"), do: classed("do") };
}
