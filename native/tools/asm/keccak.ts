/** What the generators need of Keccak-f[200]. Lane x + 5y is in column x and row y. */
import { KECCAK_RHO } from "../tables/permutations.js";

export const FIVE: readonly number[] = [0, 1, 2, 3, 4];
export const LANES: readonly number[] = Array.from({ length: 25 }, (_, lane) => lane);

/** Indexes in a circle, as Keccak does. */
export function at<Item>(items: readonly Item[], index: number): Item {
  const item = items[index % items.length];
  if (item === undefined) throw new Error(`There is no item ${index}.`);
  return item;
}

export function row<Item>(lanes: readonly Item[], y: number): Item[] {
  return lanes.slice(5 * y, 5 * y + 5);
}

/** The lane that pi brings here, and the rotation that rho gives it on the way. */
export function origin(lane: number): { readonly from: number; readonly rho: number } {
  const [x, y] = [lane % 5, Math.floor(lane / 5)];
  const from = ((x + 3 * y) % 5) + 5 * x;
  return { from, rho: at(KECCAK_RHO, from) };
}
