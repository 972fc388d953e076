/** A page. The address says what it should do. */
import * as lwc from "elephant-lwc";
import * as js from "elephant-lwc/js";
import { createPool } from "elephant-lwc/pool";
import { check, failure } from "./check.js";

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
  js: () => check([js]),
  wasm: () => check([lwc]),
};

TASKS[location.search.slice(1)]()
  .catch(failure)
  .then((outcome) => {
    document.body.dataset.outcome = JSON.stringify(outcome);
  });
