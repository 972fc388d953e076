/** The gateway's end of native/example/link.h. */
import { buffer } from "node:stream/consumers";
import { expect } from "vitest";
import { run } from "../support/native.js";
import { IS_ENDURANCE } from "../support/settings.js";
import { target } from "./targets.js";

export const BOARDS = [
  ...["cortex-m0plus", "cortex-m3", "cortex-m3-size", "rv32imac", "rv32imac-size"],
  // Its simulator takes most of a minute over the streams.
  ...(IS_ENDURANCE ? ["avr"] : []),
];

export function framed(items: Uint8Array[]) {
  return Buffer.concat(items.flatMap((bytes) => [Uint8Array.of(bytes.length), bytes]));
}

export function framesOf(bytes: Buffer) {
  return bytes.length === 0
    ? []
    : [bytes.subarray(1, 1 + bytes[0]), ...framesOf(bytes.subarray(1 + bytes[0]))];
}

export const through = (bytes, transform) =>
  buffer(new Blob([bytes]).stream().pipeThrough(transform));

/** The output of one task of an example. */
export function runExample(preset: string, [name, task], input: Uint8Array[], expectedStatus = 0) {
  const { stdout, stderr, status } = run(
    target(preset),
    `example/${name}`,
    [task],
    Buffer.concat(input),
  );
  expect({ stderr, status }).toEqual({ stderr: "", status: expectedStatus });
  return stdout;
}
