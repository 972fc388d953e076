/** A message that is too long for one call of the core takes its AEAD's sliced form. */
import { ciphertextLengthOf } from "../algorithms/record.js";
import {
  allocate,
  allocateSecret,
  allocateUnmoved,
  copyOf,
  isShared,
  NO_BYTES,
  viewOf,
} from "../base/bytes.js";
import { andThen, type Job, type Work, wipe } from "../base/work.js";
import { type Pass, passOf, runPass } from "../core/pass.js";
import { check, DECRYPTS, ENDS, HAS_AD, HAS_TEXT } from "../core/seam.js";
import type { Out } from "../types.js";
import { type Offload, offloadFor } from "../workers/offload.js";
import type { Message } from "./message.js";

/** A message's pieces. A body is a ciphertext without its nonce and its own tag. */
interface Pieces {
  readonly state: Uint8Array;
  readonly associatedData: Uint8Array;
  /** The plaintext or the body. */
  readonly source: Uint8Array;
  /** The end of a body that is longer than the room which it was captured in. */
  readonly spill: Uint8Array;
  /** Receives the other of the two. It may overlap `source`. */
  readonly target: Uint8Array;
}

/** Slices go front to back, so a source in the target's way moves to the target's end. */
function clearOfTarget(source: Uint8Array, target: Uint8Array): Uint8Array {
  const place = target.subarray(Math.max(target.length - source.length, 0));
  const isInTheWay =
    source.buffer === target.buffer &&
    source.byteOffset < place.byteOffset &&
    source.byteOffset + source.length > target.byteOffset;
  if (!isInTheWay) return source;
  place.set(source);
  return place;
}

function textPassOf({ algorithm, operation }: Message): Pass {
  const { sliceLength, tagLength } = algorithm;
  // With a byte more, the last run of the slice has its tag too.
  const bodySlice = ciphertextLengthOf(algorithm, sliceLength + 1) - tagLength - 1;
  const pass = passOf("take_text", ENDS, sliceLength);
  return operation.decrypts
    ? { ...pass, inputSlice: bodySlice }
    : { ...pass, outputSlice: bodySlice };
}

/** Nothing is written until the associated data has been read. */
function* transform(message: Message, pieces: Pieces, offload: Offload | undefined): Work<void> {
  const { algorithm, core, operation, textLength } = message;
  const { state, associatedData, source, spill, target } = pieces;
  const { sliceLength, splitLength } = algorithm;
  yield* runPass(core, state, passOf("add_ad", ENDS, sliceLength), {
    input: [associatedData],
    weight: associatedData.length,
  });

  const pass = textPassOf(message);
  const kinds = operation.decrypts ? algorithm.decryptPasses : algorithm.encryptPasses;
  const weight = textLength / kinds.length;
  let text = source;
  for (const kind of kinds) {
    const output = kind === "writes" ? target : undefined;
    const input = output ? clearOfTarget(text, output) : text;
    if (offload && splitLength > 0) {
      yield* offload.splitPass(core, state, pass, { input, output, weight, splitLength });
    } else {
      yield* runPass(core, state, pass, { input: [input, spill], output, weight });
    }
    text = output ?? text;
  }
}

/** Splits a ciphertext into its body and its tag. */
function partsOf(ciphertext: Uint8Array, { algorithm }: Message): [Uint8Array, Uint8Array] {
  const { isTagFirst, tagLength } = algorithm;
  const bodyLength = ciphertext.length - tagLength;
  return [
    viewOf(ciphertext, isTagFirst ? tagLength : 0, bodyLength),
    viewOf(ciphertext, isTagFirst ? 0 : bodyLength, tagLength),
  ];
}

/**
 * With `captures`, the job is independent of the caller's arrays, for the price of one copy of the
 * text into the result. Its `out`, if any, must be a new array.
 */
export function slicedJob(
  message: Message,
  captures: boolean,
  out?: Uint8Array,
  offload?: Offload,
): Required<Job<Out>> {
  const { algorithm, core, operation, data, nonceLength, textLength, resultLength } = message;
  const { decrypts, readsNonce, writesNonce } = operation;
  const result = out ? viewOf(out, 0, resultLength) : allocateUnmoved(resultLength);
  const nonce = copyOf(readsNonce ? viewOf(data, 0, nonceLength) : message.nonce);
  const ciphertext = viewOf(
    decrypts ? data : result,
    readsNonce || writesNonce ? nonceLength : 0,
    ciphertextLengthOf(algorithm, textLength),
  );
  const [body, tag] = partsOf(ciphertext, message);
  const [given, target] = decrypts ? [body, result] : [viewOf(data, 0, textLength), body];
  const associatedData = captures ? copyOf(message.associatedData) : message.associatedData;
  const spill = allocate(captures ? Math.max(given.length - target.length, 0) : 0);

  // This is the last step that can fail, so no copy of the text is made before it.
  const state = allocateSecret(core.stateLength);
  const shape = (associatedData.length > 0 ? HAS_AD : 0) | (textLength > 0 ? HAS_TEXT : 0);
  const opening = [message.key, nonce, decrypts ? tag : NO_BYTES];
  check(core.step("start", state, opening, NO_BYTES, shape | (decrypts ? DECRYPTS : 0)));

  let source = given;
  if (captures) {
    const fitting = given.length - spill.length;
    source = target.subarray(target.length - fitting);
    source.set(given.subarray(0, fitting));
    spill.set(given.subarray(fitting));
  }
  const pieces = { state, associatedData, source, spill, target };
  return {
    work: andThen(transform(message, pieces, offload), () => {
      if (!decrypts) check(core.step("write_tag", state, [], tag));
      if (writesNonce) result.set(nonce);
      state.fill(0);
      return result;
    }),
    leftovers: () => (out ? [state] : [state, result]),
  };
}

function* moveWhenDone(work: Work<Out>, out: Uint8Array): Work<Out> {
  const result = yield* work;
  out.set(result);
  yield* wipe([result]);
  return viewOf(out, 0, result.length);
}

/** For a call that finishes before it returns. */
export function borrowingJob(message: Message, out: Uint8Array | undefined): Job<Out> {
  const { algorithm, operation, data } = message;
  // The text may be read twice, so another thread must not be able to change it in between.
  const captures = isShared(data);
  const writesUnverified = operation.decrypts && algorithm.decryptPasses[0] === "writes";
  if (!out || !(captures || writesUnverified)) return slicedJob(message, captures, out);
  const job = slicedJob(message, captures);
  return { ...job, work: moveWhenDone(job.work, out) };
}

/** For a call that returns first. */
export function capturingJob(message: Message, offload: Offload | undefined): Job<Out> {
  return slicedJob(message, true, undefined, offloadFor(offload, message.core));
}
