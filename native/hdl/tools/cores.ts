/** The one list of cores. A core is a choice of the top module's parameters. */
import { HdlError } from "./errors.js";

export interface Cipher {
  readonly name: "dumbo" | "delirium" | "xoodyak";
  /** Of the message. */
  readonly blockBytes: number;
  /** Of the permutation, for each such block. */
  readonly blockRounds: number;
  readonly nonceBytes: number;
  readonly tagBytes: number;
  readonly hashes: boolean;
}

export interface Core {
  readonly name: string;
  readonly cipher: Cipher;
  readonly parameters: Readonly<Record<string, number>>;
  /** Of a core that works on two shares: the name of its unmasked twin, and the width of rdi. */
  readonly masking?: { readonly plain: string; readonly randomBits: number };
}

export const TOP = "LWC";
export const MASKED_TOP = "LWC_SCA";
export const KEY_BYTES = 16;

export const CIPHERS = {
  dumbo: {
    name: "dumbo",
    blockBytes: 20,
    blockRounds: 2 * 80,
    nonceBytes: 12,
    tagBytes: 8,
    hashes: false,
  },
  delirium: {
    name: "delirium",
    blockBytes: 25,
    blockRounds: 2 * 18,
    nonceBytes: 12,
    tagBytes: 16,
    hashes: false,
  },
  xoodyak: {
    name: "xoodyak",
    blockBytes: 24,
    blockRounds: 12,
    nonceBytes: 16,
    tagBytes: 16,
    hashes: true,
  },
} as const satisfies Record<string, Cipher>;

const CIPHER_PARAMETER = { dumbo: 0, delirium: 1, xoodyak: 2 } as const;

function core(name: string, cipher: Cipher, choices: Core["parameters"]): Core {
  const CIPHER = CIPHER_PARAMETER[cipher.name];
  const parameters = { CIPHER, ROUNDS_PER_CYCLE: 1, PIPELINED: 0, FOLDED: 0, ...choices };
  return { name, cipher, parameters };
}

function masked(
  name: string,
  cipher: Cipher,
  FOLDED: number,
  plain: string,
  randomBits: number,
): Core {
  const parameters = { CIPHER: CIPHER_PARAMETER[cipher.name], FOLDED };
  return { name, cipher, parameters, masking: { plain, randomBits } };
}

export const CORES: readonly Core[] = [
  core("dumbo-x1", CIPHERS.dumbo, {}),
  core("dumbo-x4", CIPHERS.dumbo, { ROUNDS_PER_CYCLE: 4 }),
  core("dumbo-pipelined-x2", CIPHERS.dumbo, { ROUNDS_PER_CYCLE: 2, PIPELINED: 1 }),
  core("dumbo-pipelined-x4", CIPHERS.dumbo, { ROUNDS_PER_CYCLE: 4, PIPELINED: 1 }),
  core("delirium", CIPHERS.delirium, { PIPELINED: 1 }),
  core("xoodyak", CIPHERS.xoodyak, {}),
  core("xoodyak-folded", CIPHERS.xoodyak, { FOLDED: 1 }),
  masked("dumbo-masked", CIPHERS.dumbo, 0, "dumbo-x1", 160),
  masked("xoodyak-masked", CIPHERS.xoodyak, 0, "xoodyak", 192),
  masked("xoodyak-folded-masked", CIPHERS.xoodyak, 1, "xoodyak-folded", 64),
];

export const MASKED_CORES: readonly Core[] = CORES.filter(({ masking }) => masking);

export const topOf = ({ masking }: Core): string => (masking ? MASKED_TOP : TOP);

export function coreNamed(name: string): Core {
  const found = CORES.find((each) => each.name === name);
  if (found) return found;
  const names = CORES.map((each) => each.name).join(", ");
  throw new HdlError(`There is no core "${name}". The cores are ${names}.`);
}
