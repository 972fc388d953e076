/** Test inputs, and digests of what they must give. */
import { createHash } from "node:crypto";

function forBothVersions(delirium: number, dumbo: number, jumbo: number) {
  return { delirium, dumbo, jumbo, "delirium-v1": delirium, "dumbo-v1": dumbo, "jumbo-v1": jumbo };
}

export const BLOCK_LENGTH = {
  ...forBothVersions(25, 20, 22),
  jumbo192: 24,
  xoodyak: 24,
  "ascon-aead128": 16,
};
export const TAG_LENGTH = {
  ...forBothVersions(16, 8, 8),
  jumbo192: 8,
  xoodyak: 16,
  "ascon-aead128": 16,
};
export const WITH_STREAMS = ["delirium", "dumbo", "jumbo", "xoodyak", "ascon-aead128"];

export const isSponge = (name: string) => name === "xoodyak" || name === "ascon-aead128";
export const isV1 = (name: string) => name.endsWith("-v1");
export const nonceLength = (name: string) => (isSponge(name) ? 16 : 12);

/**
 * SHA-256 of the designers' answer files, from github.com/TimBeyne/Elephant, ascon/ascon-c and
 * usnistgov/Lightweight-Cryptography-Benchmarking. Those of v1 are from the designers' corrected
 * code, and Jumbo-192's is from an independent model.
 */
export const PUBLISHED_DIGEST = {
  delirium: "5a9a1ad4a249ae18ca888d2987d53037e15654e5ce8724489da31cf10d5c5d5d",
  dumbo: "540321e90100b84c476e4ee2f433285f840956dac79760f0f987c11c1065e6e2",
  jumbo: "12af21e8de60b2741b6d65fab596cef854c95385d832d52f09a48f458633c08a",
  xoodyak: "6064e17e8ecba23bea6419d2e1da5004241c8cf1436be82be6fef4847e838666",
  "ascon-aead128": "bbbc34692fe05e5fda0a3b025585622ab3e3747495e5e3655b29aae8c2a4bd33",
  "delirium-v1": "018e5dd8967e49d9c354356678f35edb9cc5a53d67dd83f96b085886cfdb15b5",
  "dumbo-v1": "710fbe155a15079d5b824d00ea1f151be5de75624e1f96ce28546fe9a81dec07",
  "jumbo-v1": "8e7c81da43e8eb7cec5528b48d8f195f5eab641931dac14a29dc2fbd802445b5",
  jumbo192: "da37f9b6b170c26d361ce5697c500430c54fa1e0641e15fde40c3511be985f3b",
};

/** The v1 files that NIST published, which came from flawed code. */
export const FLAWED_DIGEST = {
  "delirium-v1": "9fd1eb612a392d7048a29872e7d223459e4f9c88e4102b2918c02d3a8aba5262",
  "dumbo-v1": "ecc7afe923ff0c88e15c6e8aec31098e7b2136d6889d823600b544e858752598",
  "jumbo-v1": "08f4dfdd55f47abfe99714ff470b5a3fec099bb80899eda48be785b0f6b56685",
};

/**
 * SHA-256 of the outputs for `longCases`, end to end. Recorded from a build that matched the
 * designers' reference code (for Jumbo-192, an independent model) on inputs of up to 1 MiB; the model gives the same.
 */
export const LONG_DIGEST = {
  delirium: "965483b532f72224d4f35cc2f2efac467b1ffe1f90b46c098e0942a02972bdf7",
  dumbo: "2e1097cccb51dc7f77645b6c42cb5a61cb82a88d2239f8cfb66523978569e995",
  jumbo: "531b4def51a41180361661ea430578ecb2f6518bbd684ee24a410532477f3500",
  xoodyak: "a2a522286ea3b498692a16e55ca858867019f12f47cec2b24bb2269219396569",
  "ascon-aead128": "c93927f7c5d893afd34e8231136aad91da7db742ce6d48ac03285830513ad7cf",
  "delirium-v1": "26d303f53491b2f34905d99637ca4321f29f06f682a6d75db17d5ac63ae3b2d1",
  "dumbo-v1": "16b710cbcce27eedf288abf48544705a01a2180e2b64588b2b494f7605bf2fa0",
  "jumbo-v1": "34b7ee990183ad0dcb49b244283a66900d4b52db70124e2dab4b4ae49b5b56f8",
  jumbo192: "f9497a87508757520eb1bf814bd689520cfd85e3410a10186d70fd57ad33c382",
};

/** Every back end gets the same cases, and some are slow to make. */
export function oncePerName(make: (name: string) => unknown) {
  const made = new Map();
  return (name: string) => made.get(name) ?? made.set(name, make(name)).get(name);
}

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

export function seededCase(
  seed: string,
  adLength: number,
  messageLength: number,
  name = "delirium",
) {
  const adAt = 16 + nonceLength(name);
  const bytes = seededBytes(seed, adAt + adLength + messageLength);
  return {
    key: bytes.slice(0, 16),
    nonce: bytes.slice(16, adAt),
    ad: bytes.slice(adAt, adAt + adLength),
    message: bytes.slice(adAt + adLength),
  };
}

/** NIST's schedule: every pair of lengths from 0 to 32. Ascon's inputs each start elsewhere. */
export const publishedCases = oncePerName((name) => {
  const from = (start: number, length: number) =>
    counting(length).map((i) => i + (name === "ascon-aead128" ? start : 0));
  return Array.from({ length: 33 * 33 }, (_, i) => ({
    key: counting(16),
    nonce: from(0x10, nonceLength(name)),
    message: from(0x20, Math.floor(i / 33)),
    ad: from(0x30, i % 33),
  }));
});

const upperHex = (bytes: Uint8Array) => hex(bytes).toUpperCase();

const questions = oncePerName((name) =>
  publishedCases(name).map(({ key, nonce, message, ad }, i) => {
    const fields = Object.entries({ Key: key, Nonce: nonce, PT: message, AD: ad });
    return `Count = ${i + 1}\n${fields.map(([label, bytes]) => `${label} = ${upperHex(bytes)}\n`).join("")}`;
  }),
);

/** The text of NIST's answer file. */
export function answerFile(name: string, outputs: Uint8Array[]) {
  return questions(name)
    .map((question, i) => `${question}CT = ${upperHex(outputs[i])}\n\n`)
    .join("");
}

/** Lengths on both sides of each batch width, then beyond the WebAssembly window. */
export function longCases(name: string) {
  const lengths = [1, 2, 4, 8, 16, 32, 48, 64, 128, 256].flatMap((blocks) =>
    [-1, 0, 1].map((offset) => blocks * BLOCK_LENGTH[name] + offset),
  );
  const pairs = [
    ...lengths.map((length, i) => [lengths.at(-1 - i), length]),
    // Xoodyak takes associated data 44 bytes at a time.
    ...(isSponge(name) ? [43, 44, 45, 87, 88, 89, 440].map((ad) => [ad, 48]) : []),
    [0, 160_001],
    [100_003, 77],
  ];
  return pairs.map(([ad, message]) => seededCase(`${name} ${ad} ${message}`, ad, message, name));
}
