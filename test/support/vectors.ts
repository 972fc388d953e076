/** Test inputs, and digests of what they must give. */
import { createHash } from "node:crypto";

export const BLOCK_LENGTH = { delirium: 25, dumbo: 20, jumbo: 22 };
export const TAG_LENGTH = { delirium: 16, dumbo: 8, jumbo: 8 };

/** SHA-256 of the designers' LWC_AEAD_KAT_128_96.txt, in github.com/TimBeyne/Elephant. */
export const PUBLISHED_DIGEST = {
  delirium: "5a9a1ad4a249ae18ca888d2987d53037e15654e5ce8724489da31cf10d5c5d5d",
  dumbo: "540321e90100b84c476e4ee2f433285f840956dac79760f0f987c11c1065e6e2",
  jumbo: "12af21e8de60b2741b6d65fab596cef854c95385d832d52f09a48f458633c08a",
};

/**
 * SHA-256 of the outputs for `longCases`, end to end. Recorded from a build that matched the
 * designers' reference code on inputs of up to 1 MiB; the model gives the same.
 */
export const LONG_DIGEST = {
  delirium: "965483b532f72224d4f35cc2f2efac467b1ffe1f90b46c098e0942a02972bdf7",
  dumbo: "2e1097cccb51dc7f77645b6c42cb5a61cb82a88d2239f8cfb66523978569e995",
  jumbo: "531b4def51a41180361661ea430578ecb2f6518bbd684ee24a410532477f3500",
};

export function hex(bytes: Uint8Array) {
  return Buffer.from(bytes).toString("hex");
}

export function sha256(...parts: (Uint8Array | string)[]) {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
}

export function counting(length: number) {
  return Uint8Array.from({ length }, (_, i) => i);
}

export function seededBytes(seed: string, length: number) {
  return new Uint8Array(createHash("shake128", { outputLength: length }).update(seed).digest());
}

export function seededCase(seed: string, adLength: number, messageLength: number) {
  const bytes = seededBytes(seed, 28 + adLength + messageLength);
  return {
    key: bytes.slice(0, 16),
    nonce: bytes.slice(16, 28),
    ad: bytes.slice(28, 28 + adLength),
    message: bytes.slice(28 + adLength),
  };
}

/** NIST's schedule: every pair of lengths from 0 to 32. */
export function publishedCases() {
  return Array.from({ length: 33 * 33 }, (_, i) => ({
    key: counting(16),
    nonce: counting(12),
    message: counting(Math.floor(i / 33)),
    ad: counting(i % 33),
  }));
}

/** The text of NIST's answer file. */
export function answerFile(outputs: Uint8Array[]) {
  const records = publishedCases().map(({ key, nonce, message, ad }, i) => {
    const fields = Object.entries({ Key: key, Nonce: nonce, PT: message, AD: ad, CT: outputs[i] });
    const lines = fields.map(([name, bytes]) => `${name} = ${hex(bytes).toUpperCase()}\n`);
    return `Count = ${i + 1}\n${lines.join("")}\n`;
  });
  return records.join("");
}

/** Lengths on both sides of each batch width, then beyond the WebAssembly window. */
export function longCases(name: string) {
  const lengths = [1, 2, 4, 8, 16, 32, 48, 64, 128, 256].flatMap((blocks) =>
    [-1, 0, 1].map((offset) => blocks * BLOCK_LENGTH[name] + offset),
  );
  const pairs = [
    ...lengths.map((length, i) => [lengths.at(-1 - i), length]),
    [0, 160_001],
    [100_003, 77],
  ];
  return pairs.map(([ad, message]) => seededCase(`${name} ${ad} ${message}`, ad, message));
}
