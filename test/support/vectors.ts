/** Test inputs, and digests of what they must give. */
import { createHash } from "node:crypto";

function forBothVersions(delirium: number, dumbo: number, jumbo: number) {
  return { delirium, dumbo, jumbo, "delirium-v1": delirium, "dumbo-v1": dumbo, "jumbo-v1": jumbo };
}

export const SUNDAES = [0, 64, 96, 128].map((bits) => `sundae-gift-${bits}`).concat("sundae-aes");
export const BLOCK_MODES = [...SUNDAES, "colm127", "colm0"];
export const ASCON_V12 = ["ascon128-v12", "ascon128a-v12"];
export const MACS = ["lightmac-aes", "lightmac-gift"];
export const MASKED = ["delirium", "dumbo", "jumbo", "xoodyak"];
export const CIPHERS = ["aes128", "gift128", "giftb128"];

const SIXTEEN_FOR_BLOCK_MODES = Object.fromEntries(BLOCK_MODES.map((name) => [name, 16]));

export const BLOCK_LENGTH = {
  ...SIXTEEN_FOR_BLOCK_MODES,
  ...forBothVersions(25, 20, 22),
  jumbo192: 24,
  xoodyak: 24,
  "ascon-aead128": 16,
  "ascon128-v12": 8,
  "ascon128a-v12": 16,
};
export const TAG_LENGTH = {
  ...SIXTEEN_FOR_BLOCK_MODES,
  ...forBothVersions(16, 8, 8),
  jumbo192: 8,
  xoodyak: 16,
  "ascon-aead128": 16,
  "ascon128-v12": 16,
  "ascon128a-v12": 16,
};
export const WITH_STREAMS = ["delirium", "dumbo", "jumbo", "xoodyak", "ascon-aead128"];

export const isSponge = (name: string) => name === "xoodyak" || name.startsWith("ascon");
export const isV1 = (name: string) => name.endsWith("-v1");
export const isElephant = (name: string) => !isSponge(name) && !BLOCK_MODES.includes(name);
/** Whether NIST published an answer file that the algorithm gives. */
export const hasAnswerFile = (name: string) =>
  WITH_STREAMS.includes(name) || name.startsWith("sundae-gift");

export function nonceLength(name: string) {
  if (name.startsWith("sundae-gift")) return Number(name.split("-")[2]) / 8;
  return name.startsWith("colm") ? 8 : isSponge(name) ? 16 : 12;
}

/**
 * SHA-256 of the designers' answer files, from github.com/TimBeyne/Elephant, ascon/ascon-c and
 * usnistgov/Lightweight-Cryptography-Benchmarking. Those of v1 are from the designers' corrected
 * code. Nobody has published one for Jumbo-192, SUNDAE-AES or COLM: theirs are from models, of which
 * the last three match the designers' reference code on the long vectors. Those of Ascon v1.2 are
 * from the model too, which gives Wycheproof's answers.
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
  "ascon128-v12": "6d616b2ab817f391030ab3ba15dff37fad20433f7a7ac925aadcba550b12e3b0",
  "ascon128a-v12": "d453a54fd663316a6223734013dcd2d732e2b1dee0c85391cf6f818000322fd9",
  "sundae-gift-0": "cd4980ae820325c8a11e01d9e57ffec28a4f0261feda13fd95cead4547615d66",
  "sundae-gift-64": "db4eb9d783284c97eb8f9b03693863a97deca724627c09767f33e54277ce5b36",
  "sundae-gift-96": "d823e79b34be6ef01167df97bbf0d811f2a8592122a71677308215458d766356",
  "sundae-gift-128": "396384c821e08e6548135a763369deac235ed4acf3decf094149f41378770a52",
  "sundae-aes": "d710b836b4cb3a4bdb87cf7d727f1d93a32d26a9564cd3b6cdb337219f9e76fc",
  colm127: "e30bc0512298f5a3e5d8f1fcd0e17a4b68521c6daa6bb7f492d8bca728325061",
  colm0: "8b8d4055d382621671d9f68119c9f76a4b87cbc5636ecd20877d80c4bcc518ba",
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
 * Those of Ascon v1.2 are the model's, and Bouncy Castle gives them too.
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
  "ascon128-v12": "a09c261148ef2ad17cc07151124757a086e90a2c6bd4545593d2d2ff481eea1d",
  "ascon128a-v12": "3579100faf2816c5323a664d0ee133228c7701a958c2841b31524ed454ed20d1",
  "sundae-gift-0": "835be11f282fedfef4697c61c1a5c7d78e82396d8250aef5ce45b229de493974",
  "sundae-gift-64": "94ca8a0dbde2530bd7c1acaf3df5e3c28556e595b2437325c692bf9f97a31819",
  "sundae-gift-96": "700c3faf3cd88f287f34326033c6bba8f5f47114ec7232643e35906a525b2159",
  "sundae-gift-128": "327e2c77edaf815c92f03e35d59c76a6eaaef320dbbf6d6c870225cb897bc6a1",
  "sundae-aes": "f005e2529e0c5821dba84febdf68fc232c21053e78dbbc7bf1c1e4f26e22e70c",
  colm127: "9aca646119b738e914948a2ceb5657f612e2db18c5f72bc4116c7a04316ee15e",
  colm0: "2055347624100bd19b06717050d556b977ebc732c6e1b6b16ee697599a80b492",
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
    // COLM127 has a tag after every 2,032 bytes, if more follow.
    ...(name.startsWith("colm")
      ? [2031, 2032, 2033, 4064, 4065, 6112].map((length) => [5, length])
      : []),
    [0, 160_001],
    [100_003, 77],
  ];
  return pairs.map(([ad, message]) => seededCase(`${name} ${ad} ${message}`, ad, message, name));
}
