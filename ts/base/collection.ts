/** Wiping secrets that their owner never destroyed. */

export interface Wipeable {
  fill(zero: 0): unknown;
}

/** Wipes what `secrets` then holds once `owner` has been collected. The result calls that off. */
export type WipeOnCollection = (owner: object, secrets: Iterable<Wipeable>) => () => void;
