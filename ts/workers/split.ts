/** Cuts passes and batches into assignments. Workers only ever get copies. */
import { allocate, allocateSecret } from "../bytes.js";
import type { Cipher } from "../cipher.js";
import type { Parcel } from "../many/parcel.js";
import type { Offload } from "../offload.js";
import type { Work } from "../scheduler.js";
import { type Pass, sliceLength } from "../sliced.js";
import type { Out } from "../types.js";
import type { Assignment, Dispatcher } from "./dispatcher.js";
import { wipeBuffers } from "./thread.js";

/** About 1 MiB: enough to hide the cost of a message, little enough to stop soon. */
const MAX_SLICES = 16;

/** How many slices or parcels go in one assignment, for each worker to get a few. */
function helping(count: number, workers: number): number {
  return Math.min(Math.ceil(count / (4 * workers)), MAX_SLICES);
}

function* runPass(
  dispatcher: Dispatcher,
  cipher: Cipher,
  state: Uint8Array,
  pass: Pass,
): Work<void> {
  const {
    engine,
    algorithm: { blockLength },
  } = cipher;
  const { step, share, input, output } = pass;
  const tailAt = input.length - (input.length % blockLength);
  const sliceBytes = sliceLength(blockLength);
  const pieceBytes = sliceBytes * helping(tailAt / sliceBytes, dispatcher.size);
  const spares: ArrayBuffer[] = [];

  function* pieces(): Iterator<Assignment, void> {
    for (let at = 0; at < tailAt; at += pieceBytes) {
      const length = Math.min(pieceBytes, tailAt - at);
      const text = spares.pop() ?? allocate(pieceBytes).buffer;
      new Uint8Array(text).set(input.subarray(at, at + length));
      const fork = allocateSecret(state.length);
      fork.set(state);
      yield {
        work: {
          module: engine.module,
          order: { kind: "piece", step, blockIndex: at / blockLength, length, sliceBytes },
        },
        buffers: [fork.buffer, text],
        *receive(buffers): Work<void> {
          const [doneFork, doneText] = buffers as [ArrayBuffer, ArrayBuffer];
          spares.push(doneText);
          engine.step("merge", state, new Uint8Array(doneFork));
          wipeBuffers([doneFork]);
          output?.set(new Uint8Array(doneText, 0, length), at);
          yield share * length;
        },
      };
    }
  }

  try {
    yield* dispatcher.run(pieces());
  } finally {
    wipeBuffers(spares);
  }
  engine.move("seek", state, tailAt / blockLength);
  engine.step(step, state, input.subarray(tailAt), output?.subarray(tailAt));
  yield share * (input.length - tailAt);
}

function* parcelGroups(
  cipher: Cipher,
  parcels: readonly Parcel[],
  size: number,
  receive: (parcel: Parcel, output: Out) => void,
): Iterator<Assignment, void> {
  for (let at = 0; at < parcels.length; at += size) {
    const group = parcels.slice(at, at + size);
    yield {
      work: {
        module: cipher.engine.module,
        order: { kind: "parcels", shapes: group.map(({ shape }) => shape) },
      },
      buffers: group.map(({ bytes }) => bytes.buffer),
      *receive(buffers): Work<void> {
        for (const [i, parcel] of group.entries()) {
          parcel.bytes = new Uint8Array(buffers[i] as ArrayBuffer);
        }
        for (const parcel of group) {
          receive(parcel, parcel.bytes);
          parcel.release();
          yield 0;
        }
      },
    };
  }
}

export function offloadTo(dispatcher: Dispatcher): Offload {
  return {
    checkOpen: () => dispatcher.checkOpen(),
    runPass: (cipher, state, pass) => runPass(dispatcher, cipher, state, pass),
    runParcels: (cipher, parcels, receive) =>
      dispatcher.run(
        parcelGroups(cipher, parcels, helping(parcels.length, dispatcher.size), receive),
      ),
  };
}
