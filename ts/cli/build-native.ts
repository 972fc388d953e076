/** The command that builds the add-on of `elephant-lwc/native`. */
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import type { Aead, Out } from "elephant-lwc";
import * as native from "elephant-lwc/native";
import { requireAddon } from "#core/addon.js";
import { addonFiles, FOLDER_VARIABLE, type Label } from "#core/addon-file.js";
import type { Plan } from "./addon-plan.js";
import type { Flags } from "./arguments.js";
import { compile } from "./compile.js";
import { atExit } from "./exit.js";
import { failedTo, quote } from "./failures.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** One block, a few, the widest kernel's stripes, and enough messages to fill its lanes. */
const SAMPLE_LENGTHS = [0, 90, 900, 40_000, ...Array<number>(600).fill(40)];

async function samplesOf(aead: Aead, backend: string): Promise<Out[]> {
  const pattern = (length: number): Out => Uint8Array.from({ length }, (_, i) => i * i + length);
  const key = await aead.importKey(pattern(aead.keyLength), { backend });
  const nonce = pattern(aead.nonceLength);
  const items = SAMPLE_LENGTHS.map((length) => ({ key, nonce, data: pattern(length) }));
  const singles = items.slice(0, 4).map(({ data }) => key.encryptSync(nonce, data));
  return [...singles, ...(await aead.encryptMany(items))];
}

/** The user's compiler and processor may be a pair that no test has met. */
async function checkAgainstWebAssembly(): Promise<void> {
  const aeads = Object.values(native).filter((value) => "sealMany" in value);
  for (const aead of [...aeads, native.createAsconAead128({ tagLength: 7, maskNonce: true })]) {
    const ours = await samplesOf(aead, "native");
    if (!isDeepStrictEqual(ours, await samplesOf(aead, "scalar"))) {
      throw new Error(
        `The add-on computes ${aead.name} wrongly, and was not kept. Try another compiler.`,
      );
    }
  }
}

/** Beside the binary's place, so that it can be renamed over one that a process is running. */
function makeScratch(folder: string): string {
  try {
    mkdirSync(folder, { recursive: true });
    return mkdtempSync(join(folder, ".building-"));
  } catch (cause) {
    throw failedTo(`write to ${quote(folder)} (${FOLDER_VARIABLE} names another folder)`, cause);
  }
}

export async function buildNative({ quiet }: Flags): Promise<void> {
  if (process.platform === "win32") {
    throw new Error("The add-on does not build on Windows, where the entry runs on WebAssembly.");
  }
  const plan = JSON.parse(readFileSync(join(ROOT, "dist/addon/plan.json"), "utf8")) as Plan;
  const wanted = addonFiles();
  const scratch = makeScratch(dirname(wanted.binary));
  const compilers = new AbortController();
  const tidy = atExit(() => {
    compilers.abort();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  });
  process.env[FOLDER_VARIABLE] = scratch;
  const made = addonFiles();

  if (!quiet) console.error(`Compiling ${plan.sources.length} files.`);
  await compile(plan, ROOT, scratch, made.binary, compilers.signal);
  const label: Label = { sources: plan.digest, bytes: statSync(made.binary).size };
  await writeFile(made.label, `${JSON.stringify(label)}\n`);
  await checkAgainstWebAssembly();
  const { instructions } = requireAddon(made.binary);

  // Without its label a binary is not loaded, so no moment pairs an old one with a new one.
  rmSync(wanted.label, { force: true });
  renameSync(made.binary, wanted.binary);
  renameSync(made.label, wanted.label);
  tidy();
  if (!quiet)
    console.error(`Built ${quote(wanted.binary)}. On this processor it runs ${instructions}.`);
}
