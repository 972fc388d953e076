/** Runs the service in a process of its own, on a free loopback port. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";

export interface Launched {
  readonly url: string;
  readonly pid: number | undefined;
  /** What it prints after its address. What nobody listens to is dropped. */
  readonly output: Readable;
  /** What it has printed to standard error. */
  errors(): string;
  /** By default without warning. Resolves when it has ended, and all its output has been read. */
  kill(signal?: NodeJS.Signals): Promise<unknown>;
}

/** If the service ends instead of listening, this rejects with all that it printed. */
export async function launch(
  master: Uint8Array,
  folder: string,
  flags: readonly string[] = [],
  environment: NodeJS.ProcessEnv = {},
): Promise<Launched> {
  const script = fileURLToPath(new URL("main.ts", import.meta.url));
  const child = spawn(
    process.execPath,
    ["--import", "tsx", script, "--port", "0", "--folder", folder, ...flags],
    {
      env: {
        ...process.env,
        ...environment,
        ELEPHANT_LWC_KEY: Buffer.from(master).toString("hex"),
      },
      stdio: ["ignore", "pipe", "pipe"],
    },
  );
  let errors = "";
  child.stderr.on("data", (text) => {
    errors += text;
  });
  const end = once(child, "close");
  const [greeting] = await Promise.race([once(child.stdout, "data"), end.then(() => [""])]);
  child.stdout.resume();
  const url = /http:\S+/.exec(String(greeting))?.[0];
  if (url === undefined) {
    const [status, signal] = await end;
    throw new Error(`The service ended with ${status ?? signal}: ${greeting}${errors}`);
  }
  return {
    url,
    pid: child.pid,
    output: child.stdout,
    errors: () => errors,
    kill(signal = "SIGKILL") {
      child.kill(signal);
      return end;
    },
  };
}
