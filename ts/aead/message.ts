/** One call's inputs, checked. */
import { type AeadRecord, ciphertextLengthOf, plaintextLengthOf } from "../algorithms/record.js";
import { asBytes, NO_BYTES } from "../base/bytes.js";
import { checkSize, wrongLength } from "../base/options.js";
import { randomNonce } from "../base/random.js";
import type { Loadable } from "../core/loading.js";
import type { Core, Direction, WholeMessage } from "../core/seam.js";
import { authenticationFailed } from "../errors.js";

/** An AEAD with the back ends of one entry. */
export interface Algorithm extends AeadRecord, Loadable {}

/** What runs a key. All keys of an algorithm on one back end share it, so it stays in the cache. */
export interface Runner {
  readonly algorithm: Algorithm;
  readonly core: Core;
  /** For `seal` and `open`. */
  readonly sealedCore: Core;
}

export interface Operation extends Direction {
  /** The nonce is in front of the input. */
  readonly readsNonce: boolean;
  /** What the API calls the input. */
  readonly inputName: string;
}

export const SEAL: Operation = {
  decrypts: false,
  writesNonce: true,
  readsNonce: false,
  inputName: "plaintext",
};
export const OPEN: Operation = {
  decrypts: true,
  writesNonce: false,
  readsNonce: true,
  inputName: "sealed",
};
export const ENCRYPT: Operation = {
  decrypts: false,
  writesNonce: false,
  readsNonce: false,
  inputName: "plaintext",
};
export const DECRYPT: Operation = {
  decrypts: true,
  writesNonce: false,
  readsNonce: false,
  inputName: "ciphertext",
};

/** The arrays are still the caller's: they must be used or copied before the call returns. */
export interface Message extends WholeMessage {
  readonly algorithm: Algorithm;
  readonly core: Core;
  readonly operation: Operation;
}

export function isSealed({ readsNonce, writesNonce }: Operation): boolean {
  return readsNonce || writesNonce;
}

export function nonceLengthOf(record: AeadRecord, operation: Operation): number {
  return isSealed(operation) ? record.sealedNonceLength : record.nonceLength;
}

/** Negative where no ciphertext has that length. */
export function textLengthOf(
  record: AeadRecord,
  operation: Operation,
  inputLength: number,
): number {
  if (!operation.decrypts) return inputLength;
  const nonceLength = operation.readsNonce ? record.sealedNonceLength : 0;
  return plaintextLengthOf(record, inputLength - nonceLength);
}

export function resultLengthOf(
  record: AeadRecord,
  operation: Operation,
  textLength: number,
): number {
  if (operation.decrypts) return textLength;
  const nonceLength = operation.writesNonce ? record.sealedNonceLength : 0;
  return nonceLength + ciphertextLengthOf(record, textLength);
}

export function nonceFor(record: AeadRecord, operation: Operation, given: unknown): Uint8Array {
  if (operation.readsNonce) return NO_BYTES;
  if (operation.writesNonce) return randomNonce(record.sealedNonceLength);
  const nonce = asBytes(given, "nonce");
  if (nonce.length !== record.nonceLength) {
    throw wrongLength(record.title, "nonce", record.nonceLength, nonce.length);
  }
  return nonce;
}

export function toMessage(
  { algorithm, core, sealedCore }: Runner,
  key: Uint8Array,
  operation: Operation,
  givenNonce: unknown,
  givenData: unknown,
  givenAd: unknown,
): Message {
  const nonce = nonceFor(algorithm, operation, givenNonce);
  const data = asBytes(givenData, operation.inputName);
  const associatedData = givenAd === undefined ? NO_BYTES : asBytes(givenAd, "associatedData");
  const nonceLength = nonceLengthOf(algorithm, operation);
  const textLength = textLengthOf(algorithm, operation, data.length);
  checkSize(textLength, "message");
  checkSize(associatedData.length, "associated data");
  if (textLength < 0) throw authenticationFailed();
  return {
    algorithm,
    core: isSealed(operation) ? sealedCore : core,
    operation,
    key,
    nonce,
    data,
    associatedData,
    nonceLength,
    textLength,
    resultLength: resultLengthOf(algorithm, operation, textLength),
    wholeLength: nonceLength + ciphertextLengthOf(algorithm, textLength) + associatedData.length,
  };
}
