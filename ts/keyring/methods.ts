/** What a keyring and a passphrase both do. They differ only in their lock. */
import { asOptions, type Unchecked } from "../base/options.js";
import { throwIfAborted } from "../base/scheduler.js";
import { asWatch } from "../base/watch.js";
import { andThen, type Work } from "../base/work.js";
import { invalidArgument } from "../errors.js";
import { openFile } from "../streams/file.js";
import { Opening, type StreamKey } from "../streams/opening.js";
import { transformOf } from "../streams/pump.js";
import type { EncryptStreamOptions, RangeOptions } from "../streams/types.js";
import type { Disposal, Out } from "../types.js";
import { asOffload } from "../workers/offload.js";
import { beginHeader, HAS_STREAM, HEADER_LENGTH } from "./header.js";
import { type Envelope, type Pacing, toOpen, toSeal } from "./message.js";
import { type Cipher, cipherFor, expandKey, type Suite, unlock } from "./suite.js";
import { asString, asTextOrBytes, fromTextForm, textOf, toTextForm, utf8Of } from "./text.js";
import type { EnvelopeKey, EnvelopeOptions } from "./types.js";

/** A copy of a lock's secrets, for work that may outlive it. */
export interface Hold {
  /** All that must be wiped. More may join. */
  readonly secrets: Out[];
  /** What it gives lies within `secrets`. */
  secretFor(header: Uint8Array): Work<Uint8Array>;
}

export interface Lock {
  /** 0 or HAS_PASSPHRASE. */
  readonly kind: number;
  /** What a new header says at offset 4. */
  readonly value: number;
  /** Throws once it is destroyed. */
  live(): Out;
  destroy(): void;
  hold(): Hold;
  /** When it returns, it no longer needs the envelope's arrays. */
  finish(envelope: Envelope, pacing: Pacing): Out | Promise<Out>;
}

const OPTIONS = ["associatedData", "signal", "onProgress", "pool"] as const;

function asAssociatedData(value: unknown): Uint8Array | undefined {
  return value === undefined ? value : asTextOrBytes(value, "associatedData");
}

/** No getter of the caller's may run between this and `finish`: it could destroy or reuse the room. */
export function envelopeOf(
  suite: Suite,
  lock: Lock,
  decrypts: boolean,
  input: unknown,
  givenAd: unknown,
): Envelope {
  const associatedData = asAssociatedData(givenAd);
  lock.live();
  if (typeof input === "string") {
    throw invalidArgument(
      `This call takes bytes. For a string, use ${decrypts ? "open" : "seal"}Text.`,
    );
  }
  return decrypts
    ? toOpen(suite, lock.kind, input, associatedData)
    : toSeal(suite[0], lock.kind, lock.value, input, associatedData);
}

/** `seal` must have taken what it needs when it returns. */
export function withUtf8<Result>(text: unknown, seal: (plaintext: Out) => Result): Result {
  const plaintext = utf8Of(asString(text, "text", " For bytes, use seal."), "text");
  try {
    return seal(plaintext);
  } finally {
    plaintext.fill(0);
  }
}

function streamKeyOf(suite: Suite, lock: Lock): StreamKey {
  const kind = lock.kind | HAS_STREAM;
  const hold = lock.hold();
  return {
    runner: suite[0],
    coverLength: HEADER_LENGTH,
    secrets: hold.secrets,
    runnerFor: (start) => cipherFor(suite, start, kind),
    unlock(cover, cipher: Cipher, decrypts) {
      if (!decrypts) beginHeader(cover, cipher.algorithm.streamId, kind, lock.value);
      return andThen(hold.secretFor(cover), (secret) => {
        try {
          unlock(cipher, secret, cover, decrypts);
          const expanded = expandKey(cipher);
          hold.secrets.push(expanded);
          return expanded;
        } finally {
          cipher.derived.fill(0);
        }
      });
    },
  };
}

export function methodsOf(suite: Suite, lock: Lock): Omit<EnvelopeKey, keyof Disposal> {
  async function run(
    decrypts: boolean,
    input: unknown,
    options?: unknown,
    ...extra: unknown[]
  ): Promise<Out> {
    const given = asOptions<EnvelopeOptions>(options, OPTIONS, extra);
    const { signal, onProgress } = asWatch(given);
    const pacing = { signal, onProgress, offload: asOffload(given.pool) };
    throwIfAborted(signal);
    return lock.finish(envelopeOf(suite, lock, decrypts, input, given.associatedData), pacing);
  }

  const begin = ({ associatedData, pool }: Unchecked<RangeOptions>): Opening =>
    new Opening(() => streamKeyOf(suite, lock), asAssociatedData(associatedData), pool);

  return {
    algorithm: suite[0].algorithm.name,
    backend: suite[0].backend,
    seal: (...args) => run(false, ...args),
    open: (...args) => run(true, ...args),
    sealText: async (text, ...rest) =>
      toTextForm(await withUtf8(text, (plaintext) => run(false, plaintext, ...rest))),
    openText: async (text, ...rest) => textOf(await run(true, fromTextForm(text), ...rest)),
    encryptStream(options, ...extra: unknown[]) {
      const names = ["associatedData", "chunkSize", "pool"] as const;
      const given = asOptions<EncryptStreamOptions>(options, names, extra);
      const { chunkSize } = given;
      return transformOf(begin(given), false, chunkSize);
    },
    decryptStream: (options, ...extra: unknown[]) =>
      transformOf(begin(asOptions<RangeOptions>(options, ["associatedData", "pool"], extra)), true),
    async openStream(source, options, ...extra: unknown[]) {
      const given = asOptions<RangeOptions>(options, ["associatedData", "pool", "signal"], extra);
      return openFile(() => begin(given), source, given.signal);
    },
    destroy: lock.destroy,
  };
}
