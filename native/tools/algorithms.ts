/**
 * The one list of AEADs. Their C functions and headers, the harness's table, the modules' tables and
 * the package's records and exports are all generated from it.
 */

/** What a mode and a primitive give every algorithm that is made of them. */
interface Construction {
  readonly mode: "elephant" | "sponge" | "block";
  /** The primitive on whose ladders it runs, as in arch/ladder.h. */
  readonly kernelsOf: string;
  readonly nonceBytes: number;
  readonly tagBytes: number;
  readonly sliced: SlicedForm;
  /** Only for Elephant. */
  readonly blockBytes?: number;
  /** Only for the block-cipher modes. */
  readonly block?: { readonly mode: "sundae" | "colm"; readonly runBlocks: number };
}

/** How the mode's record takes a long message. ts/algorithms/record.ts explains each. */
interface SlicedForm {
  readonly sliceLength: number;
  readonly encryptPasses: readonly ("reads" | "writes")[];
  readonly decryptPasses: readonly ("reads" | "writes")[];
  readonly splitLength: number;
  readonly isTagFirst: boolean;
}

interface Placement {
  /** Of its C functions. Those of "research" are in that entry of the package too. */
  readonly header: string;
  /** In wasm/modules.ts. */
  readonly module: string;
}

export interface Algorithm extends Construction, Placement {
  /** As in the package and in vectors. */
  readonly name: string;
  readonly title: string;
  /** The comment on its export. */
  readonly summary: string;
  readonly nistName?: string;
  /** Its `lwc_stream_id`, if it has streams. */
  readonly streamId?: number;
  /**
   * The first 8 bytes of the output for empty inputs, with 0, 1, 2 and so on as key and nonce. The
   * benchmark measures nothing that gives other bytes.
   */
  readonly knownAnswer: string;
}

function onePass(sliceLength: number): SlicedForm {
  const passes = { encryptPasses: ["writes"], decryptPasses: ["writes"] } as const;
  return { ...passes, sliceLength, splitLength: 0, isTagFirst: false };
}

function elephant(kernelsOf: string, blockBytes: number, tagBytes: number): Construction {
  // A multiple of every batch, so that only the last slice has a tail.
  const whole = onePass(24 * 128 * blockBytes);
  const sliced = { ...whole, decryptPasses: ["reads", "writes"], splitLength: blockBytes } as const;
  return { mode: "elephant", kernelsOf, nonceBytes: 12, tagBytes, blockBytes, sliced };
}

const DELIRIUM = elephant("keccak200", 25, 16);

function spongent(bits: number): Construction {
  return elephant(`spongent${bits}`, bits / 8, 8);
}

function sponge(kernelsOf: string): Construction & Pick<Placement, "module"> {
  const sliced = onePass(48 * 1024);
  return { mode: "sponge", kernelsOf, module: kernelsOf, nonceBytes: 16, tagBytes: 16, sliced };
}

function sundae(kernelsOf: string, nonceBytes: number): Construction & Placement {
  const sliced = {
    ...onePass(32 * 1024),
    encryptPasses: ["reads", "writes"],
    decryptPasses: ["writes", "reads"],
    isTagFirst: true,
  } as const;
  const block = { mode: "sundae", runBlocks: 0 } as const;
  const placement = { header: "sundae", module: kernelsOf };
  return { ...placement, mode: "block", kernelsOf, nonceBytes, tagBytes: 16, sliced, block };
}

function colm(runBlocks: number): Construction & Pick<Placement, "module"> {
  const block = { mode: "colm", runBlocks } as const;
  // Whole runs of COLM127.
  const sliced = onePass(16 * 127 * 16);
  return {
    mode: "block",
    kernelsOf: "aes",
    module: "aes",
    nonceBytes: 8,
    tagBytes: 16,
    sliced,
    block,
  };
}

const ELEPHANT_V1 =
  "Elephant v1. It loses authenticity when a nonce repeats, and must never share a key with v2.";

