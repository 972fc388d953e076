/** The globals that React Native adds to Hermes and that a cipher could notice. */
import { AbortController, AbortSignal } from "abort-controller/dist/abort-controller";

const queueMicrotask = (callback) => HermesInternal.enqueueJob(callback);

// Hermes has it only where its microtask queue is on.
delete globalThis.WeakRef;

Object.assign(globalThis, {
  // Its signals have no `reason`.
  AbortController,
  AbortSignal,
  navigator: { product: "ReactNative" },
  process: { env: { NODE_ENV: "production" } },
  queueMicrotask,
  self: globalThis,
  // Unlike Node's, it lets no timer or event run first.
  setImmediate: (callback, ...rest) => queueMicrotask(() => callback(...rest)),
  window: globalThis,
});
