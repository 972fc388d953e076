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

const WYCHEPROOF_FILES = {
  "ascon-aead128": "ascon_sp800_232_aead128_test.json",
  "ascon128-v12": "ascon128_test.json",
  "ascon128a-v12": "ascon128a_test.json",
};

export const isInWycheproof = (name: string) => name in WYCHEPROOF_FILES;

export function wycheproofCases(name: string) {
  const file = JSON.parse(
    readFileSync(join(folder, "ascon-family", WYCHEPROOF_FILES[name]), "utf8"),
  );
  const bytes = (digits: string) => Uint8Array.from(Buffer.from(digits, "hex"));
  const cases = file.testGroups
    .flatMap(({ tests }) => tests)
    .map(({ key, iv, aad, msg, ct, tag, result }) => ({
      key: bytes(key),
      nonce: bytes(iv),
      ad: bytes(aad),
      message: bytes(msg),
      ciphertext: bytes(ct + tag),
      isValid: result === "valid",
    }));
  if (cases.length !== file.numberOfTests) throw new Error(`${name} lacks some of its cases.`);
  return cases;
}

export const hasLongVectors = (name: string) => HAS_VECTORS && !name.endsWith("-v12");

export function longVectors(name: string) {
  const { cases } = JSON.parse(readFileSync(join(folder, "long", `${name}.json`), "utf8"));
  if (!(cases?.length > 0)) throw new Error(`long/${name}.json in LWC_VECTORS has no cases.`);
  return cases;
}
