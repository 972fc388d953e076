/** `npm start [file]`: a round trip in memory, and a forgery. It writes nothing to disk. */
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { delirium, LwcError } from "elephant-lwc";

const MEASURE_MILLISECONDS = 400;

function show(label: string, text: string): void {
  console.log(`${label.padEnd(10)} ${text}`);
}

/** Repeats a short job, so that the figure is not that of the compiler warming up. */
async function timed<Result>(bytes: number, job: () => Promise<Result>): Promise<[Result, string]> {
  const start = performance.now();
  for (let runs = 1; ; runs++) {
    const result = await job();
    const elapsed = performance.now() - start;
    if (elapsed >= MEASURE_MILLISECONDS) {
      const speed = (runs * bytes) / elapsed / 1000;
      return [result, `${speed.toFixed(0)} MB/s (mean of ${runs})`];
    }
  }
}

async function demonstrate(path: string): Promise<void> {
  const plaintext = await readFile(path);
  const key = await delirium.importKey(delirium.generateKey());
  show("file", `${JSON.stringify(path)}, ${plaintext.length} bytes`);
  show("algorithm", key.algorithm);
  show("back end", key.backend);

  const [sealed, sealSpeed] = await timed(plaintext.length, () => key.seal(plaintext));
  show("encrypted", `${sealed.length} bytes with nonce and tag, at ${sealSpeed}`);

  const [opened, openSpeed] = await timed(plaintext.length, () => key.open(sealed));
  if (!plaintext.equals(opened)) throw new Error("The decrypted bytes differ from the file.");
  show("decrypted", `the same bytes as the file, at ${openSpeed}`);

  const middle = Math.floor(sealed.length / 2);
  sealed[middle] = (sealed[middle] ?? 0) ^ 1;
  const refusal = await key.open(sealed).catch((error: unknown) => error);
  if (!(refusal instanceof LwcError)) throw new Error("A tampered copy was not refused.");
  show("tampered", `one bit flipped in byte ${middle}: refused with ${refusal.code}`);
  key.destroy();
}

// npm runs scripts in the project's folder, but a path means the one where it was typed.
const [file, ...others] = process.argv.slice(2);
const sample = "node_modules/typescript/lib/lib.dom.d.ts";
try {
  if (others.length > 0) throw new Error("Usage: npm start [file]");
  await demonstrate(file === undefined ? sample : resolve(process.env.INIT_CWD ?? ".", file));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
