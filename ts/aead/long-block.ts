/** SUNDAE and COLM on messages that are too long for the window (wasm/block/). */

import { RUN_BYTES, TAG_LENGTH } from "../algorithms/sizes.js";
import { allocate, copyOf, NO_BYTES, viewOf } from "../base/bytes.js";
import type { Work } from "../base/scheduler.js";
import { type Job, wipe } from "../base/work.js";
import { allocateUnmoved, State, type Step } from "../objects/state.js";
import type { Out } from "../types.js";
import type { Message } from "./message.js";

interface Exports {
  sundae_start(cipher: number, hasAd: boolean, hasMessage: boolean): undefined;
  sundae_absorb(length: number, closes: boolean): undefined;
  sundae_tag(): undefined;
  sundae_verify(): number;
  sundae_begin_stream(): undefined;
  sundae_stream(length: number): undefined;
  colm_start(cipher: number): number;
  colm_add_ad(length: number): number;
  colm_text(decrypts: boolean, inputAt: number, length: number, ends: boolean): number;
}

/** A message's own copies. The work goes front to back, and never overtakes its input. */
interface Captured {
  readonly state: State<Exports>;
  readonly decrypts: boolean;
  readonly associatedData: Uint8Array;
  /** The result, but for the nonce. Plaintext lies at its end, and ciphertext fills it. */
  readonly body: Uint8Array;
  /** What the result has no room for: the start of a ciphertext, or its end. */
  readonly spill: Uint8Array;
  readonly textLength: number;
  readonly ciphertextLength: (textLength: number) => number;
}

/** Whole runs of COLM127. */
const COLM_SLICE_BYTES = 16 * RUN_BYTES;

function* conclude(work: Work<void>, { state }: Captured, result: Out): Work<Out> {
  yield* work;
  yield* wipe([state.live()]);
  return result;
}

function jobOf(
  message: Message,
  spills: "start" | "end",
  start: Step<Exports>,
  run: (captured: Captured) => Work<void>,
): Job<Out> {
  const { cipher, operation, data, textLength, resultLength } = message;
  const { nonceLength, ciphertextLength } = cipher.algorithm;
  const { decrypts, readsNonce, writesNonce } = operation;
  const result = allocateUnmoved(resultLength);
  const nonce = readsNonce ? viewOf(data, 0, nonceLength) : message.nonce;
  const input = viewOf(
    data,
    readsNonce ? nonceLength : 0,
    decrypts ? ciphertextLength(textLength) : textLength,
  );
  const cut = spills === "start" ? input.length - textLength : textLength;
  const [first, second] = [input.subarray(0, cut), input.subarray(cut)];
  const spill = copyOf(spills === "start" ? first : second);
  const associatedData = copyOf(message.associatedData);
  const state = State.start(cipher.engine, start, [nonce], message.key);
  if (writesNonce) result.set(nonce);
  result.set(spills === "start" ? second : first, resultLength - textLength);

  const body = result.subarray(writesNonce ? nonceLength : 0);
  const captured = { state, decrypts, associatedData, body, spill, textLength, ciphertextLength };
  return {
    work: conclude(run(captured), captured, result),
    leftovers: () => [state.live(), result],
  };
}

function* absorbAll(state: State<Exports>, bytes: Uint8Array, share: number): Work<void> {
  yield* state.inSlices(
    (core, length, at) => core.sundae_absorb(length, at + length === bytes.length),
    bytes,
    NO_BYTES,
    share,
  );
}

function* addKeystream(state: State<Exports>, tag: Uint8Array, text: Uint8Array): Work<void> {
  state.advance((core) => core.sundae_begin_stream(), [tag]);
  yield* state.inSlices((core, length) => core.sundae_stream(length), text, text, 0.5);
}

function* runSundae({ state, decrypts, associatedData, body, spill }: Captured): Work<void> {
  yield* absorbAll(state, associatedData, 1);
  if (decrypts) {
    yield* addKeystream(state, spill, body);
    yield* absorbAll(state, body, 0.5);
    state.consult((core) => core.sundae_verify(), [spill]);
  } else {
    const [tag, text] = [body.subarray(0, TAG_LENGTH), body.subarray(TAG_LENGTH)];
    yield* absorbAll(state, text, 0.5);
    state.consult((core) => core.sundae_tag(), [], tag);
    yield* addKeystream(state, tag, text);
  }
}

export function sundaeJob(message: Message): Job<Out> {
  const { cipher, associatedData, textLength } = message;
  return jobOf(
    message,
    "start",
    (core) => core.sundae_start(cipher.index, associatedData.length > 0, textLength > 0),
    runSundae,
  );
}

function* runColm(captured: Captured): Work<void> {
  const { state, decrypts, associatedData, body, spill, textLength, ciphertextLength } = captured;
  yield* state.inSlices((core, length) => core.colm_add_ad(length), associatedData);
  const text = body.subarray(body.length - textLength);
  const inputBetween = (from: number, to: number): Uint8Array[] => [
    text.subarray(from, to),
    spill.subarray(Math.max(from - textLength, 0), Math.max(to - textLength, 0)),
  ];
  // A slice that is not the last has its intermediate tags, and no final one.
  const sealedSlice = ciphertextLength(COLM_SLICE_BYTES + 1) - 1 - TAG_LENGTH;
  for (
    let at = 0, sealedAt = 0, ends = false;
    !ends;
    at += COLM_SLICE_BYTES, sealedAt += sealedSlice
  ) {
    const length = Math.min(COLM_SLICE_BYTES, textLength - at);
    ends = at + length === textLength;
    const sealedLength = ends ? ciphertextLength(length) : sealedSlice;
    const room = allocate(decrypts ? 0 : sealedLength - length);
    const step: Step<Exports> = (core) => core.colm_text(decrypts, room.length, length, ends);
    if (decrypts)
      state.advance(
        step,
        inputBetween(sealedAt, sealedAt + sealedLength),
        body.subarray(at, at + length),
      );
    else
      state.advance(
        step,
        [room, ...inputBetween(at, at + length)],
        body.subarray(sealedAt, sealedAt + sealedLength),
      );
    yield length;
  }
}

export function colmJob(message: Message): Job<Out> {
  return jobOf(message, "end", (core) => core.colm_start(message.cipher.index), runColm);
}
