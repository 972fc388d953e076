/** A worker's side: from an order to its reply. */
import { NO_BYTES } from "../base/bytes.js";
import { runNow } from "../base/work.js";
import { tryPass } from "../core/pass.js";
import { engineFrom } from "../core/recipe.js";
import { type Core, check, type Engine, type Outcome, type Recipe } from "../core/seam.js";
import type { Out } from "../types.js";
import { type Order, type PassOrder, PROTOCOL, type Reply } from "./orders.js";

const engines: Engine[] = [];

function coreOf({ id, code, row }: Recipe): Core {
  if (code !== undefined) engines[id] = engineFrom(code);
  return (engines[id] as Engine)(row);
}

function runPassOrder(core: Core, order: PassOrder, arrays: Out[]): Outcome {
  const { pass, inputLength, hasOutput, forkAt } = order;
  const [state, text, separateOutput] = arrays as [Out, Out, Out?];
  const input = text.subarray(0, inputLength);
  const output = hasOutput ? (separateOutput ?? input) : undefined;
  if (forkAt !== undefined) check(core.step("fork_state", state, [], NO_BYTES, 0, forkAt));
  return runNow(tryPass(core, state, pass, { input: [input], output }));
}

function obey(order: Order): Outcome | undefined {
  if (order.kind === "greeting") return undefined;
  const core = coreOf(order.recipe);
  const arrays = order.buffers.map((buffer) => new Uint8Array(buffer));
  if (order.kind === "pass") return runPassOrder(core, order, arrays);
  for (const [i, shape] of order.shapes.entries()) {
    const bytes = arrays[i] as Out;
    core.batch(shape, bytes, (output) => bytes.set(output));
  }
  return undefined;
}

/** The arguments of `postMessage`. */
export function answer(order: Order): [Reply, ArrayBuffer[]] {
  const { buffers } = order;
  try {
    return [{ protocol: PROTOCOL, buffers, outcome: obey(order) }, buffers];
  } catch (cause) {
    return [{ protocol: PROTOCOL, buffers, error: String(cause) }, buffers];
  }
}
