/** What the environment asks of the tests. docs/development.md describes the settings. */
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const IS_ENDURANCE = !["", "0"].includes(process.env.LWC_ENDURANCE ?? "");

/** What stands for the main entry in this tier. */
export const ENTRY = process.env.LWC_ENTRY ?? "elephant-lwc";
export const IS_ON_ADDON = ENTRY === "elephant-lwc/native";
export const IS_SANITIZED = "ASAN_OPTIONS" in process.env;
/** The back end that its algorithms take by default. */
export const FASTEST = IS_ON_ADDON ? "native" : "simd128";

const folder = process.env.LWC_VECTORS;
export const HAS_VECTORS = Boolean(folder);

export function officialFile(name: string) {
  return readFileSync(join(folder, "official", `${name}.txt`), "utf8");
}

export function longVectors(name: string) {
  const { cases } = JSON.parse(readFileSync(join(folder, "long", `${name}.json`), "utf8"));
  if (!(cases?.length > 0)) throw new Error(`long/${name}.json in LWC_VECTORS has no cases.`);
  return cases;
}
