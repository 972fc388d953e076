/** Cuts passes and batches into assignments. Workers only ever get copies. */

import { type Pass, sliceLength } from "../aead/long.js";
import { allocate, secretCopiesOf, secretCopyOf } from "../base/bytes.js";
import { andThen, type Work } from "../base/scheduler.js";
import type { Job } from "../base/work.js";
import type { Cipher } from "../core/loading.js";
import type { Parcel } from "../core/parcel.js";
import { type Outcome, outputLength, type Run } from "../streams/chunks.js";
import type { Assignment, Dispatcher } from "./dispatcher.js";
import type { Offload, ParcelReceiver } from "./offload.js";
import { wipeBuffers } from "./thread.js";

/** About 1 MiB: enough to hide the cost of a message, little enough to stop soon. */
const MAX_SLICES = 16;

/** How many slices or parcels go in one assignment, for each worker to get a few. */
function helping(count: number, workers: number): number {
  return Math.min(Math.ceil(count / (4 * workers)), MAX_SLICES);
}

/** The whole blocks of one pass, on their way through the workers. */
class SplitPass {
  /** Buffers of text that came back, for later pieces to use. */
  readonly spares: ArrayBuffer[] = [];
  readonly #cipher: Cipher;
  readonly #state: Uint8Array;
  readonly #pass: Pass;

  constructor(cipher: Cipher, state: Uint8Array, pass: Pass) {
    this.#cipher = cipher;
    this.#state = state;
    this.#pass = pass;
  }

  *pieces(end: number, workers: number): Iterator<Assignment, void> {
    const { engine, algorithm } = this.#cipher;
    const { step, input } = this.#pass;
    const sliceBytes = sliceLength(algorithm.blockLength);
    const pieceBytes = sliceBytes * helping(end / sliceBytes, workers);
    for (let at = 0; at < end; at += pieceBytes) {
      const length = Math.min(pieceBytes, end - at);
      const blockIndex = at / algorithm.blockLength;
      // A spare holds old text, so it stays in the list that is wiped until nothing can fail.
      if (this.spares.length === 0) this.spares.push(allocate(pieceBytes).buffer);
      const fork = secretCopyOf(this.#state);
      const text = this.spares.pop() as ArrayBuffer;
      new Uint8Array(text).set(input.subarray(at, at + length));
      yield {
        work: {
          module: engine.module,
          order: { kind: "piece", step, blockIndex, length, sliceBytes },
        },
        buffers: [fork.buffer, text],
        receive: (buffers) => this.#receive(buffers, at, length),
      };
    }
  }

  *#receive(buffers: ArrayBuffer[], at: number, length: number): Work<void> {
    const [fork, text] = buffers as [ArrayBuffer, ArrayBuffer];
    this.spares.push(text);
    this.#cipher.engine.step("merge", this.#state, new Uint8Array(fork));
    wipeBuffers([fork]);
    this.#pass.output?.set(new Uint8Array(text, 0, length), at);
    yield this.#pass.share * length;
  }
}

function* runPass(
  dispatcher: Dispatcher,
  cipher: Cipher,
  state: Uint8Array,
  pass: Pass,
): Work<void> {
  const { engine, algorithm } = cipher;
  const { step, share, input, output } = pass;
  const tailAt = input.length - (input.length % algorithm.blockLength);
  const split = new SplitPass(cipher, state, pass);
  try {
    yield* dispatcher.run(split.pieces(tailAt, dispatcher.size));
  } finally {
    wipeBuffers(split.spares);
  }
  engine.move("seek", state, tailAt / algorithm.blockLength);
  engine.step(step, state, input.subarray(tailAt), output?.subarray(tailAt));
  yield share * (input.length - tailAt);
}

function* receiveParcels(
  group: readonly Parcel[],
  buffers: ArrayBuffer[],
  receive: ParcelReceiver,
): Work<void> {
  for (const [i, parcel] of group.entries()) {
    parcel.bytes = new Uint8Array(buffers[i] as ArrayBuffer);
  }
  for (const parcel of group) {
    receive(parcel, parcel.bytes);
    parcel.release();
    yield 0;
  }
}

function* parcelGroups(
  cipher: Cipher,
  parcels: readonly Parcel[],
  size: number,
  receive: ParcelReceiver,
): Iterator<Assignment, void> {
  for (let at = 0; at < parcels.length; at += size) {
    const group = parcels.slice(at, at + size);
    yield {
      work: {
        module: cipher.engine.module,
        order: { kind: "parcels", shapes: group.map(({ shape }) => shape) },
      },
      buffers: group.map(({ bytes }) => bytes.buffer),
      receive: (buffers) => receiveParcels(group, buffers, receive),
    };
  }
}

function* receiveChunks(buffers: ArrayBuffer[], outcomes: Outcome[]): Work<void> {
  const [keys, input, output, words] = buffers as [
    ArrayBuffer,
    ArrayBuffer,
    ArrayBuffer,
    ArrayBuffer,
  ];
  const [length, status] = [...new Uint32Array(words)] as [number, number];
  outcomes.push({ output: new Uint8Array(output), length, status });
  wipeBuffers([keys, input]);
  yield length;
}

function runChunks(
  dispatcher: Dispatcher,
  cipher: Cipher,
  keys: Uint8Array,
  run: Run,
  input: Uint8Array,
): Job<Outcome> {
  const output = allocate(outputLength(run, input.length));
  const words = allocate(8);
  const copies = secretCopiesOf([keys, input]);
  const outcomes: Outcome[] = [];
  const assignment: Assignment = {
    work: { module: cipher.engine.module, order: { kind: "chunks", ...run } },
    buffers: [...copies.map(({ buffer }) => buffer), output.buffer, words.buffer],
    receive: (buffers) => receiveChunks(buffers, outcomes),
  };
  const work = andThen(dispatcher.run([assignment].values()), () => outcomes[0] as Outcome);
  return { work, leftovers: () => copies };
}

export function offloadTo(dispatcher: Dispatcher): Offload {
  return {
    size: dispatcher.size,
    runChunks: (...args) => runChunks(dispatcher, ...args),
    checkOpen: () => dispatcher.checkOpen(),
    runPass: (cipher, state, pass) => runPass(dispatcher, cipher, state, pass),
    runParcels: (cipher, parcels, receive) =>
      dispatcher.run(
        parcelGroups(cipher, parcels, helping(parcels.length, dispatcher.size), receive),
      ),
  };
}
