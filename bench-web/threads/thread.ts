/** One of the unrelated threads. It says when it is ready, and then does its job at each message. */
import { parentPort, workerData } from "node:worker_threads";
import { JOBS, type ThreadJob } from "./jobs.js";

const run = await (JOBS[workerData] as ThreadJob).prepare();
parentPort?.on("message", async () => {
  await run();
  parentPort?.postMessage("done");
});
parentPort?.postMessage("ready");
