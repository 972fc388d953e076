/** Node's own facilities, where they exist, by a route that bundlers do not follow. */

interface Port {
  on(event: "message", listener: (message: never) => void): void;
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
}

interface Builtins {
  worker_threads: {
    readonly Worker: new (url: URL, options: { execArgv: string[] }) => object;
    readonly parentPort: Port | null;
  };
  module: { createRequire(base: string): (path: string) => unknown };
  fs: {
    existsSync(path: string): boolean;
    readFileSync(path: string, encoding: "utf8"): string;
    statSync(path: string): { size: number };
  };
  path: { resolve(...parts: string[]): string };
  url: { fileURLToPath(url: string): string };
  os: { availableParallelism(): number };
  v8: { getHeapStatistics(): { heap_size_limit: number } };
}

interface Machine {
  readonly platform: string;
  readonly arch: string;
  readonly env: Readonly<Record<string, string | undefined>>;
}

interface Process extends Machine {
  readonly versions?: { readonly node?: string };
  readonly config?: { readonly variables?: { readonly v8_enable_pointer_compression?: number } };
  getBuiltinModule?(name: string): unknown;
  nextTick(callback: () => void): void;
}

function hostProcess(): Process | undefined {
  return (globalThis as { process?: Process }).process;
}

export function hostMachine(): Machine | undefined {
  return hostProcess();
}

export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] | undefined {
  try {
    return hostProcess()?.getBuiltinModule?.(name) as Builtins[Name] | undefined;
  } catch {
    return undefined;
  }
}

/** Known only in Node itself, with 64-bit pointers. Its imitators report made-up figures. */
export function heapLimit(): number {
  const isKnown = hostProcess()?.config?.variables?.v8_enable_pointer_compression === 0;
  return (isKnown && builtin("v8")?.getHeapStatistics().heap_size_limit) || Infinity;
}

/** Node can wait until no promise is left to run. Elsewhere the only safe moment is the next one. */
export function beforeEventLoop(callback: () => void): void {
  Promise.resolve()
    .then(() => {
      const process = hostProcess();
      if (process?.versions?.node) process.nextTick(callback);
      else callback();
    })
    .catch(callback);
}
