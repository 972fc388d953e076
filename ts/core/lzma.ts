/**
 * A decoder for Igor Pavlov's LZMA, with lc = 3, lp = 0 and pb = 2, and no header. It reads only
 * this package's own modules, so it checks nothing. gzip would leave them twice as large in a
 * bundle, and the engines that need the scalar module have no DecompressionStream.
 */

/** Where each group of probabilities begins. A length takes 512, and a literal 8 × 768. */
const IS_MATCH = 0;
const IS_REPEAT = 48;
const IS_OLDER = 60;
const IS_LONG_REPEAT = 96;
const SLOT = 144;
const NEAR_BITS = 400;
const FAR_BITS = 528;
const MATCH_LENGTH = 544;
const REPEAT_LENGTH = 1056;
const LITERAL = 1568;

/** States below this follow a literal. */
const AFTER_MATCH = 7;

/** The first `length` bytes of what `input` holds. */
export function decompress(input: Uint8Array, length: number): Uint8Array<ArrayBuffer> {
  const output = new Uint8Array(length);
  const odds = new Uint16Array(LITERAL + 8 * 768).fill(1024);
  // Typed, because engines would box numbers above 2^31 on the heap.
  const coder = Uint32Array.of(2 ** 32 - 1, new DataView(input.buffer).getUint32(1));
  let inputAt = 5;

  /** With no context, the bit is as likely to be 0 as 1. */
  function bit(context = -1): number {
    let range = coder[0] as number;
    let code = coder[1] as number;
    const chance = context < 0 ? 0 : (odds[context] as number);
    const bound = context < 0 ? range >>> 1 : (range >>> 11) * chance;
    const isOne = code >= bound;
    if (isOne) code -= bound;
    range = isOne && context >= 0 ? range - bound : bound;
    if (context >= 0)
      odds[context] = isOne ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    const isLow = range < 2 ** 24;
    coder[0] = isLow ? range << 8 : range;
    coder[1] = isLow ? (code << 8) | (input[inputAt++] as number) : code;
    return isOne ? 1 : 0;
  }

  function highBitFirst(tree: number, bits: number): number {
    let node = 1;
    while (node < 1 << bits) node = 2 * node + bit(tree + node);
    return node - (1 << bits);
  }

  function lowBitFirst(tree: number, bits: number): number {
    let value = 0;
    for (let i = 0, node = 1; i < bits; i++) {
      node = 2 * node + bit(tree + node);
      value |= (node & 1) << i;
    }
    return value;
  }

  /** While it agrees with `expected`, the byte that a match would have given, that is context. */
  function literal(previous: number, expected: number): number {
    const tree = LITERAL + 768 * (previous >> 5);
    let node = 1;
    for (let shift = 7, agrees = expected >= 0; shift >= 0; shift--) {
      const expectedBit = (expected >> shift) & 1;
      node = 2 * node + bit(tree + node + (agrees ? 256 << expectedBit : 0));
      agrees &&= (node & 1) === expectedBit;
    }
    return node;
  }

  function copyLength(group: number, phase: number): number {
    if (!bit(group)) return 2 + highBitFirst(group + 8 + 8 * phase, 3);
    if (!bit(group + 1)) return 10 + highBitFirst(group + 64 + 8 * phase, 3);
    return 18 + highBitFirst(group + 256, 8);
  }

  function distance(count: number): number {
    const slot = highBitFirst(SLOT + 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return slot + 1;
    const bits = (slot >> 1) - 1;
    let value = (2 | (slot & 1)) << bits;
    if (slot < 14) return value + lowBitFirst(NEAR_BITS + value - slot, bits) + 1;
    for (let i = bits - 1; i >= 4; i--) value |= bit() << i;
    return value + lowBitFirst(FAR_BITS, 4) + 1;
  }

  const recent = [1, 1, 1, 1];
  const behind = (at: number): number => output[at - (recent[0] as number)] as number;
  for (let at = 0, state = 0; at < length; ) {
    const phase = at & 3;
    const followsLiteral = state < AFTER_MATCH;
    let count = 0;
    if (!bit(IS_MATCH + 4 * state + phase)) {
      output[at] = literal(at && (output[at - 1] as number), followsLiteral ? -1 : behind(at));
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
    } else if (!bit(IS_REPEAT + state)) {
      count = copyLength(MATCH_LENGTH, phase);
      recent.copyWithin(1, 0)[0] = distance(count);
      state = followsLiteral ? 7 : 10;
    } else {
      let age = 0;
      while (age < 3 && bit(IS_OLDER + 12 * age + state)) age++;
      const isSingle = age === 0 && !bit(IS_LONG_REPEAT + 4 * state + phase);
      recent.unshift(...recent.splice(age, 1));
      count = isSingle ? 1 : copyLength(REPEAT_LENGTH, phase);
      state = followsLiteral ? (isSingle ? 9 : 8) : 11;
    }
    for (; count > 0 && at < length; count--, at++) output[at] = behind(at);
  }
  return output;
}
