/** The sources that are generated from the list of algorithms: their records, and the exports. */
import { ALGORITHMS, type Algorithm } from "../../native/tools/algorithms.js";
import { rowsOf, sealedNonceBytes } from "../../native/tools/api/modules.js";
import type { AeadRecord } from "../algorithms/record.js";

interface Export {
  readonly name: string;
  readonly summary: string;
  readonly type: string;
  readonly module: string;
  /** The function that makes it, its file, and its arguments after the builds. */
  readonly make: readonly [name: string, file: string, ...args: string[]];
  readonly isResearch?: boolean;
}

/** Each form of the entries has its own builds, in the files with this suffix. */
const FORMS = ["inlined", "files", "js"] as const;

const OBJECTS: readonly Export[] = [
  {
    name: "createAsconAead128",
    summary: "Makes Ascon-AEAD128 with a truncated tag, nonce masking, or both.",
    type: "CreateAsconAead128",
    module: "ascon_options",
    make: ["asconOptionsOn", "aead/ascon-options", "records.asconAead128"],
  },
  {
    name: "xoodyakHash",
    summary: "Xoodyak's hash, and with another `length` its XOF.",
    type: "Hash",
    module: "xoodoo",
    make: ["createXoodyakHash", "objects/hashes"],
  },
  {
    name: "asconHash256",
    summary: "Ascon-Hash256 of NIST SP 800-232.",
    type: "Hash",
    module: "ascon",
    make: ["createAsconHash256", "objects/hashes"],
  },
  {
    name: "asconXof128",
    summary: "Ascon-XOF128 of NIST SP 800-232, whose output has any `length`.",
    type: "Hash",
    module: "ascon",
    make: ["createAsconXof128", "objects/hashes"],
  },
  {
    name: "asconCxof128",
    summary: "Ascon-CXOF128 of NIST SP 800-232: an XOF for each `customization`.",
    type: "CustomizableHash",
    module: "ascon",
    make: ["createAsconCxof128", "objects/hashes"],
  },
  {
    name: "createCyclist",
    summary: "Makes Xoodyak's stateful object, for protocols of your own.",
    type: "CreateCyclist",
    module: "xoodoo",
    make: ["cyclistOn", "objects/cyclist"],
  },
  {
    name: "lightmacAes",
    summary: "LightMAC on AES-128, with a 32-byte key and a 16-byte tag.",
    type: "Mac",
    module: "aes",
    make: ["createLightMac", "objects/mac", '"LightMAC-AES"'],
  },
  {
    name: "lightmacGift",
    summary: "LightMAC on GIFTb-128: this project's own pairing.",
    type: "Mac",
    module: "gift",
    make: ["createLightMac", "objects/mac", '"LightMAC-GIFT"'],
  },
  {
    name: "aes128",
    summary: "The bare cipher. Equal blocks stay equal, and nothing is authenticated.",
    type: "BlockCipher<InvertibleKey>",
    module: "aes",
    make: ["createAes128", "objects/bare"],
    isResearch: true,
  },
  {
    name: "gift128",
    summary: "The bare cipher, in the byte order of its paper.",
    type: "BlockCipher",
    module: "gift",
    make: ["createGift128", "objects/bare"],
    isResearch: true,
  },
  {
    name: "giftb128",
    summary: "The same cipher in the sliced order, which SUNDAE-GIFT and LightMAC-GIFT use.",
    type: "BlockCipher",
    module: "gift",
    make: ["createGiftb128", "objects/bare"],
    isResearch: true,
  },
];

const TYPE_IMPORTS = [
  'import type { CreateCyclist } from "../objects/cyclist-types.js";',
  'import type { CustomizableHash, Hash } from "../objects/hash-types.js";',
  'import type { BlockCipher, InvertibleKey, Mac } from "../objects/keyed-types.js";',
  'import type { Aead, CreateAsconAead128 } from "../types.js";',
];

function exportName({ name }: Algorithm): string {
  return name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

function recordOf(algorithm: Algorithm): AeadRecord {
  const { name, title, nonceBytes, tagBytes, block, streamId = 0, sliced } = algorithm;
  const rows = [...rowsOf(algorithm.module).entries()].filter(
    ([, row]) => row.algorithm === algorithm && row.nonceBytes === nonceBytes,
  );
  return {
    name,
    title,
    keyLength: 16,
    nonceLength: nonceBytes,
    tagLength: tagBytes,
    sealedNonceLength: sealedNonceBytes(algorithm),
    runLength: 16 * (block?.runBlocks ?? 0),
    streamId,
    ...sliced,
    row: rows[0]?.[0] as number,
    simdVariants: Object.fromEntries(
      rows.flatMap(([index, { simdVariant }]) => (simdVariant ? [[simdVariant, index]] : [])),
    ),
  };
}

function aeadExport(algorithm: Algorithm): Export {
  const { summary, module, header } = algorithm;
  const name = exportName(algorithm);
  const make = ["createAead", "aead/aead", `records.${name}`] as const;
  return { name, summary, type: "Aead", module, make, isResearch: header === "research" };
}

function exportsFile(exports: readonly Export[], form: string): string {
  // The modules come first. Amid a bundle's code, their base64 would push it out of gzip's window.
  const imports = [
    ...exports.map(({ module }) => `import { builds as ${module} } from "./${module}-${form}.js";`),
    ...exports.map(({ make: [maker, file] }) => `import { ${maker} } from "../${file}.js";`),
  ];
  const constants = exports.map(({ name, summary, type, module, make: [maker, , ...args] }) => {
    const call = `${maker}(${[module, ...args].join(", ")})`;
    return `/** ${summary} */\nexport const ${name}: ${type} = /* @__PURE__ */ ${call};`;
  });
  const records = 'import * as records from "./records.js";';
  return [...TYPE_IMPORTS, records, ...new Set(imports), ...constants].join("\n");
}

/** By their names in ts/generated/. */
export function entrySources(): Record<string, string> {
  const all = [...ALGORITHMS.map(aeadExport), ...OBJECTS];
  const research = all.filter(({ isResearch }) => isResearch);
  const main = all.filter(({ isResearch }) => !isResearch);
  const records = ALGORITHMS.map(
    (each) => `export const ${exportName(each)}: AeadRecord = ${JSON.stringify(recordOf(each))};`,
  );
  const streams = ALGORITHMS.flatMap(({ name, streamId, tagBytes }) =>
    streamId ? [{ name, streamId, tagLength: tagBytes }] : [],
  );
  return {
    "records.ts": ['import type { AeadRecord } from "../algorithms/record.js";', ...records].join(
      "\n",
    ),
    "stream-algorithms.ts": `export const STREAM_ALGORITHMS = ${JSON.stringify(streams)};`,
    ...Object.fromEntries(
      FORMS.flatMap((form) => [
        [`main-${form}.ts`, exportsFile(main, form)],
        [`research-${form}.ts`, exportsFile(research, form)],
      ]),
    ),
    "main-native.ts": exportsFile(main, "native"),
  };
}
