/** Between lists of arrays and the columns of `elephant-lwc/packed`. */

/** Its offsets begin at `start`, as those of a slice of a larger column do. */
export function columnOf(items: Uint8Array[], start = 0) {
  const offsets = new Uint32Array(items.length + 1).fill(start);
  for (const [i, { length }] of items.entries()) offsets[i + 1] = offsets[i] + length;
  const data = new Uint8Array(offsets[items.length]);
  for (const [i, item] of items.entries()) data.set(item, offsets[i]);
  return { data, offsets };
}

/** Null for an item that was refused. */
export function itemsIn({ data, offsets, ok }) {
  return Array.from(ok, (isOk, i) => (isOk ? data.subarray(offsets[i], offsets[i + 1]) : null));
}
