/** The cores' constants, as a SystemVerilog package. */
import { ALGORITHMS } from "../algorithms.js";
import {
  hexDigits,
  inRows,
  KECCAK_RHO,
  KECCAK_ROUND_CONSTANTS,
  SPONGENT_160,
  SPONGENT_SBOX,
  XOODOO_ROUND_CONSTANTS,
} from "./permutations.js";

const integer = (name: string, value: number): string => `  localparam int ${name} = ${value};`;

const literal = (width: number, value: number): string => `${width}'h${hexDigits(value, width)}`;

/** Flat, since Yosys reads no array parameters. */
function table(name: string, width: number, entries: readonly number[], perRow: number): string {
  const lastFirst = entries.map((entry) => literal(width, entry)).reverse();
  const rows = inRows(lastFirst, perRow).map((row) => row.join(", "));
  const type = `logic [${width * entries.length - 1}:0]`;
  return `  localparam ${type} ${name} = {\n    ${rows.join(",\n    ")}\n  };`;
}

function lengths(name: string): string[] {
  const algorithm = ALGORITHMS.find((candidate) => candidate.name === name);
  if (algorithm === undefined) throw new Error(`There is no algorithm named ${name}.`);
  const { nonceBytes, tagBytes, blockBytes } = algorithm;
  const prefix = name.toUpperCase();
  return [
    integer(`${prefix}_NONCE_BYTES`, nonceBytes),
    integer(`${prefix}_TAG_BYTES`, tagBytes),
    ...(blockBytes === undefined ? [] : [integer(`${prefix}_BLOCK_BYTES`, blockBytes)]),
  ];
}

export function hdlConstants(): string {
  const groups = [
    [
      integer("SPONGENT_BITS", SPONGENT_160.bits),
      integer("SPONGENT_ROUNDS", SPONGENT_160.rounds),
      `  localparam logic [6:0] SPONGENT_FIRST_COUNTER = ${literal(7, SPONGENT_160.firstCounter)};`,
      table("SPONGENT_SBOX", 4, SPONGENT_SBOX, 8),
    ],
    [
      integer("KECCAK_ROUNDS", KECCAK_ROUND_CONSTANTS.length),
      table("KECCAK_ROUND_CONSTANTS", 8, KECCAK_ROUND_CONSTANTS, 6),
      "  // For lane x + 5y, before pi moves it.",
      table("KECCAK_RHO", 3, KECCAK_RHO, 5),
    ],
    [
      integer("XOODOO_ROUNDS", XOODOO_ROUND_CONSTANTS.length),
      table("XOODOO_ROUND_CONSTANTS", 10, XOODOO_ROUND_CONSTANTS, 6),
    ],
    ...["dumbo", "delirium", "xoodyak"].map(lengths),
  ];
  return `// A table of W-bit entries has entry i in [W*i +: W], so it is written from its last entry.
package constants_pkg;
  // A core uses only its own cipher's.
  /* verilator lint_off UNUSEDPARAM */

${groups.map((lines) => lines.join("\n")).join("\n\n")}

  /* verilator lint_on UNUSEDPARAM */
endpackage`;
}
