/** Removing a partial file, however the process ends. */
import { type ChildProcess, spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { atExit } from "./exit.js";

/**
 * Node cannot listen for SIGKILL, a real-time signal or a crash. So a shell waits on a pipe that
 * closes when this process ends, in a session of its own, where the job's signals miss it.
 * Where no shell can be started, the listeners are all there is.
 */
function startSweeper(path: string): ChildProcess | undefined {
  if (process.platform === "win32") return undefined;
  try {
    return spawn("/bin/sh", ["-c", 'read _; command -p rm -f -- "$1"', "elephant-lwc", path], {
      // Whoever reads standard error to its end has then waited for the removal too.
      stdio: ["pipe", "ignore", "inherit"],
      detached: true,
      // The environment may hold the key.
      env: {},
    }).on("error", () => {});
  } catch {
    return undefined;
  }
}

/** To be called before `path` is created. Returns a way to remove it now instead. */
export function removeAtExit(path: string): () => void {
  const sweeper = startSweeper(path);
  return atExit(() => {
    rmSync(path, { force: true });
    if (sweeper?.pid !== undefined) sweeper.kill("SIGKILL");
  });
}
