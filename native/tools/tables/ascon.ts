/** The states in which Ascon's hashes (NIST SP 800-232) and the keyring's derivations begin. */
type State = readonly [bigint, bigint, bigint, bigint, bigint];

const INITIAL_VALUES = {
  hash256: 0x0000080100cc0002n,
  xof128: 0x0000080000cc0003n,
  cxof128: 0x0000080000cc0004n,
};

/** Each is shorter than a block. */
const LABELS = { key_label: "lwc-key", envelope_label: "lwc-env" };

function diffuse(word: bigint, near: bigint, far: bigint): bigint {
  const bits = BigInt.asUintN(64, word);
  const doubled = (bits << 64n) | bits;
  return BigInt.asUintN(64, bits ^ (doubled >> near) ^ (doubled >> far));
}

function round([w0, w1, w2, w3, w4]: State, constant: bigint): State {
  const [u0, u1, u2, u3, u4] = [w0 ^ w4, w1, w1 ^ w2 ^ constant, w3, w3 ^ w4];
  const [v0, v1, v2] = [u0 ^ (~u1 & u2), u1 ^ (~u2 & u3), u2 ^ (~u3 & u4)];
  const [v3, v4] = [u3 ^ (~u4 & u0), u4 ^ (~u0 & u1)];
  return [
    diffuse(v0 ^ v4, 19n, 28n),
    diffuse(v0 ^ v1, 39n, 61n),
    diffuse(~v2, 1n, 6n),
    diffuse(v2 ^ v3, 10n, 17n),
    diffuse(v4, 7n, 41n),
  ];
}

function absorb([first, ...others]: State, block: bigint): State {
  const constants = Array.from({ length: 12 }, (_, i) => BigInt(0xf0 - 0x0f * i));
  return constants.reduce(round, [first ^ block, ...others]);
}

const startOf = (initialValue: bigint): State => absorb([0n, 0n, 0n, 0n, 0n], initialValue);

function customized(label: string): State {
  const padded = Buffer.alloc(8);
  padded.write(`${label}\x01`);
  const blocks = [BigInt(8 * label.length), padded.readBigUInt64LE()];
  return blocks.reduce(absorb, startOf(INITIAL_VALUES.cxof128));
}

function definition(name: string, state: State): string {
  const lines = state.map((word) => {
    const bytes = word.toString(16).padStart(16, "0").toUpperCase().match(/../g) ?? [];
    return `    0x${bytes.reverse().join(", 0x")},`;
  });
  return `static const uint8_t lwc_${name}_start[40] = {\n${lines.join("\n")}\n};`;
}

export function asconStarts(): string {
  return [
    "#include <stdint.h>",
    "/* After the first permutation. */",
    ...Object.entries(INITIAL_VALUES).map(([name, value]) => definition(name, startOf(value))),
    `/* CXOF128 after the customization strings "${Object.values(LABELS).join('" and "')}". */`,
    ...Object.entries(LABELS).map(([name, label]) => definition(name, customized(label))),
  ].join("\n\n");
}
