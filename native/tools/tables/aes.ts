/**
 * The tables of arch/simd128/aes_simd128.c, after Hamburg (CHES 2009). A byte is k + i t, with k
 * and i in the subfield GF(16) and t^2 + a t + a = 0. With j = i + k, the kernel computes
 *
 *     1 / p = j + 1 / (1 / i + a / k)        1 / q = i + 1 / (1 / j + a / k)
 *
 * and the byte's inverse is p (1 + t / a + t / a^2) + q t / a^2.
 */
type ByteMap = (byte: number) => number;

const upTo = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
const BYTES = upTo(256);
const NIBBLES = upTo(16);
const INFINITY = 0x80;

function times(x: number, y: number): number {
  return y === 0 ? 0 : (y & 1 ? x : 0) ^ times((x << 1) ^ (x & 0x80 ? 0x11b : 0), y >> 1);
}

function find(isWanted: (byte: number) => boolean): number {
  const byte = BYTES.findIndex(isWanted);
  if (byte < 0) throw new Error("No element of the field fits.");
  return byte;
}

const power = (x: number, exponent: number): number =>
  upTo(exponent).reduce((product) => times(product, x), 1);
const over = (x: number, y: number): number => find((quotient) => times(quotient, y) === x);
const inSubfield = (x: number): boolean => power(x, 16) === x;

/** A nibble's bits are the coefficients of the powers of this root of x^4 + x + 1. */
const root = find((x) => (power(x, 4) ^ x) === 1);
const valueOfNibble: ByteMap = (nibble) =>
  upTo(4).reduce((sum, bit) => sum ^ ((nibble >> bit) & 1 ? power(root, bit) : 0), 0);
const nibbleOf: ByteMap = (value) => find((nibble) => valueOfNibble(nibble) === value);

/** Its trace and its norm are both a. */
const t = find((x) => !inSubfield(x) && (x ^ power(x, 16)) === power(x, 17));
const a = power(t, 17);

const FROM_TOWER = BYTES.map(
  (pair) => valueOfNibble(pair & 15) ^ times(valueOfNibble(pair >> 4), t),
);
const toTower: ByteMap = (byte) => FROM_TOWER.indexOf(byte);

/** The S-box's affine map, without its constant. */
const affine: ByteMap = (byte) =>
  upTo(5).reduce((sum, by) => sum ^ (((byte << by) | (byte >> (8 - by))) & 0xff), 0);
const undoAffine: ByteMap = (byte) => find((x) => affine(x) === byte);

const hex = (value: number, digits: number): string =>
  `0x${(value >>> 0).toString(16).toUpperCase().padStart(digits, "0")}`;

function vector(byteAt: ByteMap): string {
  const wordAt = (i: number): number =>
    upTo(4).reduce((word, byte) => word | (byteAt(4 * i + byte) << (8 * byte)), 0);
  return `{${upTo(4)
    .map((i) => hex(wordAt(i), 8))
    .join(", ")}}`;
}

const indices = (sourceOf: ByteMap): string => `{${NIBBLES.map(sourceOf).join(", ")}}`;
const pair = (tables: ByteMap[]): string => `{${tables.map(vector).join(",\n         ")}}`;

function reciprocals(numerator: number): string {
  return vector((nibble) =>
    nibble === 0 ? INFINITY : nibbleOf(over(numerator, valueOfNibble(nibble))),
  );
}

/** From 1 / p and 1 / q to `map` of the inverse. */
function ofInverse(map: ByteMap): string {
  const ofQ = over(t, times(a, a));
  return pair(
    [1 ^ over(t, a) ^ ofQ, ofQ].map(
      (factor) => (nibble) => (nibble === 0 ? 0 : map(over(factor, valueOfNibble(nibble)))),
    ),
  );
}

function tables(
  name: string,
  before: ByteMap,
  after: ByteMap,
  factors: number[],
  shift: number,
): string {
  const enter: ByteMap = (byte) => toTower(before(byte));
  const shifted: ByteMap = (place) => (place & 12) + ((place + shift * (place >> 2)) & 3);
  const transposed: ByteMap = (place) => 4 * (place & 3) + (place >> 2);
  const multiples = factors.map((factor) => ofInverse((byte) => enter(times(after(byte), factor))));
  const members = {
    enter: pair([enter, (nibble) => enter(nibble << 4)]),
    multiples: `{${multiples.join(",\n        ")}}`,
    leave: ofInverse(after),
    shift_rows: indices(shifted),
    last_shift_rows: indices((place) => shifted(transposed(place))),
    transpose: indices(transposed),
    inverse: reciprocals(1),
    scaled_inverse: reciprocals(a),
    low_nibbles: vector(() => 0x0f),
    affine_constant: vector(() => 0x63),
  };
  const lines = Object.entries(members).map(
    ([member, value]) => `    .${member} =\n        ${value},\n`,
  );
  return `static const aes_tables ${name} = {\n${lines.join("")}};`;
}

export function aesTables(): string {
  const same: ByteMap = (byte) => byte;
  return [
    tables("forward", same, affine, [1, 2], 1),
    tables("backward", undoAffine, same, [9, 13, 11, 14], 3),
  ].join("\n\n");
}
