/** The constants of Spongent-π, Keccak-f[200] and Xoodoo, for the C, the assembly and the cores. */

interface Spongent {
  readonly bits: number;
  readonly rounds: number;
  /** The 7-bit round counter's value in the first round. */
  readonly firstCounter: number;
}

export const SPONGENT_160: Spongent = { bits: 160, rounds: 80, firstCounter: 0x75 };

export const SPONGENTS: readonly Spongent[] = [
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
