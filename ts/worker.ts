/** `elephant-lwc/worker`: the script that a pool's workers run. */

import { builtin } from "./base/host/node.js";
import { answer } from "./workers/answer.js";
import { type Order, PROTOCOL, type Reply } from "./workers/orders.js";

const port = builtin("worker_threads")?.parentPort;
if (port) {
  port.on("message", (order: Order) => port.postMessage(...answer(order)));
} else if ("WorkerGlobalScope" in globalThis) {
  // Never on a page, where any other window could post to it.
  const scope = globalThis as unknown as Worker;
  scope.addEventListener("message", ({ data }) => scope.postMessage(...answer(data)));
  // An order that is lost would put every later reply out of step.
  scope.addEventListener("messageerror", () => {
    const reply: Reply = { protocol: PROTOCOL, buffers: [], error: "it could not read an order" };
    scope.postMessage(reply);
  });
}
