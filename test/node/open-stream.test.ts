import { delirium, dumbo } from "elephant-lwc";
import { createPool } from "elephant-lwc/pool";
import { encryptStream, openStream } from "elephant-lwc/stream";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { withBitFlipped } from "../support/conformance.js";
import { ringWith, whole } from "../support/envelopes.js";
import { expectMemoryWiped } from "../support/instances.js";
import { expectSameBytes, lwcError } from "../support/library.js";
import { counting, seededBytes } from "../support/vectors.js";

const key = delirium.importKeySync(counting(16));
const ring = await ringWith();
const pool = await createPool({ size: 2 });
const MIB = 2 ** 20;
const message = seededBytes("file", 5 * MIB + 1000);
const FORGED = lwcError("AUTHENTICATION_FAILED");

afterAll(() => pool.close());
afterEach(expectMemoryWiped);

/** Its `bytes` and its `size` may be changed at any time. */
function sourceOf(bytes: Uint8Array) {
  const source = {
    bytes,
    size: bytes.length,
    read: vi.fn(async (offset, length) => source.bytes.slice(offset, offset + length)),
  };
  return source;
}

const collect = async (pieces) => new Uint8Array(await new Response(pieces).arrayBuffer());

describe.each([
  {
    lock: "a bare key",
    encrypt: (options?) => encryptStream(key, options),
    open: (source, options?) => openStream(key, source, options),
  },
  { lock: "a keyring", encrypt: ring.encryptStream, open: ring.openStream },
])("with $lock", async ({ encrypt, open }) => {
  const stream = await whole(encrypt(), message);

  test("opening takes two reads, and each seek at most one", async () => {
    const source = sourceOf(stream);
    const file = await open(source);
    expect([file.size, source.read.mock.calls.length]).toEqual([message.length, 2]);
    for (let i = 0; i < 10; i++) {
      const [start, end] = [i * 500_000, i * 500_000 + (i % 2 ? 3 * MIB : 100)];
      expectSameBytes(await file.read(start, end), message.subarray(start, end));
    }
    expect(source.read).toHaveBeenCalledTimes(12);
  });

  test.each([0, 1, 255, 256, 257, 768])(
    "every kind of range of %i bytes is right",
    async (size) => {
      const plaintext = message.slice(0, size);
      const options = { associatedData: counting(4) };
      const sealed = await whole(encrypt({ ...options, chunkSize: 256 }), plaintext);
      const file = await open(new Blob([sealed]), options);
      const places = [0, 1, 255, 256, 257, 512, 767, 768, 769, 5000, Infinity];
      for (const [i, start] of places.slice(0, -1).entries()) {
        for (const end of places.slice(i)) {
          expect(await file.read(start, end)).toEqual(plaintext.slice(start, end));
          expect(await collect(file.stream(start, end))).toEqual(plaintext.slice(start, end));
        }
      }
      await expect(open(sealed)).rejects.toEqual(FORGED);
    },
  );

  test.each([{}, { pool }])("reads run side by side, and outlive a close", async (options) => {
    const file = await open(stream, options);
    const starts = [0, 70_000, 4 * MIB, 5 * MIB];
    const [reads, pieces] = [starts.map((at) => file.read(at, at + 2 * MIB)), file.stream()];
    file.close();
    for (const [i, at] of starts.entries())
      expectSameBytes(await reads[i], message.subarray(at, at + 2 * MIB));
    expectSameBytes(await collect(pieces), message);
    await expect(file.read(0, 1)).rejects.toEqual(lwcError("KEY_DESTROYED", /closed/));
    expect(() => file.stream()).toThrow(lwcError("KEY_DESTROYED"));
  });

  test("a stream reads on demand, and no chunk twice", async () => {
    const source = sourceOf(stream);
    const file = await open(source);
    source.read.mockClear();
    const reader = file.stream(10).getReader();
    expect((await reader.read()).value).toHaveLength(MIB - 10);
    await new Promise((resolve) => setTimeout(resolve, 10));
    expect(source.read).toHaveBeenCalledTimes(1);
    while (!(await reader.read()).done);
    expect(source.read.mock.calls.map(([, length]) => length)).toEqual(Array(5).fill(16 * 65552));
  });

  test("a cut or extended stream does not open", async () => {
    await expect(open(stream.subarray(0, -1016))).rejects.toEqual(lwcError("TRUNCATED"));
    await expect(open(stream.subarray(0, -1))).rejects.toEqual(FORGED);
    await expect(open(Buffer.concat([stream, counting(1)]))).rejects.toEqual(FORGED);
  });

  const failure = new Error("The store is down.");
  test.each(
    Object.entries({
      fails: [(source) => source.read.mockRejectedValue(failure), failure],
      "gives too little": [
        (source) => source.read.mockImplementation((at, n) => stream.slice(at, at + n - 1)),
        lwcError("TRUNCATED"),
      ],
      "ignores the range": [
        (source) => source.read.mockResolvedValue(stream),
        lwcError("INVALID_ARGUMENT", /when asked for/),
      ],
      "gives other chunks": [
        (source) =>
          source.read.mockImplementation((at, n) => stream.slice(at + 65552, at + 65552 + n)),
        FORGED,
      ],
      "is damaged": [(source) => (source.bytes = withBitFlipped(stream, 8 * 1000)), FORGED],
      "is replaced": [async (source) => (source.bytes = await whole(encrypt(), message)), FORGED],
      "is cut in silence": [
        (source) => (source.bytes = stream.slice(0, 500)),
        lwcError("TRUNCATED"),
      ],
      shrinks: [(source) => source.size--, lwcError("TRUNCATED", /although its size is/)],
      grows: [(source) => source.size++, lwcError("INVALID_ARGUMENT", /has grown/)],
    }),
  )(
    "a source that %s gives an error, and the file works once it is mended",
    async (_, [harm, error]) => {
      const source = sourceOf(stream);
      const file = await open(source);
      await harm(source);
      await expect(file.read(0, 100)).rejects.toEqual(error);
      await expect(collect(file.stream())).rejects.toEqual(error);
      Object.assign(source, sourceOf(stream));
      expect(await file.read(0, 100)).toEqual(message.slice(0, 100));
    },
  );

  test("the source gets each call's signal, and an abort does not wait for it", async () => {
    const source = sourceOf(stream);
    const signalOfLastRead = () => source.read.mock.lastCall[2].signal;
    const [opening, reading] = [new AbortController(), new AbortController()];
    const file = await open(source, { signal: opening.signal });
    expect(signalOfLastRead()).toBe(opening.signal);
    opening.abort("late");
    await expect(open(source, { signal: opening.signal })).rejects.toBe("late");
    expect(await file.read(0, 5)).toEqual(message.slice(0, 5));

    source.read.mockClear().mockReturnValue(new Promise(() => {}));
    const pending = file.read(0, 5, { signal: reading.signal });
    await vi.waitFor(() => expect(signalOfLastRead()).toBe(reading.signal));
    reading.abort("stop");
    await expect(pending).rejects.toBe("stop");

    const reader = file.stream().getReader();
    const piece = reader.read();
    await vi.waitFor(() => expect(source.read).toHaveBeenCalledTimes(2));
    await reader.cancel("enough");
    expect([signalOfLastRead().reason, (await piece).done]).toEqual(["enough", true]);
  });

  test("bad arguments are named", async () => {
    const file = await open(stream);
    for (const [call, cause] of [
      [() => open("file.lwc"), /^source .* not a string/],
      [() => open(stream, { chunkSize: 256 }), /unknown property/],
      [() => file.read(-1, 5), /^start/],
      [() => file.read(0), /^end/],
      [() => file.read(0, 1, { signal: true }), /^signal/],
      [async () => file.stream(6, 5), /less than start/],
      [async () => file.stream(0.5), /^start/],
    ]) {
      await expect(call()).rejects.toEqual(lwcError("INVALID_ARGUMENT", cause));
    }
  });
});

test("a file outlives its key, and another key opens none", async () => {
  const stream = await whole(encryptStream(key), counting(9));
  const doomed = delirium.importKeySync(counting(16));
  const pending = openStream(doomed, stream);
  doomed.destroy();
  expect(await (await pending).read(0, 9)).toEqual(counting(9));
  for (const other of [
    dumbo.importKeySync(counting(16)),
    delirium.importKeySync(message.slice(0, 16)),
  ])
    await expect(openStream(other, stream)).rejects.toEqual(lwcError("WRONG_KEY"));
});
