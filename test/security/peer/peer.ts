/** Bouncy Castle in a Java process. Peer.java has the protocol. */
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { type Aead, asconAead128, delirium, dumbo, jumbo, xoodyak } from "elephant-lwc";

export const SHARED_AEADS: readonly Aead[] = [dumbo, jumbo, delirium, xoodyak, asconAead128];

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** .ci/setup fetches it. */
const PINNED_JAR: string = beside("../../../.toolchain/peer/bcprov-jdk18on-1.80.jar");

/** LWC_BOUNCY_CASTLE may name the jar of another version. */
export const JAR: string = process.env.LWC_BOUNCY_CASTLE ?? PINNED_JAR;

export interface Job {
  readonly algorithm: string;
  readonly key: Uint8Array;
  readonly nonce: Uint8Array;
  readonly ad: Uint8Array;
  readonly text: Uint8Array;
}

/** One request at a time. Each rejects if Java throws for any reason but a wrong tag. */
export interface Peer {
  /** Null for a wrong tag. */
  run(request: "encrypt" | "decrypt", job: Job): Promise<Uint8Array | null>;
  nanosecondsEach(job: Job, milliseconds: number): Promise<number>;
  close(): void;
}

export function startPeer(): Peer {
  if (!existsSync(PINNED_JAR)) throw new Error("Bouncy Castle is missing. Run `npm run setup`.");
  const classes = mkdtempSync(join(tmpdir(), "lwc-peer-"));
  execFileSync("javac", [
    ...["-J-XX:TieredStopAtLevel=1", "-cp", PINNED_JAR],
    ...["-d", classes, beside("Peer.java")],
  ]);
  const java = spawn("java", ["-cp", classes + delimiter + JAR, "Peer"], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(java.stdout)[Symbol.asyncIterator]();

  async function ask(request: string, job: Job, ...rest: number[]): Promise<string | null> {
    const fields = [job.key, job.nonce, job.ad, job.text].map((bytes) =>
      Buffer.from(bytes).toString("hex"),
    );
    java.stdin.write(`${[request, job.algorithm, ...fields, ...rest].join()}\n`);
    const line: string = (await lines.next()).value ?? "it exited";
    if (line === "refused") return null;
    if (!line.startsWith("ok,")) throw new Error(`Bouncy Castle did not ${request}: ${line}`);
    return line.slice("ok,".length);
  }

  return {
    async run(request, job) {
      const output = await ask(request, job);
      return output === null ? null : new Uint8Array(Buffer.from(output, "hex"));
    },
    nanosecondsEach: async (job, milliseconds) => Number(await ask("time", job, milliseconds)),
    close() {
      java.stdin.end();
      rmSync(classes, { recursive: true });
    },
  };
}
