/** Puts in dist/addon/ what `build-native` needs beside the C, so that it downloads nothing. */
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Plan } from "../cli/addon-plan.js";

const INCLUDED = ["include", "src", "arch", "steps", "node"].map((name) => `native/${name}`);

/** The families' files include the steps. The rest is what the main entry does not call. */
const NOT_COMPILED = /^native\/steps\/|masked|keyring|_v1_|_v12_api|jumbo192/;

/** Returns the digest of the sources. */
export function addAddonPlan(): string {
  const files = INCLUDED.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .map((name) => `${folder}/${name.replaceAll("\\", "/")}`)
      .filter((path) => /\.(c|h|inc|map)$/.test(path)),
  ).sort();
  const hash = createHash("sha256");
  for (const path of files) hash.update(`${path}\0`).update(readFileSync(path)).update("\0");
  const plan: Plan = {
    digest: hash.digest("hex"),
    sources: files.filter((path) => path.endsWith(".c") && !NOT_COMPILED.test(path)),
    includes: [...INCLUDED, "dist/addon/node-api"],
  };
  cpSync("node_modules/node-api-headers/include", "dist/addon/node-api", { recursive: true });
  cpSync("node_modules/node-api-headers/LICENSE", "dist/addon/node-api/LICENSE");
  writeFileSync("dist/addon/plan.json", JSON.stringify(plan, undefined, 2));
  return plan.digest;
}
