/**
 * The ways to let the host's event loop turn. Any of them may be absent or throw, and test runners
 * swap them for fakes that never fire. So each is tried as it was when this module loaded and as
 * it is now, all at once, until one is known to work.
 */

type Timer = (callback: () => void, milliseconds?: number) => unknown;

interface Globals {
  readonly setImmediate?: unknown;
  readonly MessageChannel?: unknown;
  readonly setTimeout?: unknown;
  readonly navigator?: { readonly product?: string; readonly userAgent?: string };
}

/** Fastest first. Browsers delay nested timeouts by 4 ms. */
const NAMES = ["setImmediate", "MessageChannel", "setTimeout"] as const;
type Name = (typeof NAMES)[number];

const host = globalThis as Globals;

function snapshot(): Record<Name, unknown> {
  const { setImmediate, MessageChannel, setTimeout } = host;
  return { setImmediate, MessageChannel, setTimeout };
}

const atLoad = /* @__PURE__ */ snapshot();

/** Whether each of `atLoad` is known to fire. */
const isProven: Partial<Record<Name, boolean>> = {};

/** Sinon's fakes, which Jest and Vitest use, have a clock. */
function isUsable(source: unknown): boolean {
  return typeof source === "function" && !("clock" in source || "_isMockFunction" in source);
}

/** Bun's channels starve its timers, so its `setImmediate` must not have to race one. */
function isBuiltIn(source: unknown): boolean {
  return /^\s*function \w+\(\) \{\s*\[native code\]/.test(String(source));
}

/** Says whether `callback` may be expected. Real timers return a handle, and never fire at once. */
function arm(name: Name, source: unknown, callback: () => void, milliseconds = 0): boolean {
  let isArmed = false;
  let isSuspect = false;
  const fire = (): void => {
    if (isArmed) callback();
    else isSuspect = true;
  };
  try {
    if (!isUsable(source)) return false;
    if (name === "MessageChannel") {
      const { port1, port2 } = new (source as typeof MessageChannel)();
      port1.onmessage = (): void => {
        port1.close?.();
        fire();
      };
      port2.postMessage(undefined);
    } else if ((source as Timer)(fire, milliseconds) === undefined) {
      isSuspect = true;
    }
    isArmed = true;
    return !isSuspect;
  } catch {
    return false;
  }
}

function armFirstThatWorks(names: readonly Name[], callback: () => void, delay: number): void {
  let isArmed = false;
  for (const name of names) {
    const original = atLoad[name];
    const prove = (): void => {
      isProven[name] = true;
      callback();
    };
    const isOriginalArmed = arm(name, original, prove, delay);
    isProven[name] ??= isOriginalArmed && isBuiltIn(original);
    const isReplaced = host[name] !== original;
    if (isOriginalArmed && isProven[name] && !isReplaced) return;
    const isReplacementArmed = isReplaced && arm(name, host[name], callback, delay);
    isArmed ||= isOriginalArmed || isReplacementArmed;
  }
  // Without any timer the work blocks the event loop, but it ends.
  if (!isArmed) Promise.resolve().then(callback);
}

/**
 * In workerd a timer dies in silence with the request that set it, and no request may settle
 * another's promise. Old compatibility dates have no `navigator`.
 */
export function hasRequestContexts(): boolean {
  return host.navigator?.userAgent === "Cloudflare-Workers" || "WebSocketPair" in host;
}

/**
 * Calls `callback` once. A `delay` is kept only in workerd. The result tells whether the host's
 * timers have been replaced since, in which case the call may never come.
 */
export function afterEventLoop(callback: () => void, delay = 0): () => boolean {
  let hasFired = false;
  const once = (): void => {
    if (hasFired) return;
    hasFired = true;
    callback();
  };
  // React Native's immediates and workerd's channels are microtasks, which let nothing else run.
  const hasOnlyTimeouts = hasRequestContexts() || host.navigator?.product === "ReactNative";
  armFirstThatWorks(hasOnlyTimeouts ? ["setTimeout"] : NAMES, once, delay);
  const armedWith = snapshot();
  return () => NAMES.some((name) => host[name] !== armedWith[name]);
}
