/** What each WebAssembly module is made of, besides its AEADs' generated table. Paths are relative to the repository. */
export type Variant = "simd" | "scalar" | "translated";

interface Sources {
  readonly hot: readonly string[];
  /** These do little for each byte or message, so they are built for size: users download them. */
  readonly cold: readonly string[];
  /** Built for speed too, but they gain little from vectors. */
  readonly warm: readonly string[];
}

export interface Module {
  readonly name: string;
  /** The folder of its family.h. */
  readonly mode: "elephant" | "sponge" | "ascon_options" | "block" | "keyring";
  readonly sources: Sources;
  /** Blocks in the widest batch of each build. */
  readonly width?: Readonly<Record<Variant, number>>;
  /** The stack is wiped after every call, so it is no larger than it must be. */
  readonly stackBytes: number;
  /** Pages of 64 KiB beside the window's data, for the stack and all else. The default is 1. */
  readonly otherPages?: number;
  /** How many serial messages of 64 KiB the SIMD build runs side by side. */
  readonly lanes?: number;
  readonly hasElephantV1?: boolean;
  readonly defines?: Readonly<Partial<Record<Variant, readonly string[]>>>;
}

export function hasAeads({ mode }: Module): boolean {
  return mode !== "keyring";
}

/** A derivation is one serial state, which no vector kernel takes. */
export function variantsOf(module: Module): Variant[] {
  return hasAeads(module) ? ["simd", "scalar", "translated"] : ["scalar", "translated"];
}

/** C files in one folder, without their extension. */
function files(
  folder: string,
  hot: readonly string[],
  cold: readonly string[] = [],
  warm: readonly string[] = [],
): Sources {
  const path = (name: string): string => `${folder}/${name}.c`;
  return { hot: hot.map(path), cold: cold.map(path), warm: warm.map(path) };
}

function joined(...parts: readonly Sources[]): Sources {
  const all = (kind: keyof Sources): string[] => parts.flatMap((part) => part[kind]);
  return { hot: all("hot"), cold: all("cold"), warm: all("warm") };
}

const COMMON = joined(
  files("native/steps", [], ["message_steps"]),
  files("wasm/src", [], ["probes"], ["many"]),
  files("native/steps", [], [], ["one"]),
  files("wasm/src", [], [], ["window"]),
  files("native/src", [], [], ["backend", "wipe"]),
  files("native/arch/portable", ["cpu_portable", "bytes"]),
  files("native/arch/simd128", ["cpu_simd128"]),
);

const STREAMS = joined(
  files("native/steps", [], ["stream_steps"]),
  files("native/src/stream", [], ["chunks", "header"]),
);

const ELEPHANT_MODE = joined(
  COMMON,
  files("wasm/src", [], ["permute"]),
  files("native/steps/elephant", [], ["split_steps"]),
  files(
    "native/src/elephant",
    ["planes", "queue"],
    ["elephant_record", "incremental", "key", "seek"],
    ["packets", "stripes", "whole"],
  ),
);

const SPONGE_MODE = joined(
  COMMON,
  files("native/src/sponge", ["lanes", "sponge_whole"], ["sponge_incremental", "sponge_record"]),
);

const BLOCK_MODES = joined(
  COMMON,
  files("native/steps/block", ["mac_steps"]),
  files(
    "native/src/block",
    ["bare_ciphers", "block_whole", "chains", "lightmac", "sundae"],
    ["block_record"],
  ),
);

const KECCAK = {
  mode: "elephant",
  width: { simd: 16, scalar: 16, translated: 4 },
  stackBytes: 4 * 1024,
  sources: joined(
    ELEPHANT_MODE,
    files("native/src/elephant", [], [], ["delirium"]),
    files("native/arch/portable", ["keccak200_x1_columns", "keccak200_x4", "keccak200_x8"]),
    files("native/arch/simd128", [
      "keccak200_4x4_simd128",
      "keccak200_x16_simd128",
      "keccak200_x1_simd128",
    ]),
  ),
} as const;

const SPONGENT = {
  mode: "elephant",
  width: { simd: 128, scalar: 64, translated: 32 },
  stackBytes: 24 * 1024,
  otherPages: 2,
  sources: joined(
    ELEPHANT_MODE,
    files("native/src/elephant", ["dumbo", "jumbo"]),
    files("native/arch/portable", [
      "spongent_x1",
      "spongent_x1_word32",
      "spongent_x32",
      "spongent_x64",
    ]),
    files("native/arch/simd128", ["spongent_x128_simd128", "spongent_x16_simd128"]),
  ),
} as const;

