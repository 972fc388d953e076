/** One call's inputs, checked. */
import { asBytes, NO_BYTES } from "../base/bytes.js";
import { randomNonce } from "../base/random.js";
import type { Algorithm, Cipher, Loadable } from "../core/loading.js";
import { authenticationFailed, invalidArgument, LwcError } from "../errors.js";

export interface Operation {
  readonly decrypts: boolean;
  /** The nonce is random, and goes in front of the result. */
  readonly writesNonce: boolean;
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
export interface Message {
  readonly cipher: Cipher;
  readonly operation: Operation;
  /** Expanded. */
  readonly key: Uint8Array;
  /** Empty where `data` begins with it, so `nonce` and then `data` always start the same way. */
  readonly nonce: Uint8Array;
  readonly data: Uint8Array;
  readonly associatedData: Uint8Array;
  /** The length of the plaintext. */
  readonly textLength: number;
  readonly resultLength: number;
  /** Nonce, text, tag and associated data together. */
  readonly wholeLength: number;
}

const MAX_BYTES = 2 ** 31;

/** Every window holds this much, and it is little enough for one turn of the event loop. */
export const WHOLE_BYTES = 96 * 1024;

export function checkSize(
  length: number,
  name: string,
  advice = "A stream of Elephant, Xoodyak or Ascon takes more.",
): void {
  if (length > MAX_BYTES) {
    throw new LwcError(
      "TOO_LARGE",
      `One call takes up to 2 GiB of ${name}; this has ${length} bytes. ${advice}`,
    );
  }
}

export function wrongLength(
  algorithm: Loadable,
  name: string,
  needed: number,
  actual: number,
): LwcError {
  return invalidArgument(
    `${algorithm.title} takes ${needed === 8 ? "an" : "a"} ${needed}-byte ${name}; this one has ${actual} bytes.`,
  );
}

/** Negative where no ciphertext has that length. */
export function textLengthOf(
  algorithm: Algorithm,
  operation: Operation,
  inputLength: number,
): number {
  if (!operation.decrypts) return inputLength;
  return algorithm.textLength(inputLength - (operation.readsNonce ? algorithm.nonceLength : 0));
}

export function resultLengthOf(
  algorithm: Algorithm,
  operation: Operation,
  textLength: number,
): number {
  if (operation.decrypts) return textLength;
  return (
    algorithm.ciphertextLength(textLength) + (operation.writesNonce ? algorithm.nonceLength : 0)
  );
}

export function nonceFor(algorithm: Algorithm, operation: Operation, given: unknown): Uint8Array {
  if (operation.readsNonce) return NO_BYTES;
  if (operation.writesNonce) return randomNonce(algorithm.nonceLength);
  const nonce = asBytes(given, "nonce");
  if (nonce.length !== algorithm.nonceLength) {
    throw wrongLength(algorithm, "nonce", algorithm.nonceLength, nonce.length);
  }
  return nonce;
}

export function toMessage(
  cipher: Cipher,
  key: Uint8Array,
  operation: Operation,
  givenNonce: unknown,
  givenData: unknown,
  givenAd: unknown,
): Message {
  const { algorithm } = cipher;
  const nonce = nonceFor(algorithm, operation, givenNonce);
  const data = asBytes(givenData, operation.inputName);
  const associatedData = givenAd === undefined ? NO_BYTES : asBytes(givenAd, "associatedData");
  const textLength = textLengthOf(algorithm, operation, data.length);
  checkSize(textLength, "message");
  checkSize(associatedData.length, "associated data");
  if (textLength < 0) throw authenticationFailed();
  return {
    cipher,
    operation,
    key,
    nonce,
    data,
    associatedData,
    textLength,
    resultLength: resultLengthOf(algorithm, operation, textLength),
    wholeLength:
      algorithm.nonceLength + algorithm.ciphertextLength(textLength) + associatedData.length,
  };
}
