/** The C writer and reader, through test/c/streamer.c. */
import { describe, expect, test } from "vitest";
import { run } from "./native.js";
import { streamCase, testStreams } from "./streams.js";
import { WITH_STREAMS } from "./vectors.js";

const CODES = {
  0: undefined,
  1: "AUTHENTICATION_FAILED",
  4: "UNSUPPORTED_FORMAT",
  5: "WRONG_KEY",
  6: "TRUNCATED",
  7: "TOO_LARGE",
};

export function runStream(
  target,
  name: string,
  direction: string,
  { key, salt = new Uint8Array(24), ad, chunkSize },
  data,
  writeLength,
) {
  const args = [name, writeLength, chunkSize, ad.length, direction].map(String);
  const { stdout, stderr, status } = run(
    target,
    "test/streamer",
    args,
    Buffer.concat([key, salt, ad, data]),
  );
  expect(stderr).toBe("");
  expect(CODES).toHaveProperty([status - 100]);
  return { output: stdout, code: CODES[status - 100] };
}

export function testNativeStreams(target, names = WITH_STREAMS) {
  describe.each(names)(`%s streams on ${target.preset}`, (name) => {
    const stream = (...args) => runStream(target, name, ...args);
    const encrypt = (inputs, writeLength) => stream("encrypt", inputs, inputs.message, writeLength);
    testStreams(name, encrypt, (inputs, writeLength) =>
      stream("decrypt", { ...inputs, chunkSize: 65536 }, inputs.stream, writeLength),
    );

    test("a reader needs room for one chunk, and says when it has less", () => {
      const inputs = streamCase("room", 512, 0, 2000);
      const { output } = encrypt(inputs, 100);
      expect(stream("decrypt", inputs, output, 100).code).toBe(undefined);
      expect(stream("decrypt", { ...inputs, chunkSize: 511 }, output, 100).code).toBe("TOO_LARGE");
      expect(stream("decrypt", { ...inputs, chunkSize: 3 }, output, 100).code).toBe("TOO_LARGE");
    });

    test.each([0, 128, 300, 131072])("a writer refuses chunks of %i bytes", (chunkSize) => {
      const { output, code } = encrypt(streamCase("size", chunkSize, 0, 10), 100);
      expect([output.length, code]).toEqual([0, "UNSUPPORTED_FORMAT"]);
    });
  });
}