/** The research algorithms are apart, so that the others' users do not download them. */
export const MODULES: readonly Module[] = [
  {
    ...KECCAK,
    name: "keccak",
    sources: joined(KECCAK.sources, STREAMS, files("native/src/generated", ["delirium_api"])),
  },
  {
    ...KECCAK,
    name: "keccak_research",
    hasElephantV1: true,
  },
  {
    ...SPONGENT,
    name: "spongent",
    sources: joined(
      SPONGENT.sources,
      STREAMS,
      files("native/src/generated", ["dumbo_api", "jumbo_api"]),
    ),
  },
  {
    ...SPONGENT,
    name: "spongent_research",
    hasElephantV1: true,
    sources: joined(SPONGENT.sources, files("native/src/elephant", ["jumbo192"])),
  },
  {
    name: "xoodoo",
    mode: "sponge",
    stackBytes: 2048,
    lanes: 4,
    sources: joined(
      SPONGE_MODE,
      STREAMS,
      files("native/steps/sponge", ["cyclist_steps"]),
      files("native/src/generated", ["xoodyak_api"]),
      files("native/src/sponge", ["cyclist", "xoodyak"]),
      files("native/arch/portable", ["xoodoo_x1"]),
      files("native/arch/simd128", ["xoodoo_simd128"]),
    ),
  },
  {
    name: "ascon",
    mode: "sponge",
    stackBytes: 2048,
    lanes: 4,
    sources: joined(
      SPONGE_MODE,
      STREAMS,
      files("native/src/generated", ["ascon_aead128_api"]),
      files("native/steps/sponge", [], ["ascon_hash_steps"]),
      files("native/src/sponge", ["ascon"], ["ascon_hash"], ["ascon_xof"]),
      files("native/arch/portable", ["ascon_x1"]),
      files("native/arch/simd128", ["ascon_x4_simd128"]),
    ),
  },
  {
    name: "ascon_options",
    mode: "ascon_options",
    stackBytes: 2048,
    lanes: 4,
    sources: joined(
      COMMON,
      files(
        "native/src/sponge",
        ["ascon", "lanes", "options"],
        ["options_record", "sponge_incremental", "sponge_whole"],
      ),
      files("native/arch/portable", ["ascon_x1"]),
      files("native/arch/simd128", ["ascon_x4_simd128"]),
    ),
  },
  {
    name: "ascon_research",
    mode: "sponge",
    stackBytes: 2048,
    sources: joined(
      SPONGE_MODE,
      files("native/src/sponge", ["ascon"]),
      files("native/arch/portable", ["ascon_v12_x1"]),
    ),
  },
  {
    // Every keyring downloads it twice, as WebAssembly and as JavaScript, so it is kept small.
    name: "keyring",
    mode: "keyring",
    stackBytes: 512,
    defines: {
      scalar: ["LWC_ONLY_PERMUTES=1"],
      translated: ["LWC_ONLY_PERMUTES=1", "LWC_SIZE_PROFILE=1"],
    },
    sources: joined(
      files("native/steps/keyring", [], ["keyring_steps"]),
      files("wasm/src", ["window"], ["probes"]),
      files("native/src", [], ["backend"]),
      files("native/src/keyring", [], ["derive"]),
      files("native/src/sponge", ["ascon_xof"]),
      files("native/arch/portable", ["ascon_x1", "bytes"], ["cpu_portable"]),
    ),
  },
  {
    name: "aes",
    mode: "block",
    stackBytes: 10 * 1024,
    lanes: 4,
    sources: joined(
      BLOCK_MODES,
      files("native/steps/block", ["aes_steps"]),
      files("native/src/block", ["colm"], ["colm_incremental"]),
      files("native/arch/portable", ["aes_x2", "aes_x4"], ["aes_keys"]),
      files("native/arch/simd128", ["aes_simd128"]),
    ),
  },
  {
    name: "gift",
    mode: "block",
    stackBytes: 12 * 1024,
    lanes: 8,
    sources: joined(
      BLOCK_MODES,
      files("native/steps/block", ["gift_steps"]),
      files("native/arch/portable", ["gift_order", "gift_x1"], ["gift_keys"]),
      files("native/arch/simd128", ["gift_x8_simd128"]),
    ),
  },
];
