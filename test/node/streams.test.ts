import { getEventListeners } from "node:events";
import { Readable, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { delirium, dumbo } from "elephant-lwc";
import { createPool } from "elephant-lwc/pool";
import {
  decryptRange,
  decryptStream,
  encryptStream,
  readStreamHeader,
  streamLength,
  streamPlaintextLength,
} from "elephant-lwc/stream";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { modelStream } from "../model/stream.js";
import { withBitFlipped } from "../support/conformance.js";
import { expectMemoryWiped } from "../support/instances.js";
import {
  allocationsDuring,
  BACKENDS,
  countTurns,
  expectSameBytes,
  isZero,
  JS_BACKENDS,
  lwcError,
  runScript,
} from "../support/library.js";
import { FASTEST, IS_ENDURANCE } from "../support/settings.js";
import { streamCase, testStreams } from "../support/streams.js";
import { counting, seededBytes, WITH_STREAMS } from "../support/vectors.js";

const pool = await createPool({ size: 2 });
const key = await delirium.importKey(counting(16));
const message = seededBytes("streams", 5_000_000);
const nextTurn = () => new Promise(setImmediate);

function* cut(bytes: Uint8Array, length: number) {
  for (let at = 0; at < bytes.length; at += length) yield bytes.subarray(at, at + length);
}

async function through(transform, chunks) {
  const parts = [];
  try {
    for await (const part of ReadableStream.from(chunks).pipeThrough(transform)) parts.push(part);
    return { output: Buffer.concat(parts) };
  } catch (error) {
    return { output: Buffer.concat(parts), code: error.code, error };
  }
}

function withSalt(salt: Uint8Array, create) {
  const spy = vi.spyOn(crypto, "getRandomValues").mockImplementation((bytes) => {
    bytes.set(salt);
    return bytes;
  });
  const transform = create();
  spy.mockRestore();
  return transform;
}

const { output: stream } = await through(encryptStream(key), [message]);

afterEach(expectMemoryWiped);
afterAll(() => pool.close());

describe.each(
  [
    ...BACKENDS.map((entry) => ({ ...entry, where: "here" })),
    ...JS_BACKENDS.map((entry) => ({ ...entry, pool, where: "here, although given a pool" })),
    ...BACKENDS.filter(({ backend }) => backend === FASTEST).map((entry) => ({
      ...entry,
      pool,
      where: "on a pool",
    })),
  ].filter(({ name }) => WITH_STREAMS.includes(name)),
)("$name on $backend, $where", ({ aead, name, backend, pool }) => {
  testStreams(
    name,
    async ({ key: raw, salt, ad, message, chunkSize }, writeLength) => {
      const key = await aead.importKey(raw, { backend });
      const transform = withSalt(salt, () =>
        encryptStream(key, { associatedData: ad, chunkSize, pool }),
      );
      return through(transform, cut(message, writeLength));
    },
    async ({ key: raw, ad, stream }, writeLength) => {
      const key = await aead.importKey(raw, { backend });
      return through(decryptStream(key, { associatedData: ad, pool }), cut(stream, writeLength));
    },
  );
});

test("associated data may be longer than the window", async () => {
  const inputs = streamCase("long ad", 256, 100_001, 10);
  const key = await delirium.importKey(inputs.key);
  const options = { associatedData: inputs.ad };
  const { output } = await through(
    withSalt(inputs.salt, () => encryptStream(key, { ...options, chunkSize: 256 })),
    [inputs.message],
  );
  expectSameBytes(output, modelStream("delirium", inputs));
  expectSameBytes((await through(decryptStream(key, options), [output])).output, inputs.message);
});

test("no two streams have the same salt", async () => {
  const streams = await Promise.all([1, 2].map(() => through(encryptStream(key), [])));
  expect(streams[0].output.subarray(12, 36)).not.toEqual(streams[1].output.subarray(12, 36));
});

describe.each([{ where: "here" }, { where: "on a pool", pool }])("$where", ({ pool }) => {
  test.each([1000, 65536, 1_300_000])(
    "Node's pipeline takes both, in writes of %i",
    async (length) => {
      const parts = [];
      const sink = new Writable({
        write: (bytes, _, done) => setImmediate(done, void parts.push(bytes)),
      });
      await pipeline(
        Readable.from(cut(message, length)),
        encryptStream(key, { pool }),
        decryptStream(key, { pool }),
        sink,
      );
      expectSameBytes(Buffer.concat(parts), message);
    },
  );

  test("Node's pipeline rejects a stream that is cut or forged", async () => {
    for (const [bytes, code] of [
      [stream.subarray(0, 84 + 65552), "TRUNCATED"],
      [withBitFlipped(stream, 8e6), "AUTHENTICATION_FAILED"],
    ]) {
      const sink = new Writable({ write: (_, __, done) => done() });
      await expect(
        pipeline(Readable.from(cut(bytes, 50_000)), decryptStream(key, { pool }), sink),
      ).rejects.toEqual(lwcError(code));
    }
  });

  test("a forgery deep in a stream releases exactly the chunks before it", async () => {
    const { output, code } = await through(decryptStream(key, { pool }), [
      withBitFlipped(stream, 8 * (84 + 37 * 65552)),
    ]);
    expect(code).toBe("AUTHENTICATION_FAILED");
    expectSameBytes(output, message.subarray(0, 37 * 65536));
  });

  test("a whole chunk comes out without waiting for the next", async () => {
    const { readable, writable } = encryptStream(key, { chunkSize: 256, pool });
    const reader = readable.getReader();
    await writable.getWriter().write(counting(256));
    expect([(await reader.read()).value.length, (await reader.read()).value.length]).toEqual([
      84, 272,
    ]);
  });

  test.each(["cancel", "abort"])(
    "a large write waits for the reader, and %s ends and wipes it",
    async (ending) => {
      const large = new Uint8Array(5e7).fill(1);
      const allocations = await allocationsDuring(async () => {
        const { readable, writable } = encryptStream(key, { pool });
        const [reader, writer] = [readable.getReader(), writable.getWriter()];
        const outcome = writer.write(large).catch((reason) => reason);
        for (let i = 0; i < 100; i++) await nextTurn();
        await (ending === "cancel" ? reader.cancel("enough") : writer.abort("enough"));
        expect(await outcome).toBe("enough");
        await expect(ending === "cancel" ? writer.closed : reader.read()).rejects.toBe("enough");
      });
      // Without backpressure, each of its 48 runs or more would make several.
      expect(allocations.length).toBeLessThan(96);
      // Those that went to a worker are empty here, and the salt is public.
      await vi.waitFor(
        () =>
          expect(
            allocations
              .filter((bytes) => bytes.length > 0 && !isZero(bytes))
              .map(({ length }) => length),
          ).toEqual([24]),
        { timeout: 60_000 },
      );
    },
  );

  test("ranges give the bytes of the whole", async () => {
    const edges = [0, 1, 65535, 65536, 65537, 2 ** 20, 76 * 65536, 4_999_999, 5e6, 6e6];
    for (const start of edges) {
      for (const end of [...edges.filter((each) => each >= start), Infinity]) {
        expectSameBytes(
          await decryptRange(key, stream, start, end, { pool }),
          message.subarray(start, end),
        );
      }
    }
  });
});

test("a pool that closes fails its streams", async () => {
  const doomed = await createPool({ size: 1 });
  const pending = through(encryptStream(key, { pool: doomed }), [message]);
  await doomed.close();
  expect((await pending).code).toBe("POOL_CLOSED");
});

test("they are TransformStreams, whose unused insides cannot be reached by a transfer", () => {
  const transform = encryptStream(key);
  expect(transform).toBeInstanceOf(TransformStream);
  expect(() => structuredClone(transform, { transfer: [transform] })).toThrow(
    expect.objectContaining({ name: "DataCloneError" }),
  );
});

test("a long write lets the event loop turn", async () => {
  expect(await countTurns(through(encryptStream(key), Array(5).fill(message)))).toBeGreaterThan(4);
});

test("closing the writer of a cut stream fails, even before anything is read", async () => {
  const writer = decryptStream(key).writable.getWriter();
  await writer.write(stream.subarray(0, 84));
  await expect(writer.close()).rejects.toEqual(lwcError("TRUNCATED"));
});

test("key and associated data are captured at the call", async () => {
  const doomed = await delirium.importKey(counting(16));
  const associatedData = counting(9);
  const [first, second] = [
    encryptStream(doomed, { associatedData }),
    decryptStream(doomed, { associatedData }),
  ];
  doomed.destroy();
  associatedData.fill(0);
  const { output } = await through(first, [counting(50)]);
  expectSameBytes((await through(second, [output])).output, counting(50));
  expect(() => encryptStream(doomed)).toThrow(lwcError("KEY_DESTROYED"));
});

test.each([encryptStream, decryptStream])("%o refuses what is not bytes", async (create) => {
  for (const [chunk, reason] of [
    ["text", /not a string/],
    ["", /not a string/],
    [new Uint16Array(1), /Uint16Array/],
    [7, /number/],
  ]) {
    expect((await through(create(key), [chunk])).error).toEqual(
      lwcError("INVALID_ARGUMENT", reason),
    );
  }
  const sink = new Writable({ write: (_, __, done) => done() });
  await expect(pipeline(Readable.from(["text"]), create(key), sink)).rejects.toEqual(
    lwcError("INVALID_ARGUMENT"),
  );
});

test.each([1000, 65536, 300_000])(
  "a source in pipeline may reuse its buffer of %i bytes",
  async (length) => {
    function* reusing(bytes: Uint8Array) {
      const buffer = new Uint8Array(length);
      for (const piece of cut(bytes, length)) {
        buffer.set(piece);
        yield buffer.subarray(0, piece.length);
      }
    }
    async function piped(bytes: Uint8Array, transform) {
      const parts = [];
      await nextTurn();
      await pipeline(
        reusing(bytes),
        transform,
        new Writable({ write: (part, _, done) => setImmediate(done, void parts.push(part)) }),
      );
      return Buffer.concat(parts);
    }
    expectSameBytes(
      await piped(await piped(message, encryptStream(key)), decryptStream(key)),
      message,
    );
  },
);

test("a chunk that is given away during its write is an error, not a shorter stream", async () => {
  const chunk = new Uint8Array(7e7);
  const pending = through(encryptStream(key), [chunk]);
  await nextTurn();
  structuredClone(chunk, { transfer: [chunk.buffer] });
  expect((await pending).error).toEqual(lwcError("INVALID_ARGUMENT", /detached/));
});

test.each([
  [() => encryptStream(counting(16)), /^key .* not a Uint8Array/],
  [() => encryptStream(key, { chunkSize: 1000 }), /power of two .* not 1000/],
  [() => encryptStream(key, { chunkSize: "256" }), /not a string/],
  [() => encryptStream(key, { associatedData: "a" }), /^associatedData/],
  [() => decryptStream(key, { chunkSize: 256 }), /unknown property "chunkSize"/],
  [() => decryptRange(key, stream, -1, 5), /^start/],
  [() => decryptRange(key, stream, 0), /^end/],
  [() => decryptRange(key, stream, 6, 5), /less than start/],
  [() => decryptRange(key, "file.lwc", 0, 5), /^source .* not a string/],
  [() => decryptRange(key, { size: 500, read: () => stream }, 0, 5), /when asked for 84/],
  [() => streamLength("aes", 5), /^algorithm/],
])("misshapen arguments are refused (%#)", async (call, reason) => {
  await expect(async () => call()).rejects.toEqual(lwcError("INVALID_ARGUMENT", reason));
});

describe("decryptRange", () => {
  test("reads the header, the last chunk and its own chunks, once each", async () => {
    const read = vi.fn((offset, length) => stream.subarray(offset, offset + length));
    await decryptRange(key, { size: stream.length, read }, 65536 + 9, 3 * 65536);
    expect(read.mock.calls).toEqual([
      [0, 84],
      [84 + 76 * 65552, (5e6 % 65536) + 16],
      [84 + 65552, 2 * 65552],
    ]);
  });

  test("reads a Blob with small chunks", async () => {
    const { output } = await through(encryptStream(key, { chunkSize: 256 }), [message]);
    expectSameBytes(
      await decryptRange(key, new Blob([output]), 300, 2e6),
      message.subarray(300, 2e6),
    );
  });

  test.each(
    [
      ["a cut between chunks", stream.subarray(0, 84 + 9 * 65552), "TRUNCATED"],
      ["a cut far from the range", stream.subarray(0, -1), "AUTHENTICATION_FAILED"],
      [
        "a flip in its chunk, outside the range",
        withBitFlipped(stream, 8000),
        "AUTHENTICATION_FAILED",
      ],
      ["a flipped salt", withBitFlipped(stream, 100), "WRONG_KEY"],
      ["an empty file", new Blob([]), "TRUNCATED"],
      ["a foreign file", message, "UNSUPPORTED_FORMAT"],
      [
        "a source that shrank",
        { size: 6e6, read: (at, length) => stream.subarray(at, at + length) },
        "TRUNCATED",
      ],
      [
        "2^32 chunks",
        { size: 84 + (2 ** 32 - 1) * 65552 + 16, read: () => stream.subarray(0, 84) },
        "TOO_LARGE",
      ],
    ].map(([what, source, code]) => ({ what, source, code })),
  )("refuses $what", async ({ source, code }) => {
    await expect(decryptRange(key, source, 0, 10)).rejects.toEqual(lwcError(code));
  });

  test("names both algorithms when they differ", async () => {
    await expect(decryptRange(await dumbo.importKey(counting(16)), stream, 0, 1)).rejects.toEqual(
      lwcError("WRONG_KEY", /delirium.*dumbo/),
    );
  });

  test("many calls share one listener on a signal", async () => {
    const { signal } = new AbortController();
    const calls = Array.from({ length: 20 }, () => decryptRange(key, stream, 0, 1, { signal }));
    expect(getEventListeners(signal, "abort")).toHaveLength(1);
    await Promise.all(calls);
    expect(getEventListeners(signal, "abort")).toHaveLength(0);
  });

  test("stops at an abort, even while its source hangs", async () => {
    const source = { size: 1000, read: () => new Promise(() => {}) };
    await expect(
      decryptRange(key, source, 0, 1, { signal: AbortSignal.timeout(5) }),
    ).rejects.toMatchObject({ name: "TimeoutError" });
  });
});

test("the header and the size helpers describe real streams", async () => {
  const key = await dumbo.importKey(counting(16));
  for (const length of [0, 511, 512, 1500]) {
    const { output } = await through(encryptStream(key, { chunkSize: 512 }), [counting(length)]);
    expect(await readStreamHeader(new Blob([output]))).toEqual({
      version: 1,
      algorithm: "dumbo",
      chunkSize: 512,
      tagLength: 8,
      headerLength: 76,
    });
    expect(streamLength("dumbo", length, 512)).toBe(output.length);
    expect(streamPlaintextLength("dumbo", output.length, 512)).toBe(length);
  }
  expect(streamLength("delirium", message.length)).toBe(stream.length);
  expect(() => streamLength("dumbo", 256 * (2 ** 32 - 1), 256)).toThrow(lwcError("TOO_LARGE"));
  await expect(readStreamHeader(stream.subarray(0, 83))).rejects.toEqual(lwcError("TRUNCATED"));
});

test("one write of 500 MB goes through in little more memory than its own", () => {
  const report = runScript(`
    import { createHash } from "node:crypto";
    import { delirium } from "elephant-lwc";
    import { decryptStream, encryptStream } from "elephant-lwc/stream";
    const key = await delirium.importKey(delirium.generateKey());
    const large = Buffer.alloc(5e8, "a pattern of odd length");
    const before = process.memoryUsage.rss();
    const hash = createHash("sha256");
    const opened = ReadableStream.from([large]).pipeThrough(encryptStream(key)).pipeThrough(decryptStream(key));
    let growth = 0;
    for await (const bytes of opened) {
      hash.update(bytes);
      growth = Math.max(growth, process.memoryUsage.rss() - before);
    }
    console.log(JSON.stringify({ growth, isSame: hash.digest().equals(createHash("sha256").update(large).digest()) }));
  `);
  expect(report.isSame).toBe(true);
  expect(report.growth).toBeLessThan(150e6);
});

const ABANDONED = IS_ENDURANCE ? 100_000 : 20_000;

test(`${ABANDONED} abandoned streams leave nothing behind`, () => {
  const source = `
    import { delirium } from "elephant-lwc";
    import { decryptStream, encryptStream } from "elephant-lwc/stream";
    const key = await delirium.importKey(delirium.generateKey());
    async function memoryAfter(pairs) {
      for (let i = 0; i < pairs; i++) {
        const { readable, writable } = encryptStream(key, { chunkSize: 256 });
        await writable.getWriter().write(new Uint8Array(300));
        await decryptStream(key).writable.getWriter().write((await readable.getReader().read()).value);
      }
      for (let i = 0; i < 3; i++) await new Promise((resolve) => setTimeout(resolve, 10, gc()));
      const { heapUsed, external } = process.memoryUsage();
      return heapUsed + external;
    }
    const before = await memoryAfter(2000);
    console.log(await memoryAfter(${ABANDONED / 2}) - before);
  `;
  expect(runScript(source, ["--expose-gc"])).toBeLessThan(800_000);
});
