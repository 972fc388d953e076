/** All that TypeScript knows of an AEAD. The records are generated from native/tools/algorithms.ts. */
/** Whether a pass over a long message's text only reads it, or also replaces it. */
export type PassKind = "reads" | "writes";

/** Lengths are in bytes. */
export interface AeadRecord {
  readonly name: string;
  /** The name as it stands in a sentence. */
  readonly title: string;
  readonly keyLength: number;
  readonly nonceLength: number;
  readonly tagLength: number;
  /** More than the nonce, where that is too short to draw at random. */
  readonly sealedNonceLength: number;
  /** The text between two tags, or 0 where a message has one tag. */
  readonly runLength: number;
  readonly isTagFirst: boolean;
  /** 0 if it has no streams. */
  readonly streamId: number;
  /** It has no streams, but its key may also be that of an algorithm with them, and reserves their nonces. */
  readonly sharesKeysWithStreams?: true;

  /** The text that a long message takes in one step. */
  readonly sliceLength: number;
  readonly encryptPasses: readonly PassKind[];
  readonly decryptPasses: readonly PassKind[];
  /** Threads can share a pass, cut at multiples of this. 0 for a serial mode. */
  readonly splitLength: number;

  /** In its module's table. Where `seal` takes a longer nonce, the next row is that form. */
  readonly row: number;
  /** Further ladders of the SIMD build, by their rows. */
  readonly simdVariants: Readonly<Record<string, number>>;
}

/** An intermediate tag comes only where more of the message follows. */
export function ciphertextLengthOf({ tagLength, runLength }: AeadRecord, length: number): number {
  return length + (runLength > 0 ? tagLength * (Math.ceil(length / runLength) || 1) : tagLength);
}

/** Negative for a length that no ciphertext has. */
export function plaintextLengthOf(record: AeadRecord, length: number): number {
  const { tagLength, runLength } = record;
  if (runLength === 0) return length - tagLength;
  const textLength = length - tagLength * Math.ceil(length / (runLength + tagLength));
  return textLength >= 0 && ciphertextLengthOf(record, textLength) === length ? textLength : -1;
}
