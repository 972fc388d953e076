/** Node's modules, where they exist, by a route that bundlers do not follow. */
import type { PoolWorker } from "../../workers/thread.js";

interface Port {
  on(event: "message", listener: (message: never) => void): void;
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
}

interface Builtins {
  worker_threads: {
    readonly Worker: new (url: URL, options: { execArgv: string[] }) => PoolWorker;
    readonly parentPort: Port | null;
  };
  os: { availableParallelism(): number };
}

export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: string): unknown } };
  return process?.getBuiltinModule?.(name) as Builtins[Name] | undefined;
}
