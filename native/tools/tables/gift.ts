/** GIFT-128's fixsliced layouts and round constants (Adomnicai, Najm and Peyrin, TCHES 2020). */
const POSITIONS = Array.from({ length: 32 }, (_, i) => i);

/** The bits under `mask` trade places with those `shift` above them. */
interface Swap {
  readonly shift: number;
  readonly mask: number;
}

/** Where bit `position` of a slice is kept before round `round`: slice 3 never moves. */
function placeOf(position: number, round: number): number {
  if (round % 5 === 0) return position;
  const unmoved = POSITIONS.findIndex((i) => (i >> 2) + 8 * (3 - (i & 3)) === position);
  return placeOf(unmoved, round - 1);
}

const wordOf = (positions: number[]): number => positions.reduce((word, i) => word + 2 ** i, 0);

/** Each exchanges two bits of a position's number, and may complement both. */
const SWAPS: readonly Swap[] = [2, 4, 8, 16].flatMap((high) =>
  [1, 2, 4, 8]
    .filter((low) => low < high)
    .flatMap((low) =>
      [low, 0].map((from) => ({
        shift: from === 0 ? high + low : high - low,
        mask: wordOf(POSITIONS.filter((i) => (i & (high | low)) === from)),
      })),
    ),
);

function moved(position: number, { shift, mask }: Swap): number {
  if ((mask >>> position) & 1) return position + shift;
  return position >= shift && (mask >>> (position - shift)) & 1 ? position - shift : position;
}

/** Such moves are affine in the position's bits, so these tell them apart. */
const PROBES = [0, 1, 2, 4, 8, 16];

function swapsInto(round: number, places = PROBES, left = 4): Swap[] | undefined {
  if (left === 0)
    return PROBES.every((probe, i) => placeOf(probe, round) === places[i]) ? [] : undefined;
  for (const swap of SWAPS) {
    const rest = swapsInto(
      round,
      places.map((place) => moved(place, swap)),
      left - 1,
    );
    if (rest !== undefined) return [swap, ...rest];
  }
  return undefined;
}

const hex = (word: number): string => `0x${word.toString(16).toUpperCase().padStart(8, "0")}`;

export function giftLayouts(): string {
  const rows = [1, 2, 3, 4].map((round) => {
    const swaps = swapsInto(round)?.map(({ shift, mask }) => `{${hex(mask)}, ${shift}}`);
    return `    {${swaps?.join(", ")}},\n`;
  });
  return `/* The swaps that take a word into the layouts of rounds 1 to 4, modulo 5. */
static const bit_swap into_layout[4][4] = {\n${rows.join("")}};`;
}

export function giftConstants(): string {
  let counter = 0;
  const constants = Array.from({ length: 40 }, (_, round) => {
    counter = ((counter << 1) & 0x3f) | (1 ^ (counter >> 5) ^ ((counter >> 4) & 1));
    const bits = POSITIONS.filter((i) => i === 31 || (counter >> i) & 1);
    const word = hex(wordOf(bits.map((i) => placeOf(i, round + 1))));
    return `${round % 5 === 0 ? "\n   " : ""} IN_EACH_LANE(${word}),`;
  });
  return `/* Each in the layout that its round ends in. */
static const word round_constants[LWC_GIFT_ROUNDS] = {${constants.join("")}\n};`;
}
