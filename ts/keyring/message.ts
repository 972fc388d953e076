/** An envelope whose body is one message. */
import { slicedJob } from "../aead/long.js";
import { DECRYPT, ENCRYPT, type Message, toMessage } from "../aead/message.js";
import { allocate, asBytes, copyOf, isShared, NO_BYTES, viewOf } from "../base/bytes.js";
import { finishWatched, reportEnd, type Watch } from "../base/watch.js";
import { andThen, finishNow } from "../base/work.js";
import { WHOLE_BYTES } from "../core/seam.js";
import { authenticationFailed } from "../errors.js";
import type { Out } from "../types.js";
import { type Offload, offloadFor } from "../workers/offload.js";
import { HEADER_LENGTH, newHeader } from "./header.js";
import { type Cipher, cipherFor, type Suite, unlock, wipeRoom } from "./suite.js";

/** All that needs no secret is checked. The message's key and nonce are the cipher's room. */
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
  [cipher]: Suite,
  kind: number,
  lockValue: number,
  plaintext: unknown,
  associatedData: unknown,
): Envelope {
  const { expanded, nonce, algorithm } = cipher;
  const message = toMessage(cipher, expanded, ENCRYPT, nonce, plaintext, associatedData);
  return { cipher, header: newHeader(algorithm.streamId, kind, lockValue), message };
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
  const message = toMessage(cipher, cipher.expanded, DECRYPT, cipher.nonce, body, associatedData);
  return { cipher, header, message };
}

/** When it returns, it no longer needs the secret or the message's arrays. */
export function finish(envelope: Envelope, secret: Uint8Array): Out;
export function finish(envelope: Envelope, secret: Uint8Array, pacing: Pacing): Out | Promise<Out>;
export function finish(
  { cipher, header, message }: Envelope,
  secret: Uint8Array,
  pacing?: Pacing,
): Out | Promise<Out> {
  const { core, operation, resultLength } = message;
  const total = message.textLength + message.associatedData.length;
  const sealed = operation.decrypts ? undefined : allocate(HEADER_LENGTH + resultLength);
  const body = sealed && viewOf(sealed, HEADER_LENGTH, resultLength);
  let result: Out;
  try {
    unlock(cipher, secret, header, operation.decrypts);
    sealed?.set(header);
    if (message.wholeLength <= WHOLE_BYTES) {
      result = core.whole(message, body);
    } else {
      const captures = pacing !== undefined || isShared(message.data);
      const { work, leftovers } = slicedJob(
        message,
        captures,
        body,
        offloadFor(pacing?.offload, core),
      );
      const job = {
        work: andThen(work, (opened) => sealed ?? opened),
        leftovers: () => [...leftovers(), sealed ?? NO_BYTES],
      };
      return pacing ? finishWatched(job, total, pacing) : finishNow(job);
    }
  } finally {
    wipeRoom(cipher);
  }
  return reportEnd(sealed ?? result, total, pacing?.onProgress);
}
