/**
 * What every implementation of Ascon's hashes must compute. `run(name, cases)` gives each case's
 * output, or a promise of them all. A case has a `message`, a `length`, and for "cxof128" a
 * `customization`. One with `updates` and `reads` goes through an incremental state: the first are
 * the message's pieces, and the second are lengths that add up to `length`.
 */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cxof128, hash256, xof128 } from "../model/ascon-hash.js";
import { PROPERTY_RUNS } from "./conformance.js";
import { oncePerRun } from "./once.js";
import { counting, hex, oncePerName, seededBytes, sha256 } from "./vectors.js";

/** SHA-256 of the designers' answer files, from github.com/ascon/ascon-c. */
export const HASH_DIGEST = {
  hash256: "b7d6fbc51362f0d62bc7e57b21f3e83242983434a7c92320a4956d915749df17",
  xof128: "d7f5a23f37fc969896e48246700bc859fa324f2d309164043361376068e30852",
  cxof128: "abcbb0cc851a7f9cfc5ea2bcaf3eba5b2056e37fcb8ce541ceda1d1b960fc9dc",
};
export const ASCON_HASHES = Object.keys(HASH_DIGEST);

export const publishedHashCases = oncePerName((name) =>
  name === "cxof128"
    ? Array.from({ length: 33 * 33 }, (_, i) => ({
        message: counting(Math.floor(i / 33)),
        customization: counting(i % 33).map((byte) => 0x10 + byte),
        length: 64,
      }))
    : Array.from({ length: 1025 }, (_, i) => ({
        message: counting(i),
        length: name === "hash256" ? 32 : 64,
      })),
);

/** The text of the designers' answer file. */
export function hashAnswerFile(name: string, outputs: Uint8Array[]) {
  const line = (label: string, bytes) => (bytes ? `${label} = ${hex(bytes).toUpperCase()}\n` : "");
  return publishedHashCases(name)
    .map(
      ({ message, customization }, i) =>
        `Count = ${i + 1}\n${line("Msg", message)}${line("Z", customization)}${line("MD", outputs[i])}\n`,
    )
    .join("");
}

export function modelAsconHash(name: string, { message, customization, length }) {
  if (name === "hash256") return hash256(message);
  return name === "xof128" ? xof128(message, length) : cxof128(message, customization, length);
}

/** Several slices of the WebAssembly window. */
const LONG = 100_001;

/** The string's length in bits takes a second byte from 32 on. */
const CUSTOMIZATION_LENGTHS = [0, 1, 7, 8, 9, 31, 32, 33, 255, 256];

const nearBlocks = fc.array(fc.oneof(fc.constantFrom(0, 1, 7, 8, 9, 16), fc.nat(70)));

/** Lengths that add up to `total`, as far as possible those that are `wanted`. */
function cutTo(total: number, wanted: number[]) {
  let left = total;
  return [...wanted, total].map((length) => {
    const taken = Math.min(length, left);
    left -= taken;
    return taken;
  });
}

const casesInPieces = oncePerName((name) =>
  [
    ...fc.sample(fc.tuple(nearBlocks, nearBlocks), PROPERTY_RUNS),
    ...CUSTOMIZATION_LENGTHS.map((length) => [[length], [32]]),
    [
      [5, LONG],
      [LONG, 3],
    ],
  ].map(([ins, outs], i) => {
    const updates = ins.map((length, j) => seededBytes(`${name} ${i} ${j}`, length));
    const reads = name === "hash256" ? cutTo(32, outs) : outs;
    const customizationLength = CUSTOMIZATION_LENGTHS[i % CUSTOMIZATION_LENGTHS.length];
    return {
      ...(name === "cxof128" && { customization: seededBytes(`${i}`, customizationLength) }),
      message: new Uint8Array(Buffer.concat(updates)),
      length: reads.reduce((sum, length) => sum + length, 0),
      updates,
      reads,
    };
  }),
);

const modelDigests = oncePerRun("ascon hash", (name) =>
  casesInPieces(name).map((each) => sha256(modelAsconHash(name, each))),
);

export function testAsconHashes(run) {
  describe.each(ASCON_HASHES)("%s", (name) => {
    const digestsOf = async (cases) => (await run(name, cases)).map((output) => sha256(output));

    test("every published answer holds", async () => {
      const outputs = await run(name, publishedHashCases(name));
      expect(sha256(hashAnswerFile(name, outputs))).toBe(HASH_DIGEST[name]);
    });

    test("it agrees with the model, whole and in any pieces", async () => {
      const whole = casesInPieces(name).map(({ updates, reads, ...rest }) => rest);
      const expected = modelDigests(name);
      expect(await digestsOf([...whole, ...casesInPieces(name)])).toEqual([
        ...expected,
        ...expected,
      ]);
    });
  });
}