export const ALGORITHMS: readonly Algorithm[] = [
  {
    ...DELIRIUM,
    name: "delirium",
    title: "Delirium",
    summary:
      "Elephant v2 on Keccak-f[200], with a 16-byte tag. The one to pick when free to choose.",
    header: "delirium",
    module: "keccak",
    nistName: "elephant200v2",
    streamId: 3,
    knownAnswer: "48BF257607D09EBE",
  },
  {
    ...DELIRIUM,
    name: "delirium-v1",
    title: "Delirium v1",
    summary: ELEPHANT_V1,
    header: "research",
    module: "keccak_research",
    knownAnswer: "3B57BDA2D6FCF5B1",
  },
  {
    ...spongent(160),
    name: "dumbo",
    title: "Dumbo",
    summary: "Elephant v2 on Spongent-π[160], with an 8-byte tag.",
    header: "dumbo",
    module: "spongent",
    nistName: "elephant160v2",
    streamId: 1,
    knownAnswer: "6655B717736ADFF3",
  },
  {
    ...spongent(160),
    name: "dumbo-v1",
    title: "Dumbo v1",
    summary: ELEPHANT_V1,
    header: "research",
    module: "spongent_research",
    knownAnswer: "0E657FFAF5379313",
  },
  {
    ...spongent(176),
    name: "jumbo",
    title: "Jumbo",
    summary: "Elephant v2 on Spongent-π[176], with an 8-byte tag.",
    header: "jumbo",
    module: "spongent",
    nistName: "elephant176v2",
    streamId: 2,
    knownAnswer: "1407EF22639E4AE1",
  },
  {
    ...spongent(176),
    name: "jumbo-v1",
    title: "Jumbo v1",
    summary: ELEPHANT_V1,
    header: "research",
    module: "spongent_research",
    knownAnswer: "3726D50A2373A795",
  },
  {
    ...spongent(192),
    name: "jumbo192",
    title: "Jumbo-192",
    summary: "Elephant v2 on Spongent-π[192]: this project's own instance, with no cryptanalysis.",
    header: "research",
    module: "spongent_research",
    knownAnswer: "91F88A6F773C24B5",
  },
  {
    ...sponge("xoodoo"),
    name: "xoodyak",
    title: "Xoodyak",
    summary: "Xoodyak's AEAD in its final form, with a 16-byte nonce and tag.",
    header: "xoodyak",
    nistName: "xoodyakround3",
    streamId: 4,
    knownAnswer: "4968DC9C714B06A9",
  },
  {
    ...sponge("ascon"),
    name: "ascon-aead128",
    title: "Ascon-AEAD128",
    summary: "The NIST standard, SP 800-232, with a 16-byte nonce and tag.",
    header: "ascon",
    nistName: "asconaead128",
    streamId: 5,
    knownAnswer: "4427D64B8E1E1451",
  },
  {
    ...sponge("ascon128_v12"),
    name: "ascon128-v12",
    title: "Ascon-128 v1.2",
    summary: "Ascon-128 as it was before the standard, for devices that speak it.",
    header: "research",
    module: "ascon_research",
    nistName: "ascon128v12",
    knownAnswer: "E355159F292911F7",
  },
  {
    ...sponge("ascon128a_v12"),
    name: "ascon128a-v12",
    title: "Ascon-128a v1.2",
    summary: "Ascon-128a as it was before the standard, for devices that speak it.",
    header: "research",
    module: "ascon_research",
    nistName: "ascon128av12",
    knownAnswer: "7A834E6F09210957",
  },
  {
    ...sundae("gift", 0),
    name: "sundae-gift-0",
    title: "SUNDAE-GIFT-0",
    summary: "SUNDAE-GIFT without a nonce: deterministic, so equal inputs give equal outputs.",
    nistName: "sundaegift0v1",
    knownAnswer: "DE50F41FBEFEF36D",
  },
  {
    ...sundae("gift", 8),
    name: "sundae-gift-64",
    title: "SUNDAE-GIFT-64",
    summary: "SUNDAE-GIFT with an 8-byte nonce.",
    nistName: "sundaegift64v1",
    knownAnswer: "2EFEABD1C5A2293C",
  },
  {
    ...sundae("gift", 12),
    name: "sundae-gift-96",
    title: "SUNDAE-GIFT-96",
    summary:
      "SUNDAE-GIFT with a 12-byte nonce. A repeated one shows only whether all the input was repeated.",
    nistName: "sundaegift96v1",
    knownAnswer: "27E3EC935A23EB97",
  },
  {
    ...sundae("gift", 16),
    name: "sundae-gift-128",
    title: "SUNDAE-GIFT-128",
    summary: "SUNDAE-GIFT with a 16-byte nonce.",
    nistName: "sundaegift128v1",
    knownAnswer: "F3467A06083B6435",
  },
  {
    ...sundae("aes", 12),
    name: "sundae-aes",
    title: "SUNDAE-AES",
    summary: "SUNDAE-GIFT-96's mode on AES-128: this project's own pairing.",
    knownAnswer: "51BBD36BCFC4AD7C",
  },
  {
    ...colm(127),
    name: "colm127",
    title: "COLM127",
    summary: "COLM on AES-128, with an 8-byte nonce and a tag for every 2,032 bytes.",
    header: "colm",
    nistName: "colm127v1",
    knownAnswer: "5C368A1D05321A22",
  },
  {
    ...colm(0),
    name: "colm0",
    title: "COLM0",
    summary:
      "**It can be forged** once a key has encrypted a message of over 2,048 bytes. Use `colm127`.",
    header: "research",
    nistName: "colm0v1",
    knownAnswer: "8372D8A4AA959691",
  },
];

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
    "<lwc/ascon_options.h> has its truncated tags and nonce masking, and <lwc/ascon_hash.h> its hashes.",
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
    "Ascon-128 and 128a of version 1.2 are for devices that predate the standard, <lwc/ascon.h>.",
    "COLM0 CAN BE FORGED once a key has encrypted a message of over 2,048 bytes: five blocks of",
    "one ciphertext can be spliced into another. COLM127's intermediate tags stop that.",
    "",
    `${SAME_AS_DELIRIUM.slice(0, -1)},`,
    "except that no nonce is reserved. COLM0's have those of <lwc/colm.h>, and Ascon's have the two",
    "differences that <lwc/sponge.h> states.",
  ],
};
