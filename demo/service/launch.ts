/** Runs the service in a process of its own, on a free loopback port. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export interface Launched {
  readonly url: string;
  readonly pid: number | undefined;
  /** Kills it without warning. */
  kill(): Promise<unknown>;
}

export async function launch(
  master: Uint8Array,
  folder: string,
  flags: readonly string[] = [],
): Promise<Launched> {
  const script = fileURLToPath(new URL("main.ts", import.meta.url));
  const child = spawn(
    process.execPath,
    ["--import", "tsx", script, "--port", "0", "--folder", folder, ...flags],
    {
      env: { ...process.env, ELEPHANT_LWC_KEY: Buffer.from(master).toString("hex") },
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  const exit = once(child, "exit");
  const [greeting] = await Promise.race([once(child.stdout, "data"), exit]);
  const url = /http:\S+/.exec(String(greeting))?.[0];
  if (url === undefined) throw new Error("The service did not start.");
  child.stdout.resume();
  return {
    url,
    pid: child.pid,
    kill() {
      child.kill("SIGKILL");
      return exit;
    },
  };
}
