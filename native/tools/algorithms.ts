/** The AEADs, as far as their generated functions and headers need to know them. */
export interface Algorithm {
  /** As in the package and in vectors. */
  readonly name: string;
  readonly title: string;
  readonly mode: "elephant" | "sponge" | "block";
  readonly nonceBytes: number;
  readonly tagBytes: number;
  readonly header: string;
  /** The primitive on whose ladders it runs, as in arch/ladder.h. */
  readonly kernelsOf: string;
  readonly nistName?: string;
  readonly hasStreams?: boolean;
  /** Only for the block-cipher modes. */
  readonly block?: { readonly mode: "sundae" | "colm"; readonly runBlocks: number };
}

function elephant(name: string, title: string, tagBytes: number, bits: number): Algorithm[] {
  const kernelsOf = bits === 200 ? "keccak200" : `spongent${bits}`;
  const common = { mode: "elephant", nonceBytes: 12, tagBytes, kernelsOf } as const;
  return [
    { ...common, name, title, header: name, nistName: `elephant${bits}v2`, hasStreams: true },
    { ...common, name: `${name}-v1`, title: `${title} v1`, header: "research" },
  ];
}

function sponge(
  name: string,
  title: string,
  header: string,
  kernelsOf: string,
  nistName: string,
): Algorithm {
  return {
    name,
    title,
    mode: "sponge",
    nonceBytes: 16,
    tagBytes: 16,
    header,
    kernelsOf,
    nistName,
    hasStreams: true,
  };
}

function sundae(title: string, kernelsOf: string, nonceBytes: number): Algorithm {
  const name = title.toLowerCase();
  const block = { mode: "sundae", runBlocks: 0 } as const;
  const known = kernelsOf === "gift" && { nistName: `sundaegift${8 * nonceBytes}v1` };
  return {
    name,
    title,
    mode: "block",
    nonceBytes,
    tagBytes: 16,
    header: "sundae",
    kernelsOf,
    block,
    ...known,
  };
}

function colm(runBlocks: number, header: string): Algorithm {
  const name = `colm${runBlocks}`;
  const names = { name, title: name.toUpperCase(), nistName: `${name}v1`, header };
  const block = { mode: "colm", runBlocks } as const;
  return { ...names, mode: "block", nonceBytes: 8, tagBytes: 16, kernelsOf: "aes", block };
}

export const ALGORITHMS: readonly Algorithm[] = [
  ...elephant("delirium", "Delirium", 16, 200),
  ...elephant("dumbo", "Dumbo", 8, 160),
  ...elephant("jumbo", "Jumbo", 8, 176),
  {
    name: "jumbo192",
    title: "Jumbo-192",
    mode: "elephant",
    nonceBytes: 12,
    tagBytes: 8,
    header: "research",
    kernelsOf: "spongent192",
  },
  sponge("xoodyak", "Xoodyak", "xoodyak", "xoodoo", "xoodyakround3"),
  sponge("ascon-aead128", "Ascon-AEAD128", "ascon", "ascon", "asconaead128"),
  ...[0, 8, 12, 16].map((nonceBytes) =>
    sundae(`SUNDAE-GIFT-${8 * nonceBytes}`, "gift", nonceBytes),
  ),
  sundae("SUNDAE-AES", "aes", 12),
  colm(127, "colm"),
  colm(0, "research"),
];

/**
 * The first 8 bytes of the output for empty inputs, with 0, 1, 2 and so on as key and nonce. The
 * benchmark measures nothing that gives other bytes.
 */
export const KNOWN_ANSWERS: Readonly<Record<string, string>> = {
  delirium: "48BF257607D09EBE",
  dumbo: "6655B717736ADFF3",
  jumbo: "1407EF22639E4AE1",
  xoodyak: "4968DC9C714B06A9",
  "ascon-aead128": "4427D64B8E1E1451",
  "delirium-v1": "3B57BDA2D6FCF5B1",
  "dumbo-v1": "0E657FFAF5379313",
  "jumbo-v1": "3726D50A2373A795",
  jumbo192: "91F88A6F773C24B5",
  "sundae-gift-0": "DE50F41FBEFEF36D",
  "sundae-gift-64": "2EFEABD1C5A2293C",
  "sundae-gift-96": "27E3EC935A23EB97",
  "sundae-gift-128": "F3467A06083B6435",
  "sundae-aes": "51BBD36BCFC4AD7C",
  colm127: "5C368A1D05321A22",
  colm0: "8372D8A4AA959691",
};

const SAME_AS_DELIRIUM = "Each function has the contract of its namesake in <lwc/delirium.h>.";

/** The opening comment of each header that is generated. */
export const HEADERS: Readonly<Record<string, readonly string[]>> = {
  dumbo: ["Dumbo: Elephant v2 on Spongent-pi[160], with a 64-bit tag.", SAME_AS_DELIRIUM],
  jumbo: ["Jumbo: Elephant v2 on Spongent-pi[176], with a 64-bit tag.", SAME_AS_DELIRIUM],
  xoodyak: [
    "Xoodyak's AEAD, in its final form. <lwc/cyclist.h> has the hash and the Cyclist object.",
    `${SAME_AS_DELIRIUM.slice(0, -1)},`,
    "but for the two differences that <lwc/sponge.h> states.",
  ],
  ascon: [
    "Ascon-AEAD128, as in NIST SP 800-232. It does not interoperate with Ascon-128 or 128a.",
    `${SAME_AS_DELIRIUM.slice(0, -1)},`,
    "but for the two differences that <lwc/sponge.h> states.",
  ],
  sundae: [
    "SUNDAE: deterministic authenticated encryption. A repeated nonce, or none, shows only whether",
    "nonce, associated data and message were all repeated. The tag comes before the ciphertext.",
    "There is no incremental form, since no output is known until all input has been read.",
    "",
    "SUNDAE-AES is this project's own convention: SUNDAE-GIFT-96 with AES-128 as its cipher.",
    "",
    `${SAME_AS_DELIRIUM.slice(0, -1)},`,
    "but for the differences that <lwc/block.h> states. SUNDAE-GIFT-0 does not read `nonce`.",
  ],
  research: [
    "What nobody should pick for new data; docs/research.md says why. <lwc/lwc.h> leaves it out.",
    "",
    "Elephant v1 loses authenticity when a nonce repeats, and must never share a key with v2.",
    "Jumbo-192 is this project's own instance, and has had no cryptanalysis.",
    "COLM0 CAN BE FORGED once a key has encrypted a message of over 2,048 bytes: five blocks of",
    "one ciphertext can be spliced into another. COLM127's intermediate tags stop that.",
    "",
    `${SAME_AS_DELIRIUM.slice(0, -1)},`,
    "except that no nonce is reserved. COLM0's have those of <lwc/colm.h>.",
  ],
};
