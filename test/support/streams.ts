/** What every writer and reader of streams must do, in C or in JavaScript. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { modelStream } from "../model/stream.js";
import { withBitFlipped } from "./conformance.js";
import { oncePerRun } from "./once.js";
import { HAS_VECTORS, longVectors } from "./settings.js";
import { counting, hex, seededBytes, sha256, TAG_LENGTH } from "./vectors.js";

export function streamCase(seed: string, chunkSize: number, adLength: number, length: number) {
  const bytes = seededBytes(seed, 40 + adLength + length);
  return {
    key: bytes.slice(0, 16),
    salt: bytes.slice(16, 40),
    ad: bytes.slice(40, 40 + adLength),
    message: bytes.slice(40 + adLength),
    chunkSize,
  };
}

/** Every later release must open test/fixtures/ with these. */
export const FIXTURE = {
  key: counting(16),
  ad: Buffer.from("fixture"),
  message: counting(600),
  pathOf: (name: string) => `test/fixtures/${name}-v1.lwc`,
};

const changed = (bytes, at: number, value: number) =>
  Uint8Array.from(bytes).fill(value, at, at + 1);

/** Each has what to read instead of the good stream, the error, and the bytes released first. */
function damagesOf(name: string, inputs) {
  const tag = TAG_LENGTH[name];
  const stream = modelStream(name, inputs);
  const other = modelStream(name, { ...inputs, salt: counting(24) });
  const at = (chunk: number) => 68 + tag + chunk * (256 + tag);
  const chunk = (index: number, from = stream) => from.subarray(at(index), at(index + 1));
  const upTo = (end: number, ...more) => ({
    stream: Buffer.concat([stream.subarray(0, end), ...more]),
  });
  const flipped = (byte: number) => ({ stream: withBitFlipped(stream, 8 * byte) });
  const forged = "AUTHENTICATION_FAILED";
  return [
    ...[0, 1, 8, 11, 12, 68, at(0) - 1, at(0), at(0) + tag - 1].map((end) => [
      `cut at ${end}`,
      upTo(end),
      "TRUNCATED",
      0,
    ]),
    ["cut between chunks", upTo(at(2)), "TRUNCATED", 512],
    ["cut inside a chunk", upTo(at(1) + tag), forged, 256],
    ["cut by a byte", upTo(stream.length - 1), forged, 768],
    ["reordered", upTo(at(1), chunk(2), chunk(1), chunk(3)), forged, 256],
    ["repeated", upTo(at(2), chunk(1), chunk(2), chunk(3)), forged, 512],
    ["a chunk dropped", upTo(at(2), chunk(3)), forged, 512],
    ["spliced", upTo(at(1), chunk(1, other), chunk(2), chunk(3)), forged, 256],
    [
      "another stream's header",
      upTo(0, other.subarray(0, at(0)), stream.subarray(at(0))),
      forged,
      0,
    ],
    ["the header's tag as the last chunk", upTo(at(0), stream.subarray(68, at(0))), forged, 0],
    ["extended by a byte", upTo(stream.length, counting(1)), forged, 768],
    ["twice over", upTo(stream.length, stream), forged, 768],
    ["a flipped chunk", flipped(at(2) + 5), forged, 512],
    ["a flipped header tag", flipped(68), forged, 0],
    ["other associated data", { stream, ad: counting(3) }, forged, 0],
    ["another key", { stream, key: counting(16) }, "WRONG_KEY", 0],
    ["a flipped salt", flipped(35), "WRONG_KEY", 0],
    ["a flipped check", flipped(67), "WRONG_KEY", 0],
    ["another chunk size", { stream: changed(stream, 10, 9) }, "WRONG_KEY", 0],
    [
      "another algorithm",
      { stream: changed(stream, 9, (stream[9] % 5) + 1).subarray(0, 12) },
      "WRONG_KEY",
      0,
    ],
    ["a short foreign file", { stream: Buffer.from("lwC") }, "UNSUPPORTED_FORMAT", 0],
    ...[
      [7, 0],
      [8, 0],
      [8, 2],
      [9, 0],
      [9, 6],
      [10, 7],
      [10, 17],
      [10, 40],
      [11, 1],
    ].map(([byte, value]) => [
      `byte ${byte} set to ${value}`,
      { stream: changed(stream, byte, value) },
      "UNSUPPORTED_FORMAT",
      0,
    ]),
  ];
}

const CARRY = streamCase("carry", 256, 0, 258 * 256);
const carryDigest = oncePerRun("carry", (name) => sha256(modelStream(name, CARRY)));

/** Both functions take the inputs and the length of a write, and give `{ output, code }`. */
export function testStreams(name: string, encrypt, decrypt) {
  async function roundTrip(inputs, writeLength: number) {
    const { output: stream, code } = await encrypt(inputs, writeLength);
    const opened = await decrypt({ ...inputs, stream }, writeLength);
    expect([code, opened.code]).toEqual([undefined, undefined]);
    expect(sha256(opened.output)).toBe(sha256(inputs.message));
    return stream;
  }

  test("streams agree with the model, however they are written", async () => {
    for (const length of [0, 1, 255, 256, 257, 512, 2500]) {
      const inputs = streamCase(`stream ${length}`, 256, length % 41, length);
      const expected = hex(modelStream(name, inputs));
      for (const writeLength of [1, 77, 256, 1e6])
        expect(hex(await roundTrip(inputs, writeLength))).toBe(expected);
    }
  });

  test("chunk numbers carry into the next byte of the nonce", async () => {
    expect(sha256(await roundTrip(CARRY, 1e6))).toBe(carryDigest(name));
  });

  test("the version-1 fixture opens", async () => {
    const { output, code } = await decrypt(
      { ...FIXTURE, stream: readFileSync(FIXTURE.pathOf(name)) },
      100,
    );
    expect([hex(output), code]).toEqual([hex(FIXTURE.message), undefined]);
  });

  test("damage gives its error, after the verified chunks and nothing else", async () => {
    const inputs = streamCase("damage", 256, 5, 800);
    for (const [what, damage, code, length] of damagesOf(name, inputs)) {
      for (const writeLength of [7, 1e6]) {
        const result = await decrypt({ ...inputs, ...damage }, writeLength);
        expect([result.code, hex(result.output)], what).toEqual([
          code,
          hex(inputs.message.subarray(0, length)),
        ]);
      }
    }
  });

  if (!HAS_VECTORS) return;

  test("every stream vector in LWC_VECTORS holds", async () => {
    const own = longVectors("stream").filter(({ algorithm }) => algorithm === name);
    expect(own).not.toHaveLength(0);
    for (const { seed, chunkSize, adLength, messageLength, header, sha256: digest } of own) {
      const stream = await roundTrip(streamCase(seed, chunkSize, adLength, messageLength), 5000);
      expect([hex(stream.subarray(0, header.length / 2)), sha256(stream)]).toEqual([
        header,
        digest,
      ]);
    }
  });
}
