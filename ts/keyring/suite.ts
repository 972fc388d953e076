/** The algorithms of a keyring or a passphrase, and the way from a header to a body's key. */

import type { Runner } from "../aead/message.js";
import { sampleOf } from "../aead/sample.js";
import { allocate, allocateSecret, NO_BYTES } from "../base/bytes.js";
import { type Core, check, DECRYPTS, ERR_WRONG_KEY } from "../core/seam.js";
import { invalidArgument, LwcError } from "../errors.js";
import { unsupported } from "../streams/layout.js";
import type { Aead, Backend, Out } from "../types.js";
import type { Derivation } from "./derivation.js";
import { COMMITMENT_AT, checkFormat, HAS_PASSPHRASE, HAS_STREAM, HEADER_LENGTH } from "./header.js";

const MAX_ALGORITHMS = 16;

/** What differs between the package's entries. */
export interface Platform {
  readonly derivation: Derivation;
  readonly defaultAlgorithm: Aead;
}

/** An algorithm, with room for one envelope's header and keys. */
export interface Cipher extends Runner {
  readonly backend: Backend;
  readonly derivation: Core;
  /** Of the envelope that is being sealed. */
  readonly header: Out;
  /** Secret, and wiped within each call. The next three are views of it. */
  readonly derived: Out;
  readonly commitment: Out;
  readonly key: Out;
  readonly nonce: Out;
}

/** The first seals. */
export type Suite = readonly [Cipher, ...Cipher[]];

async function cipherOf(platform: Platform, aead: unknown, wanted: unknown): Promise<Cipher> {
  const [runner, backend] = await sampleOf(aead, wanted, "Each algorithm");
  const { streamId, title } = runner.algorithm;
  if (streamId === 0) {
    throw invalidArgument(
      `${title} has no envelopes. Use Delirium, Dumbo, Jumbo, Xoodyak or plain Ascon-AEAD128.`,
    );
  }
  const derived = allocateSecret(64);
  return {
    ...runner,
    backend,
    derivation: platform.derivation(backend === "js" ? backend : undefined),
    header: allocate(HEADER_LENGTH),
    derived,
    commitment: derived.subarray(0, 32),
    key: derived.subarray(32, 48),
    nonce: derived.subarray(48, 48 + runner.algorithm.nonceLength),
  };
}

export async function loadSuite(
  platform: Platform,
  algorithms: unknown = [platform.defaultAlgorithm],
  backend?: unknown,
): Promise<Suite> {
  if (!Array.isArray(algorithms) || algorithms.length === 0 || algorithms.length > MAX_ALGORITHMS) {
    throw invalidArgument("algorithms must be an array of 1 to 16, such as [delirium].");
  }
  const suite = await Promise.all(Array.from(algorithms, (a) => cipherOf(platform, a, backend)));
  return suite as unknown as Suite;
}

/** Refuses what a call for envelopes of `kind` cannot open, as soon as its first bytes show it. */
export function cipherFor(suite: Suite, start: Uint8Array, kind: number): Cipher | undefined {
  const name = checkFormat(start);
  const found = start[3] ?? kind;
  const cipher = suite.find(({ algorithm }) => algorithm.name === name);
  if ((found ^ kind) & HAS_PASSPHRASE) {
    const lock = found & HAS_PASSPHRASE ? "passphrase" : "keyring";
    throw unsupported(`The envelope needs a ${lock}: use elephant-lwc/${lock}.`);
  }
  if (found !== kind) {
    const way =
      found & HAS_STREAM ? "stream: use decryptStream or openStream" : "message: use open";
    throw unsupported(`The envelope holds a ${way}.`);
  }
  if (name && !cipher) throw unsupported(`The envelope needs ${name}: add it to algorithms.`);
  return cipher;
}

/** Fills the cipher's room, and writes or checks the header's commitment. */
export function unlock(
  { derivation, derived, commitment }: Cipher,
  secret: Uint8Array,
  header: Uint8Array,
  decrypts: boolean,
): void {
  const flags = decrypts ? DECRYPTS : 0;
  const input = [secret, header];
  const outcome = derivation.step(
    "derive_envelope_keys",
    NO_BYTES,
    input,
    derived,
    flags,
    secret.length,
  );
  if (outcome.status === ERR_WRONG_KEY) {
    const lock = (header[3] as number) & HAS_PASSPHRASE ? "passphrase" : "key";
    throw new LwcError(
      "WRONG_KEY",
      `The envelope was made with another ${lock}, or its header is damaged.`,
    );
  }
  check(outcome);
  header.set(commitment, COMMITMENT_AT);
}

/** The key that `unlock` left, for work that outlasts the call. The caller wipes it. */
export function expandKey({ core, key }: Cipher): Out {
  const expanded = allocateSecret(core.keyLength);
  check(core.step("expand_key", NO_BYTES, [key], expanded));
  return expanded;
}
