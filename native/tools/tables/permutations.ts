/** The constants of Spongent-π, Keccak-f[200] and Xoodoo, for the C, the assembly and the cores. */

interface Spongent {
  readonly bits: number;
  readonly rounds: number;
  /** The 7-bit round counter's value in the first round. */
  readonly firstCounter: number;
}

export const SPONGENT_160: Spongent = { bits: 160, rounds: 80, firstCounter: 0x75 };

const SPONGENTS: readonly Spongent[] = [
  SPONGENT_160,
  { bits: 176, rounds: 90, firstCounter: 0x45 },
  { bits: 192, rounds: 100, firstCounter: 0x47 },
];

/** The C has it as circuits. */
export const SPONGENT_SBOX: readonly number[] = [
  0xe, 0xd, 0xb, 0x0, 0x2, 0x1, 0x4, 0xf, 0x7, 0xa, 0x8, 0x5, 0x9, 0xc, 0x3, 0x6,
];

export const KECCAK_ROUND_CONSTANTS: readonly number[] = [
  ...[0x01, 0x82, 0x8a, 0x00, 0x8b, 0x01],
  ...[0x81, 0x09, 0x8a, 0x88, 0x09, 0x0a],
  ...[0x8b, 0x8b, 0x89, 0x03, 0x02, 0x80],
];

/** The rotation of lane x + 5y, before pi moves it. */
export const KECCAK_RHO: readonly number[] = [
  ...[0, 1, 6, 4, 3],
  ...[4, 4, 6, 7, 4],
  ...[3, 2, 3, 1, 7],
  ...[1, 5, 7, 5, 0],
  ...[2, 2, 5, 0, 6],
];

export const XOODOO_ROUND_CONSTANTS: readonly number[] = [
  0x058, 0x038, 0x3c0, 0x0d0, 0x120, 0x014, 0x060, 0x02c, 0x380, 0x0f0, 0x1a0, 0x012,
];

export function hexDigits(value: number, bits: number): string {
  const digits = value.toString(16).toUpperCase();
  return digits.padStart(Math.ceil(bits / 4), "0");
}

export function inRows<Item>(items: readonly Item[], perRow: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / perRow) }, (_, row) =>
    items.slice(perRow * row, perRow * (row + 1)),
  );
}

function roundConstants(macro: string, bits: number, constants: readonly number[]): string {
  const entries = constants.map((constant) => `${macro}(0x${hexDigits(constant, bits)}),`);
  const rows = inRows(entries, 3).map((row) => `    ${row.join(" ")}\n`);
  return `static const word round_constants[ROUNDS] = {\n${rows.join("")}};`;
}

export function keccakConstants(): string {
  const offsets = inRows(KECCAK_RHO, 5).map((row) => `{${row.join(", ")}},`);
  return `/* The constants of Keccak-f[200]. Needs \`word\` and SPREAD, as keccak/rounds.h does. */
#ifndef LWC_KECCAK200_CONSTANTS_H
#define LWC_KECCAK200_CONSTANTS_H

enum { LANES = 25, ROUNDS = ${KECCAK_ROUND_CONSTANTS.length} };

${roundConstants("SPREAD", 8, KECCAK_ROUND_CONSTANTS)}

/* By y, then x. */
static const uint8_t rho_offsets[5][5] = {
    ${offsets.join(" ")}
};

#endif`;
}

export function xoodooConstants(): string {
  return `/* The constants of Xoodoo[12] (Daemen, Hoffert, Van Assche, Van Keer). */
#ifndef LWC_XOODOO_CONSTANTS_H
#define LWC_XOODOO_CONSTANTS_H

enum { ROUNDS = ${XOODOO_ROUND_CONSTANTS.length} };

/* Needs IN_FIRST_LANE(value), an initialiser for a \`word\`. */
${roundConstants("IN_FIRST_LANE", 10, XOODOO_ROUND_CONSTANTS)}

#endif`;
}

export function spongentInstances(): string {
  return SPONGENTS.map(({ bits, rounds, firstCounter }) => {
    const fields = [bits, rounds, `0x${hexDigits(firstCounter, 7)}`];
    return `static const spongent spongent${bits} = {${fields.join(", ")}};`;
  }).join("\n");
}
