/** As `filter`, but finding nothing is an error: a test of each of no items would pass. */
export function some(items, wanted: (item) => unknown) {
  const found = items.filter(wanted);
  if (found.length === 0) throw new Error(`None of ${items.length} items meets ${wanted}.`);
  return found;
}
