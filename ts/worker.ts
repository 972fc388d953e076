/** `elephant-lwc/worker`: the script that a pool's workers run. */

import { passInSlices } from "./aead/long.js";
import { builtin } from "./base/host/node.js";
import { runNow } from "./base/scheduler.js";
import { Engine } from "./core/window.js";
import { runChunks } from "./streams/chunks.js";
import type { Out } from "./types.js";
import {
  type ChunksOrder,
  type ParcelsOrder,
  type PieceOrder,
  PROTOCOL,
  type Reply,
  type Request,
} from "./workers/protocol.js";

const engines: Engine[] = [];

function runPiece(engine: Engine, order: PieceOrder, buffers: ArrayBuffer[]): void {
  const { step, blockIndex, length, sliceBytes } = order;
  const state = new Uint8Array(buffers[0] as ArrayBuffer);
  const input = new Uint8Array(buffers[1] as ArrayBuffer, 0, length);
  const output = step === "add_ciphertext" ? undefined : input;
  engine.move("fork", state, blockIndex);
  runNow(passInSlices(engine, sliceBytes, state, { step, share: 0, input, output }));
}

function runParcels(engine: Engine, { shapes }: ParcelsOrder, buffers: ArrayBuffer[]): void {
  for (const [i, shape] of shapes.entries()) {
    const bytes = new Uint8Array(buffers[i] as ArrayBuffer);
    engine.runParcel(shape, bytes, (output) => bytes.set(output));
  }
}

function runStreamChunks(engine: Engine, order: ChunksOrder, buffers: ArrayBuffer[]): void {
  const [keys, input, output] = buffers.map((buffer) => new Uint8Array(buffer)) as [Out, Out, Out];
  const { length, status } = runChunks(engine, keys, order, input, output);
  new Uint32Array(buffers[3] as ArrayBuffer).set([length, status]);
}

function obey({ order, moduleId = 0, module, buffers }: Request): void {
  if (module)
    engines[moduleId] = new Engine({ module, instance: new WebAssembly.Instance(module) });
  const engine = engines[moduleId] as Engine;
  if (order?.kind === "piece") runPiece(engine, order, buffers);
  else if (order?.kind === "parcels") runParcels(engine, order, buffers);
  else if (order?.kind === "chunks") runStreamChunks(engine, order, buffers);
}

function answer(request: Request): [Reply, ArrayBuffer[]] {
  const { buffers } = request;
  let error: string | undefined;
  try {
    obey(request);
  } catch (cause) {
    error = String(cause);
  }
  return [{ protocol: PROTOCOL, buffers, error }, buffers];
}

const port = builtin("worker_threads")?.parentPort;
if (port) {
  port.on("message", (request: Request) => port.postMessage(...answer(request)));
} else if ("WorkerGlobalScope" in globalThis) {
  // Never on a page, where any other window could post to it.
  const scope = globalThis as unknown as Worker;
  scope.addEventListener("message", ({ data }) => scope.postMessage(...answer(data)));
  // A request that is lost would put every later reply out of step.
  scope.addEventListener("messageerror", () => {
    const reply: Reply = { protocol: PROTOCOL, buffers: [], error: "it could not read a request" };
    scope.postMessage(reply);
  });
}
