import { delirium } from "elephant-lwc";
import { ascon128aV12, ascon128V12 } from "elephant-lwc/research";
import { afterAll, describe, expect, test } from "vitest";
import { nullIfForged } from "../../support/library.js";
import {
  ASCON_V12,
  answerFile,
  BLOCK_LENGTH,
  hex,
  LONG_DIGEST,
  longCases,
  PUBLISHED_DIGEST,
  publishedCases,
  seededBytes,
  seededCase,
  sha256,
} from "../../support/vectors.js";
import { SHARED_AEADS, startPeer } from "./peer.js";

const peer = startPeer();
afterAll(() => peer.close());

const below = (bound: number, seed: string) =>
  Buffer.from(seededBytes(seed, 4)).readUInt32LE() % bound;

function casesOf({ name, nonceLength }) {
  // Implementations go wrong where associated data or message just fills a block.
  const [adBlock, block] = { xoodyak: [44, 24], "ascon-aead128": [16, 16] }[name] ?? [
    BLOCK_LENGTH[name],
    BLOCK_LENGTH[name],
  ];
  const adEdges = [0, Math.abs(adBlock - nonceLength), adBlock - 1, adBlock, 2 * adBlock];
  const edges = adEdges.flatMap((ad) =>
    [0, block - 1, block, block + 1, 4 * block].map((message) => [ad, message]),
  );
  const random = Array.from({ length: 30 }, (_, i) => [
    below(i % 5 ? 100 : 1000, `${name} ad ${i}`),
    below(i % 5 ? 300 : 5000, `${name} message ${i}`),
  ]);
  // Longer than the window of WebAssembly memory, so that it is done in slices.
  const long = [below(3000, `${name} long ad`), 100_000 + below(10_000, `${name} long`)];
  return [...edges, ...random, long].map(([ad, message], i) =>
    seededCase(`peer ${name} ${i}`, ad, message, name),
  );
}

const ours =
  (aead) =>
  async (request: "encrypt" | "decrypt", { key, nonce, ad, text }) =>
    (await aead.importKey(key))[request](nonce, text, { associatedData: ad }).catch(nullIfForged);

const theirs =
  ({ name }) =>
  (request: "encrypt" | "decrypt", job) =>
    peer.run(request, { ...job, algorithm: name });

const label = ({ ad, message }) => `ad ${ad.length}, message ${message.length}`;

async function unopened(sender, receiver, cases) {
  const failures = [];
  for (const each of cases) {
    const text = await sender("encrypt", { ...each, text: each.message });
    const opened = await receiver("decrypt", { ...each, text });
    if (opened === null || hex(opened) !== hex(each.message)) failures.push(label(each));
  }
  return failures;
}

async function acceptedForgeries(sender, receiver, cases) {
  const accepted = [];
  for (const each of cases.filter(({ message }) => message.length > 0 && message.length < 300)) {
    const job = { ...each, text: await sender("encrypt", { ...each, text: each.message }) };
    const flipped = (bytes, from = 0) => {
      const bit = below(8 * (bytes.length - from), label(each));
      return bytes.map((byte, i) => (i === from + (bit >> 3) ? byte ^ (1 << (bit % 8)) : byte));
    };
    const forgeries = {
      nonce: { nonce: flipped(job.nonce) },
      ad: { ad: job.ad.length > 0 ? flipped(job.ad) : Uint8Array.of(0) },
      text: { text: flipped(job.text) },
      tag: { text: flipped(job.text, each.message.length) },
      length: { text: job.text.slice(0, -1) },
    };
    for (const [part, change] of Object.entries(forgeries))
      if ((await receiver("decrypt", { ...job, ...change })) !== null) accepted.push(part);
  }
  return accepted;
}

describe("the controls", () => {
  const cases = casesOf(delirium).slice(0, 30);
  const flawed = (side, change) => (request, job) => side(request, { ...job, ...change(job) });

  test("losing a last full block of associated data is noticed in both directions", async () => {
    const lossy = flawed(ours(delirium), ({ ad }) =>
      ad.length === 25 ? { ad: ad.slice(25) } : {},
    );
    const expected = cases.filter(({ ad }) => ad.length === 25).map(label);
    expect(expected).not.toEqual([]);
    expect(await unopened(lossy, theirs(delirium), cases)).toEqual(expected);
    expect(await unopened(theirs(delirium), lossy, cases)).toEqual(expected);
  });

  test("a pair that ignores associated data is caught accepting forgeries", async () => {
    const [sender, receiver] = [ours, theirs].map((side) =>
      flawed(side(delirium), () => ({ ad: new Uint8Array() })),
    );
    expect(new Set(await acceptedForgeries(sender, receiver, cases))).toEqual(new Set(["ad"]));
  });
});

test.each(ASCON_V12)("Bouncy Castle gives the digests that are recorded for %s", async (name) => {
  const encrypted = async (cases) => {
    const outputs = [];
    for (const each of cases)
      outputs.push(await theirs({ name })("encrypt", { ...each, text: each.message }));
    return outputs;
  };
  expect(sha256(answerFile(name, await encrypted(publishedCases(name))))).toBe(
    PUBLISHED_DIGEST[name],
  );
  expect(sha256(...(await encrypted(longCases(name))))).toBe(LONG_DIGEST[name]);
});

describe.each([...SHARED_AEADS, ascon128V12, ascon128aV12])("$name", (aead) => {
  const cases = casesOf(aead);

  test("Bouncy Castle opens what we encrypt", async () => {
    expect(await unopened(ours(aead), theirs(aead), cases)).toEqual([]);
  });

  test("we open what Bouncy Castle encrypts", async () => {
    expect(await unopened(theirs(aead), ours(aead), cases)).toEqual([]);
  });

  test("each refuses the other's messages once they are changed", async () => {
    expect(await acceptedForgeries(ours(aead), theirs(aead), cases)).toEqual([]);
    expect(await acceptedForgeries(theirs(aead), ours(aead), cases)).toEqual([]);
  });
});
