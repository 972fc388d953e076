/** Which kernels make up each back end, narrowest first. The core records those that really run. */
import { addon } from "./addon.js";
import { ASCON_V12, BLOCK_MODES, CIPHERS, isElephant, isV1, MACS, MASKED } from "./vectors.js";

/** In the order of the bits of `lwc_kernel_id`. */
const KERNELS = [
  ...["single", "word32", "word64", "simd128-x16", "simd128-4x4", "simd128-x128"],
  ...["avx2-x32", "avx2-x256", "avx512-x64", "avx512-x512", "sha3-x16", "sha3-x128"],
  ...["simd128-x1", "simd128-x2", "simd128-x4", "simd128-x8", "aes-x1", "aes-x8", "gfni-x64"],
];

/** `vectors` are the 128-bit kernels, which go by the name of each instruction set. */
function ladders(vectors: string[], others: Record<string, string[]>) {
  const common = {
    simd128: vectors,
    ssse3: vectors,
    neon: vectors,
    scalar: ["word64"],
    scalar32: ["word32"],
    compact: [],
  };
  const entries = Object.entries({ ...common, ...others });
  return Object.fromEntries(entries.map(([backend, wide]) => [backend, ["single", ...wide]]));
}

const SPONGENT = ladders(["simd128-x16", "simd128-x128"], {
  avx2: ["avx2-x32", "avx2-x256"],
  avx512: ["avx512-x64", "avx512-x512"],
  "neon-sha3": ["simd128-x16", "sha3-x128"],
});

const KECCAK = ladders(["simd128-x16"], {
  "simd128-4x4": ["simd128-4x4"],
  avx2: ["avx2-x32"],
  avx512: ["avx2-x32", "avx512-x64"],
  "avx512-gfni": ["gfni-x64"],
  "neon-sha3": ["sha3-x16"],
});

function spongeLadders(vectors: string[], onNeon = vectors) {
  return Object.fromEntries([
    ...["simd128", "ssse3", "avx2", "avx512"].map((backend) => [backend, vectors]),
    ...["neon", "neon-sha3"].map((backend) => [backend, onNeon]),
    ...["scalar", "scalar32", "compact"].map((backend) => [backend, ["single"]]),
  ]);
}

const onEach = (backends: string[], kernels: string[]) =>
  Object.fromEntries(backends.map((backend) => [backend, kernels]));

const WITH_AES = ["avx512", "avx2", "aes-ni", "neon-sha3", "neon-aes"];
const VECTORS = ["simd128", "ssse3", "neon"];

const AES = {
  ...onEach(WITH_AES, ["aes-x1", "aes-x8"]),
  ...onEach(VECTORS, ["simd128-x1", "simd128-x4"]),
  scalar: ["word64"],
  ...onEach(["scalar32", "compact"], ["word32"]),
};

const GIFT = {
  ...onEach(["avx512", "avx2", "neon-sha3", ...VECTORS], ["single", "simd128-x8"]),
  ...onEach(["scalar", "scalar32", "compact"], ["single"]),
};

export const LADDERS = {
  delirium: KECCAK,
  dumbo: SPONGENT,
  jumbo: SPONGENT,
  xoodyak: spongeLadders(["simd128-x1", "simd128-x2", "simd128-x4"]),
  "ascon-aead128": spongeLadders(["single", "simd128-x4"], ["single"]),
  "delirium-v1": KECCAK,
  "dumbo-v1": SPONGENT,
  "jumbo-v1": SPONGENT,
  jumbo192: SPONGENT,
  ...Object.fromEntries(ASCON_V12.map((name) => [name, spongeLadders(["single"])])),
  ...Object.fromEntries(
    [...BLOCK_MODES, ...MACS, ...CIPHERS].map((name) => [name, name.includes("gift") ? GIFT : AES]),
  ),
};

/** Where LADDERS has no row for one of these, it must run the kernels of the other. */
const FALLBACKS = {
  "avx512-gfni": "avx512",
  "aes-ni": "ssse3",
  "neon-aes": "neon",
  "simd128-4x4": "ssse3",
};

/** The back end whose row in LADDERS describes `name` on `backend`. There is always one. */
export function rowFor(name: string, backend: string) {
  if (backend === "native") return rowFor(name, addon.instructions);
  const wanted = backend === "js" ? ["scalar32"] : [backend, FALLBACKS[backend]];
  const row = wanted.find((each) => LADDERS[name]?.[each] !== undefined);
  if (row === undefined) throw new Error(`LADDERS has no row for ${name} on ${backend}.`);
  return row;
}

/** The lanes of the widest kernel that this tier's entry can have. */
export const WIDEST = addon ? 512 : 128;

export function ladderOf({ name, backend }) {
  return LADDERS[name][rowFor(name, backend)];
}

/** The bits from LWC_RAN_STRIPES on, which say what Elephant's widest kernel had in its lanes. */
const FILLINGS = ["stripes", "packets", "scans"];
const FILLINGS_AT = 24;

export function traceOf(set: number) {
  const [kernels, fillings] = [set % 2 ** FILLINGS_AT, set >>> FILLINGS_AT];
  if (kernels >>> KERNELS.length !== 0 || fillings >>> FILLINGS.length !== 0)
    throw new Error(`The lists lack a bit of ${set.toString(2)}.`);
  return {
    kernels: KERNELS.filter((_, bit) => (kernels >> bit) & 1),
    fillings: FILLINGS.filter((_, bit) => (fillings >> bit) & 1),
  };
}

/** Those that the subject has. */
export function fillingsOf({ name, backend }) {
  const row = rowFor(name, backend);
  if (!isElephant(name) || ["scalar32", "compact"].includes(row)) return [];
  const forLongRuns = name.startsWith("delirium")
    ? ({ "avx512-gfni": ["scans"] }[row] ?? ["stripes"])
    : ({ scalar: [], avx2: ["scans"], avx512: ["scans"] }[row] ?? ["stripes"]);
  return [...forLongRuns, ...(isV1(name) ? [] : ["packets"])];
}

/** All that test/security/secrets/ runs. */
export const SECRET_SUBJECTS = [
  ...Object.keys(LADDERS),
  ...MASKED.map((name) => `masked-${name}`),
  ...["ascon-options", "cyclist", "ascon-hashes", "derivation"],
];
