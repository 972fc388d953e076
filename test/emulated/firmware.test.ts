/** native/example/firmware.c at one end of the link, and the package at the other. */
import { delirium } from "elephant-lwc";
import { decryptStream, encryptStream } from "elephant-lwc/stream";
import { describe, expect, test } from "vitest";
import { withBitFlipped } from "../support/conformance.js";
import { hex, seededBytes } from "../support/vectors.js";
import { BOARDS, framed, framesOf, runExample, through } from "./link.js";

const settings = seededBytes("settings", 24);
const key = await delirium.importKey(settings.slice(0, 16));
const readings = [0, 1, 24, 25, 26, 100, 227].map((length) => seededBytes("reading", length));
/** Four times the RAM of a HiFive1. */
const file = Buffer.from(seededBytes("file", 66_000));

describe.each(BOARDS)("%s", (preset) => {
  const firmware = (task: string, input: Uint8Array, expectedStatus = 0) =>
    runExample(preset, ["firmware", task], [settings, input], expectedStatus);

  test("Node opens the packets that it seals, each under a nonce of its own", async () => {
    const packets = framesOf(firmware("send", framed(readings)));
    expect(await Promise.all(packets.map((packet) => key.open(packet)))).toEqual(readings);
    expect(new Set(packets.map((packet) => hex(packet.subarray(0, 12)))).size).toBe(
      readings.length,
    );
  });

  test("it opens the packets that Node seals, and drops forged and short ones", async () => {
    const packets = await Promise.all(readings.map((reading) => key.seal(reading)));
    const mixed = packets.flatMap((packet, i) => [
      withBitFlipped(packet, 97 * i),
      packet.subarray(0, 4 * i),
      packet,
    ]);
    expect(hex(firmware("receive", framed(mixed)))).toBe(hex(framed(readings)));
  });

  test("Node reads the stream that it writes", async () => {
    expect(file.equals(await through(firmware("write-log", file), decryptStream(key)))).toBe(true);
  });

  test("it reads the stream that Node writes, up to any damage", async () => {
    const stream = await through(file, encryptStream(key, { chunkSize: 1024 }));
    expect(file.equals(firmware("read-update", stream))).toBe(true);
    const chunkAt = (index: number) => 84 + index * (1024 + 16);
    const start = hex(file.subarray(0, 2048));
    expect(hex(firmware("read-update", withBitFlipped(stream, 8 * chunkAt(2)), 11))).toBe(start);
    expect(hex(firmware("read-update", stream.subarray(0, chunkAt(2)), 16))).toBe(start);
  });
});
