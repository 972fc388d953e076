/** Watches the WebAssembly instances and the add-on's windows that the library makes, which it never exposes itself. */
import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { watchAddon } from "./addon.js";
import { traceOf } from "./kernels.js";

const folder = new URL("../../wasm/generated/", import.meta.url);
const files = readdirSync(folder).filter((name) => name.endsWith(".wasm"));

export const instances = [];

function watch(file: string, { exports }) {
  instances.push({ file, exports, pristine: Buffer.from(exports.memory.buffer.slice()) });
}

const fileOf = (bytes) => files.find((name) => readFileSync(new URL(name, folder)).equals(bytes));

const { instantiate, Module, Instance } = WebAssembly;
WebAssembly.instantiate = async (bytes, imports) => {
  const result = await instantiate(bytes, imports);
  // A test's own tools may use WebAssembly too.
  if (imports !== undefined || !ArrayBuffer.isView(bytes)) return result;
  watch(fileOf(bytes), result.instance);
  return result;
};

const filesOfModules = new WeakMap();
WebAssembly.Module = new Proxy(Module, {
  construct(_, [bytes]) {
    const module = new Module(bytes);
    if (ArrayBuffer.isView(bytes)) filesOfModules.set(module, fileOf(bytes));
    return module;
  },
});
WebAssembly.Instance = new Proxy(Instance, {
  construct(_, [module, imports]) {
    const instance = new Instance(module, imports);
    if (filesOfModules.get(module)) watch(filesOfModules.get(module), instance);
    return instance;
  },
});

for (const family of new Set(files.map((name) => name.split("-")[0]))) {
  const [build] = (await import(`../../dist/generated/${family}-js.js`)).builds;
  const { instantiate } = build;
  build.instantiate = () => {
    const result = instantiate();
    watch(`${family}-translated.js`, result.instance);
    return result;
  };
}

watchAddon((exports) => watch("addon", { exports }));

/** The committed modules and the kernels that have run since the last call. */
export function takeTrace() {
  const traces = instances.map(({ file, exports }) => ({ file, set: exports.take_kernels_run() }));
  const active = traces.filter(({ set }) => set !== 0);
  return {
    files: active.map(({ file }) => file),
    kernels: active.flatMap(({ set }) => traceOf(set).kernels),
    fillings: active.flatMap(({ set }) => traceOf(set).fillings),
  };
}

/** Every byte of every memory, stack included, must be as it was before the first call. */
export function expectMemoryWiped() {
  takeTrace();
  expect(instances).not.toHaveLength(0);
  for (const { file, exports, pristine } of instances) {
    expect(pristine.equals(new Uint8Array(exports.memory.buffer)), `${file} is wiped`).toBe(true);
  }
}
