/** Frames operations as the instructions, headers and data words of the LWC Hardware API. */
import type { Vectors, Word } from "./vectors.js";

export const OPCODE = { encrypt: 2, decrypt: 3, loadKey: 4, activateKey: 7, hash: 8 } as const;
export const STATUS = { success: 0xe0000000, failure: 0xf0000000 } as const;
export const SEGMENT = {
  ad: 0x1,
  plaintext: 0x4,
  ciphertext: 0x5,
  hashMessage: 0x7,
  tag: 0x8,
  digest: 0x9,
  key: 0xc,
  nonce: 0xd,
} as const;
export const FLAG = { endOfInput: 4, endOfType: 2, last: 1 } as const;

const MAX_SEGMENT_BYTES = 0xffff;

export interface AeadOperation {
  readonly kind: "encrypt" | "decrypt";
  /** Without one, the core reuses its current key. */
  readonly key?: Uint8Array | undefined;
  readonly nonce: Uint8Array;
  readonly ad: Uint8Array;
  readonly plaintext: Uint8Array;
  /** Without the tag. */
  readonly ciphertext: Uint8Array;
  readonly tag: Uint8Array;
  /** Decryption is expected to release the plaintext and then fail. */
  readonly isForged?: boolean;
  /** The lengths of all segments but the final one, which takes the rest. */
  readonly adSegments?: readonly number[];
  readonly messageSegments?: readonly number[];
  readonly label?: string;
}

export interface HashOperation {
  readonly kind: "hash";
  readonly message: Uint8Array;
  readonly digest: Uint8Array;
  readonly messageSegments?: readonly number[];
  readonly label?: string;
}

export type Operation = AeadOperation | HashOperation;

export function instruction(opcode: number): Word {
  return { kind: "INS", value: (opcode << 28) >>> 0 };
}

export function status(value: number): Word {
  return { kind: "STT", value };
}

export function header(type: number, flags: number, length: number): Word {
  if (length > MAX_SEGMENT_BYTES) {
    throw new RangeError(`A segment holds ${MAX_SEGMENT_BYTES} bytes; this one has ${length}.`);
  }
  return { kind: "HDR", value: ((type << 28) | (flags << 24) | length) >>> 0 };
}

export function dataWords(bytes: Uint8Array): Word[] {
  const padded = Buffer.concat([bytes], 4 * Math.ceil(bytes.length / 4));
  return Array.from({ length: padded.length / 4 }, (_, i) => ({
    kind: "DAT",
    value: padded.readUInt32BE(4 * i),
  }));
}

/** One string. Its final segment carries end of type and `flags`; the others carry nothing. */
export function segments(
  type: number,
  flags: number,
  bytes: Uint8Array,
  lengths: readonly number[] = [],
): Word[] {
  let rest = bytes;
  const leading = lengths.flatMap((length) => {
    if (length > rest.length) throw new RangeError("The segments are longer than their string.");
    const part = rest.subarray(0, length);
    rest = rest.subarray(length);
    return [header(type, 0, length), ...dataWords(part)];
  });
  return [...leading, header(type, FLAG.endOfType | flags, rest.length), ...dataWords(rest)];
}

function frameHash({ message, digest, messageSegments }: HashOperation): Vectors {
  const input = segments(
    SEGMENT.hashMessage,
    FLAG.endOfInput | FLAG.last,
    message,
    messageSegments,
  );
  return {
    pdi: [instruction(OPCODE.hash), ...input],
    sdi: [],
    do: [...segments(SEGMENT.digest, FLAG.last, digest), status(STATUS.success)],
  };
}

function frameAead(operation: AeadOperation): Vectors {
  const { kind, key, nonce, ad, plaintext, ciphertext, adSegments, messageSegments } = operation;
  const lastFilled = plaintext.length > 0 ? "message" : ad.length > 0 ? "ad" : "nonce";
  const ends = (part: typeof lastFilled): number => (part === lastFilled ? FLAG.endOfInput : 0);
  const plain = (flags: number): Word[] =>
    segments(SEGMENT.plaintext, flags, plaintext, messageSegments);
  const sealed = (flags: number): Word[] => [
    ...segments(SEGMENT.ciphertext, flags, ciphertext, messageSegments),
    ...segments(SEGMENT.tag, FLAG.last, operation.tag),
  ];
  const encrypts = kind === "encrypt";
  return {
    pdi: [
      ...(key ? [instruction(OPCODE.activateKey)] : []),
      instruction(OPCODE[kind]),
      ...segments(SEGMENT.nonce, ends("nonce"), nonce),
      ...segments(SEGMENT.ad, ends("ad"), ad, adSegments),
      ...(encrypts ? plain(ends("message") | FLAG.last) : sealed(ends("message"))),
    ],
    sdi: key
      ? [instruction(OPCODE.loadKey), ...segments(SEGMENT.key, FLAG.endOfInput | FLAG.last, key)]
      : [],
    do: [
      ...(encrypts ? sealed(0) : plain(FLAG.last)),
      status(operation.isForged ? STATUS.failure : STATUS.success),
    ],
  };
}

/** An operation's stimulus and expected output. `concatenate` joins several. */
export function frame(operation: Operation): Vectors {
  const vectors = operation.kind === "hash" ? frameHash(operation) : frameAead(operation);
  const labelled = (words: readonly Word[]): Word[] =>
    words.map((word) => ({ ...word, label: operation.label }));
  return { pdi: labelled(vectors.pdi), sdi: vectors.sdi, do: labelled(vectors.do) };
}

/** The index of each operation's first word, which is the key's activation where it has one. */
export function operationStarts(pdi: readonly Word[]): number[] {
  const activates = (word?: Word): boolean =>
    word?.kind === "INS" && word.value >>> 28 === OPCODE.activateKey;
  return pdi.flatMap((word, i) => (word.kind === "INS" && !activates(pdi[i - 1]) ? [i] : []));
}
