/** A page. The address says what it should do. */
import * as lwc from "elephant-lwc";
import * as js from "elephant-lwc/js";
import { createPool } from "elephant-lwc/pool";
import { counting } from "./answers.js";
import { check, failure } from "./check.js";
import { endsOnBusyPage, paceOfScrypt } from "./passphrase-pace.js";

/** Runs `task`, and says whether it called WebAssembly or broke the page's policy. */
async function watched(task) {
  const seen = { usesWebAssembly: false, breaksPolicy: false };
  const noting =
    (call) =>
    (...args) => {
      seen.usesWebAssembly = true;
      return call(...args);
    };
  const traps = { apply: noting(Reflect.apply), construct: noting(Reflect.construct) };
  for (const name of ["validate", "compile", "instantiate", "Module", "Instance", "Memory"])
    WebAssembly[name] = new Proxy(WebAssembly[name], traps);
  // Reports come in order, so that of a refused image is the last.
  const reported = new Promise((resolve) => {
    document.addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
      if (effectiveDirective === "img-src") resolve();
      else seen.breaksPolicy = true;
    });
  });
  const outcome = await task();
  new Image().src = "refused.png";
  await reported;
  return { outcome, ...seen };
}

const importSync = async () => lwc.delirium.importKeySync(counting(16)).backend;
const importAsync = async () => (await lwc.delirium.importKey(counting(16))).backend;

const TASKS = {
  page: async () => check([lwc, js], await createPool({ size: 2 })),
  "own-workers": async () =>
    check(
      [lwc, js],
      await createPool({
        size: 2,
        createWorker: () => new Worker("pool-worker.js", { type: "module" }),
      }),
    ),
  worker: () =>
    new Promise((resolve, reject) => {
      const worker = new Worker(new URL("./in-worker.js", import.meta.url), { type: "module" });
      // Held, so that no engine collects it while it waits.
      globalThis.worker = worker;
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = reject;
    }),
  js: () => watched(() => check([js])),
  wasm: () =>
    watched(async () => [await importSync().catch(failure), await importAsync().catch(failure)]),
  /** As in Chrome before 115, whose pages compiled at most 4 kB without a promise. */
  async "small-modules"() {
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
      construct(Module, [bytes]) {
        if (bytes.length > 4096) throw new RangeError("The buffer is larger than 4KB.");
        return new Module(bytes);
      },
    });
    return [await importSync().catch(failure), await importAsync(), await importSync()];
  },
  scrypt: paceOfScrypt,
  "scrypt-without-priorities"() {
    delete globalThis.TaskController;
    return paceOfScrypt();
  },
  busy: endsOnBusyPage,
};

TASKS[location.search.slice(1)]()
  .catch(failure)
  .then((outcome) => {
    document.body.dataset.outcome = JSON.stringify(outcome);
  });
