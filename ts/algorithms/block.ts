/** The AEADs on a block cipher. An index is a place in the table of a wasm/block/CIPHER_module.c. */
import { createAead } from "../aead/aead.js";
import { colmJob, sundaeJob } from "../aead/long-block.js";
import type { Algorithm } from "../core/loading.js";
import type { Aead } from "../types.js";
import { type Builds, entriesAt } from "./record.js";
import { RUN_BYTES, TAG_LENGTH } from "./sizes.js";

type Mode = Required<Pick<Algorithm, "ciphertextLength" | "textLength" | "longJob">>;

/** `seal` draws at least this many bytes. Those beyond the nonce are associated data. */
const SEAL_BYTES = 12;

const withTag = (length: number): number => length + TAG_LENGTH;
const withoutTag = (length: number): number => length - TAG_LENGTH;

/** An intermediate tag comes only where more of the message follows. */
function withRunTags(length: number): number {
  return length + TAG_LENGTH * Math.max(Math.ceil(length / RUN_BYTES), 1);
}

function withoutRunTags(length: number): number {
  const textLength = length - TAG_LENGTH * Math.ceil(length / (RUN_BYTES + TAG_LENGTH));
  return withRunTags(textLength) === length ? textLength : -1;
}

function aead(title: string, nonceLength: number, builds: Builds, index: number, mode: Mode): Aead {
  const algorithm: Algorithm = {
    name: title.toLowerCase(),
    title,
    keyLength: 16,
    nonceLength,
    tagLength: TAG_LENGTH,
    blockLength: 16,
    isSerial: true,
    entries: entriesAt(index, builds),
    ...mode,
  };
  return createAead(
    nonceLength < SEAL_BYTES
      ? { ...algorithm, sealed: { ...algorithm, nonceLength: SEAL_BYTES } }
      : algorithm,
  );
}

const SUNDAE: Mode = { ciphertextLength: withTag, textLength: withoutTag, longJob: sundaeJob };

export function sundaeGiftOn(builds: Builds, nonceBits: 0 | 64 | 96 | 128): Aead {
  const index = { 0: 0, 64: 2, 96: 4, 128: 5 }[nonceBits];
  return aead(`SUNDAE-GIFT-${nonceBits}`, nonceBits / 8, builds, index, SUNDAE);
}

export function sundaeAesOn(builds: Builds): Aead {
  return aead("SUNDAE-AES", 12, builds, 0, SUNDAE);
}

export function colm127On(builds: Builds): Aead {
  return aead("COLM127", 8, builds, 1, {
    ciphertextLength: withRunTags,
    textLength: withoutRunTags,
    longJob: colmJob,
  });
}

export function colm0On(builds: Builds): Aead {
  return aead("COLM0", 8, builds, 3, {
    ciphertextLength: withTag,
    textLength: withoutTag,
    longJob: colmJob,
  });
}
