/**
 * What a pool makes of two processors. Virtual ones may share a core, so the measure is not twice
 * one thread, but two threads that each do the job alone. The others do it twice. Only for Node.
 */
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { createPool } from "elephant-lwc/pool";
import type { Contender } from "../measure.js";
import type { Section } from "../sections/section.js";
import { JOBS } from "./jobs.js";

async function startThread(jobIndex: number): Promise<Worker> {
  // A worker does not inherit the loader for TypeScript.
  const script = JSON.stringify(new URL("thread.ts", import.meta.url));
  const source = `import("tsx/esm/api").then(({ tsImport }) => tsImport(${script}, ${script}))`;
  const thread = new Worker(source, { eval: true, workerData: jobIndex, execArgv: [] });
  await once(thread, "message");
  return thread;
}

function runOn(thread: Worker): Promise<unknown> {
  thread.postMessage("run");
  return once(thread, "message");
}

function twice(name: string, run: () => unknown): Contender {
  return {
    name,
    isAsync: true,
    async run() {
      await run();
      await run();
    },
  };
}

export const poolShare: Section = {
  name: "pool",
  title: "A pool of two beside two unrelated threads",
  unit: "MB/s",
  isTall: true,
  async *trials() {
    for (const [i, { work, bytes, prepare }] of JOBS.entries()) {
      const pool = await createPool({ size: 2 });
      const threads = await Promise.all([startThread(i), startThread(i)]);
      try {
        const contenders = [
          {
            name: "two unrelated threads",
            isAsync: true,
            run: () => Promise.all(threads.map(runOn)),
          },
          twice("pool of 2", await prepare(pool)),
          twice("one thread", await prepare()),
        ];
        yield { work, bytes: 2 * bytes, items: 2, contenders };
      } finally {
        await Promise.all([pool.close(), ...threads.map((thread) => thread.terminate())]);
      }
    }
  },
};
