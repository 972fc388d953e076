/** An envelope whose body is one message. */
import { slicedJob } from "../aead/long.js";
import { DECRYPT, ENCRYPT, type Message, toMessage } from "../aead/message.js";
import { allocate, asBytes, copyOf, isShared, NO_BYTES, viewOf } from "../base/bytes.js";
import { finishWatched, reportEnd, type Watch } from "../base/watch.js";
import { andThen, finishNow, type Job } from "../base/work.js";
import { WHOLE_BYTES } from "../core/seam.js";
import { authenticationFailed } from "../errors.js";
import type { Out } from "../types.js";
import { type Offload, offloadFor } from "../workers/offload.js";
import { beginHeader, HEADER_LENGTH } from "./header.js";
import { type Cipher, cipherFor, expandKey, type Suite, unlock } from "./suite.js";

/** All that needs no secret is checked. The message has no key yet. Its nonce, and a new header, lie in the cipher's room. */
export interface Envelope {
  readonly cipher: Cipher;
  readonly header: Out;
  readonly message: Message;
}

/** What only an async call has. */
export interface Pacing extends Watch {
  readonly offload: Offload | undefined;
}

export function toSeal(
  cipher: Cipher,
  kind: number,
  lockValue: number,
  plaintext: unknown,
  associatedData: unknown,
): Envelope {
  const { header, nonce, algorithm } = cipher;
  const message = toMessage(cipher, NO_BYTES, ENCRYPT, nonce, plaintext, associatedData);
  beginHeader(header, algorithm.streamId, kind, lockValue);
  return { cipher, header, message };
}

export function toOpen(
  suite: Suite,
  kind: number,
  envelope: unknown,
  associatedData: unknown,
): Envelope {
  const bytes = asBytes(envelope, "envelope");
  const bodyLength = bytes.length - HEADER_LENGTH;
  // A copy, so that what is checked is what is used.
  const header = copyOf(bytes.subarray(0, HEADER_LENGTH));
  const cipher = cipherFor(suite, header, kind);
  if (!cipher || bodyLength < 0) throw authenticationFailed();
  const body = viewOf(bytes, HEADER_LENGTH, bodyLength);
  const message = toMessage(cipher, NO_BYTES, DECRYPT, cipher.nonce, body, associatedData);
  return { cipher, header, message };
}

/** With `captures`, it is independent of the message's arrays. */
function longJob(
  { cipher, header, message }: Envelope,
  captures: boolean,
  pool?: Offload,
): Job<Out> {
  const { core, operation, resultLength } = message;
  const sealed = operation.decrypts ? undefined : allocate(HEADER_LENGTH + resultLength);
  sealed?.set(header);
  const body = sealed?.subarray(HEADER_LENGTH);
  const key = expandKey(cipher);
  try {
    const job = slicedJob({ ...message, key }, captures, body, offloadFor(pool, core));
    return {
      work: andThen(job.work, (opened) => sealed ?? opened),
      leftovers: () => [...job.leftovers(), sealed ?? NO_BYTES],
    };
  } finally {
    key.fill(0);
  }
}

/** When it returns, it no longer needs the secret or the envelope's arrays. */
export function finish(envelope: Envelope, secret: Uint8Array): Out;
export function finish(envelope: Envelope, secret: Uint8Array, pacing: Pacing): Out | Promise<Out>;
export function finish(
  envelope: Envelope,
  secret: Uint8Array,
  pacing?: Pacing,
): Out | Promise<Out> {
  const { cipher, header, message } = envelope;
  const { decrypts } = message.operation;
  const total = message.textLength + message.associatedData.length;
  let result: Out;
  try {
    unlock(cipher, secret, header, decrypts);
    if (message.wholeLength > WHOLE_BYTES) {
      return pacing
        ? finishWatched(longJob(envelope, true, pacing.offload), total, pacing)
        : finishNow(longJob(envelope, isShared(message.data)));
    }
    result = message.core.whole(message, undefined, cipher.key, decrypts ? undefined : header);
  } finally {
    cipher.derived.fill(0);
  }
  return reportEnd(result, total, pacing?.onProgress);
}
