/** A message that is too long for the window goes through it in slices. */
import { allocate, copyOf, isShared, NO_BYTES, viewOf } from "../base/bytes.js";
import { andThen, type Work } from "../base/scheduler.js";
import type { Job } from "../base/work.js";
import type { Cipher } from "../core/loading.js";
import type { Engine, Step } from "../core/window.js";
import type { Out } from "../types.js";
import type { Offload } from "../workers/offload.js";
import type { Message } from "./message.js";

/** A multiple of every batch, so that only the last slice has a tail. About 64 KiB. */
const SLICE_BLOCKS = 24 * 128;

/** One step over all of `input`. */
export interface Pass {
  readonly step: Step;
  /** How much of the bytes' progress this pass stands for. */
  readonly share: number;
  readonly input: Uint8Array;
  /** It may be `input` itself. */
  readonly output?: Uint8Array | undefined;
}

/** A message's pieces. `target` receives the text, and may be `source` itself. */
interface Parts {
  readonly cipher: Cipher;
  readonly state: Uint8Array;
  readonly associatedData: Uint8Array;
  readonly source: Uint8Array;
  readonly target: Uint8Array;
  /** To write when encrypting, to check when decrypting. */
  readonly tag: Uint8Array;
}

export function sliceLength(blockLength: number): number {
  return SLICE_BLOCKS * blockLength;
}

export function* passInSlices(
  engine: Engine,
  sliceBytes: number,
  state: Uint8Array,
  pass: Pass,
): Work<void> {
  const { step, share, input, output } = pass;
  for (let at = 0; at < input.length; at += sliceBytes) {
    const slice = input.subarray(at, at + sliceBytes);
    engine.step(step, state, slice, output?.subarray(at, at + sliceBytes));
    yield share * slice.length;
  }
}

/** Slices go front to back, so they would overwrite a source that starts before the target. */
function clearOfTarget(source: Uint8Array, target: Uint8Array): Uint8Array {
  const lead = target.byteOffset - source.byteOffset;
  if (source.buffer !== target.buffer || lead <= 0 || lead >= source.length) return source;
  target.set(source);
  return target;
}

/**
 * Nothing is written until the associated data has been read. Unless the algorithm is serial,
 * nor until any tag has been checked.
 */
function* transform(parts: Parts, decrypts: boolean, offload: Offload | undefined): Work<void> {
  const { cipher, state, source, target, tag } = parts;
  const { engine, algorithm } = cipher;
  const here = (pass: Pass): Work<void> =>
    passInSlices(engine, sliceLength(algorithm.blockLength), state, pass);
  const anywhere = (pass: Pass): Work<void> =>
    offload && !algorithm.isSerial ? offload.runPass(cipher, state, pass) : here(pass);

  yield* here({ step: "add_ad", share: 1, input: parts.associatedData });
  if (decrypts && algorithm.isSerial) {
    yield* here({ step: "decrypt_update", share: 1, input: source, output: target });
    engine.step("verify", state, tag);
  } else if (decrypts) {
    yield* anywhere({ step: "add_ciphertext", share: 0.5, input: source });
    engine.step("verify", state, tag);
    const input = clearOfTarget(source, target);
    yield* anywhere({ step: "decrypt_update", share: 0.5, input, output: target });
    state.fill(0);
  } else {
    const input = clearOfTarget(source, target);
    yield* anywhere({ step: "encrypt_update", share: 1, input, output: target });
    engine.step("encrypt_finish", state, NO_BYTES, tag);
  }
}

/**
 * `capture` makes the job independent of the caller's arrays, for the price of one copy of
 * the text into the result. It is for jobs that outlive the call, and those have no `out`.
 */
function slicedJob(
  message: Message,
  capture: boolean,
  out: Uint8Array | undefined,
  offload: Offload | undefined,
): Job<Out> {
  const { cipher, operation, data, textLength, resultLength } = message;
  if (cipher.algorithm.longJob) return cipher.algorithm.longJob(message);
  const { nonceLength, tagLength } = cipher.algorithm;
  const { decrypts, readsNonce, writesNonce } = operation;

  const result = out === undefined ? allocate(resultLength) : viewOf(out, 0, resultLength);
  const target = viewOf(result, writesNonce ? nonceLength : 0, textLength);
  const nonce = copyOf(readsNonce ? viewOf(data, 0, nonceLength) : message.nonce);
  const tag = decrypts
    ? copyOf(viewOf(data, data.length - tagLength, tagLength))
    : viewOf(result, resultLength - tagLength, tagLength);
  const associatedData = capture ? copyOf(message.associatedData) : message.associatedData;

  // Decryption reads twice, so another thread must not be able to change the text in between.
  let source = viewOf(data, readsNonce ? nonceLength : 0, textLength);
  const spare = out !== undefined && isShared(data) ? allocate(textLength) : undefined;
  // This is the last step that can fail, so no copy of the text is made before it.
  const state = cipher.engine.start(cipher.index, decrypts, message.key, nonce);
  if (capture || isShared(data)) {
    const own = spare ?? target;
    own.set(source);
    source = own;
  }

  const parts = { cipher, state, associatedData, source, target, tag };
  return {
    work: andThen(transform(parts, decrypts, offload), () => {
      if (writesNonce) result.set(nonce);
      spare?.fill(0);
      return result;
    }),
    leftovers: () => [state, out === undefined ? result : (spare ?? NO_BYTES)],
  };
}

function* moveWhenDone(work: Work<Out>, out: Uint8Array): Work<Out> {
  const result = yield* work;
  out.set(result);
  result.fill(0);
  return viewOf(out, 0, result.length);
}

/** For a call that finishes before it returns. */
export function borrowingJob(message: Message, out: Uint8Array | undefined): Job<Out> {
  const { isSerial, longJob } = message.cipher.algorithm;
  if (out === undefined || !(longJob || (isSerial && message.operation.decrypts)))
    return slicedJob(message, false, out, undefined);
  const job = slicedJob(message, false, undefined, undefined);
  return { ...job, work: moveWhenDone(job.work, out) };
}

/** For a call that returns first. */
export function capturingJob(message: Message, offload: Offload | undefined): Job<Out> {
  return slicedJob(message, true, undefined, offload);
}
