/** A real algorithm that keeps every key and the items of every batch. */
const hoard = [];

function kept(value) {
  hoard.push(value);
  return value;
}

export function hoarding(algorithm) {
  return {
    ...algorithm,
    importKey: (raw, options) => algorithm.importKey(raw, options).then(kept),
    openMany: (items) => algorithm.openMany(kept(items)),
  };
}
