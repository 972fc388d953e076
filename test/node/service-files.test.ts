import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { withBitFlipped } from "../support/conformance.js";
import { answerTo, newFolder, start, statusesIn, wire } from "../support/service.js";
import { FASTEST } from "../support/settings.js";
import { counting, seededBytes, sha256 } from "../support/vectors.js";

const service = await start(newFolder(), ["--max-upload", "3000000"]);
const { begin, incoming, pathOnDisk, raw, send, statusOf } = service;
const file = seededBytes("upload", 2_500_000);
const textOf = async (path) => String((await send("GET", path)).body);
await send("PUT", "/files/a", "0123456789abcdef");
await send("PUT", "/files/a.bin", file);

test("it listens on loopback by default, and names its back end apart from its output", async () => {
  expect(service.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  await expect
    .poll(service.errors)
    .toContain(`Serving devices 0-65535 on the ${FASTEST} back end.\n`);
  expect(service.delivered()).toEqual([]);
});

test("an upload lies encrypted on disk", () =>
  expect(readFileSync(pathOnDisk("a.bin")).includes(Buffer.from(file.subarray(0, 16)))).toBe(
    false,
  ));

test("an upload that is too large or abandoned leaves nothing", async () => {
  const declared = begin("PUT", "/files/large", { "content-length": 3_000_001 });
  declared.flushHeaders();
  expect((await answerTo(declared)).status).toBe(413);
  const chunked = begin("PUT", "/files/large");
  chunked.write(Buffer.alloc(3_000_001));
  expect((await answerTo(chunked)).status).toBe(413);

  const abandoned = begin("PUT", "/files/large");
  abandoned.write(file);
  await expect.poll(incoming).toHaveLength(1);
  abandoned.destroy();
  await expect.poll(incoming).toEqual([]);
  expect(await statusOf("GET", "/files/large")).toBe(404);
});

test("a file that was swapped or damaged on disk is not served, and can be replaced", async () => {
  await send("PUT", "/files/b", file);
  const stored = readFileSync(pathOnDisk("b"));
  writeFileSync(pathOnDisk("c"), stored);
  expect(await statusOf("GET", "/files/c")).toBe(500);
  writeFileSync(pathOnDisk("b"), withBitFlipped(stored, 8 * 1000));
  expect(await statusOf("GET", "/files/b")).toBe(500);
  writeFileSync(pathOnDisk("b"), withBitFlipped(stored, 8 * 1_500_000));
  await expect(send("GET", "/files/b")).rejects.toThrow(/aborted/);
  expect(await statusOf("PUT", "/files/c", "new", { "if-match": "*" })).toBe(201);
});

describe("ranges", () => {
  test.each([
    ["", 200, 0, 2.5e6],
    ["bytes=0-0", 206, 0, 1],
    ["Bytes=0-9", 206, 0, 10],
    ["bytes=65000-2200000", 206, 65000, 2200001],
    ["bytes=2400000-99999999999999999999999", 206, 2.4e6, 2.5e6],
    ["bytes=-10", 206, 2499990, 2.5e6],
    ["BYTES=-9999999", 206, 0, 2.5e6],
    ["bytes=, 5-6 ,", 206, 5, 7],
    ["bytes=5-6,3000000-", 206, 5, 7],
    ["bytes=0-1,5-6", 200, 0, 2.5e6],
    ["items=a", 200, 0, 2.5e6],
    ["items=3000000-", 200, 0, 2.5e6],
  ])("%j gives %i", async (range, status, from, to) => {
    const answer = await send("GET", "/files/a.bin", undefined, { range });
    expect([answer.status, sha256(answer.body), answer.headers["content-range"]]).toEqual([
      status,
      sha256(file.subarray(from, to)),
      status === 206 ? `bytes ${from}-${to - 1}/2500000` : undefined,
    ]);
  });

  test.each([
    ["bytes=16-", 416, "bytes */16"],
    ["bytes=-0", 416, "bytes */16"],
    ["bytes=x", 400, undefined],
    ["bytes=", 400, undefined],
    ["bytes", 400, undefined],
  ])("%j is refused with %i", async (range, ...expected) => {
    const { status, headers } = await send("GET", "/files/a", undefined, { range });
    expect([status, headers["content-range"]]).toEqual(expected);
  });

  test("an empty upload comes back empty, and only a suffix is within it", async () => {
    await send("PUT", "/files/empty");
    const empty = { status: 200, body: Buffer.alloc(0) };
    expect(await send("GET", "/files/empty")).toMatchObject(empty);
    expect(await send("GET", "/files/empty", undefined, { range: "bytes=-5" })).toMatchObject(
      empty,
    );
    expect(await statusOf("GET", "/files/empty", undefined, { range: "bytes=0-" })).toBe(416);
  });

  test("HEAD has the header fields of GET, no range and no body", async () => {
    const [got, head] = await Promise.all([
      raw(wire("GET /files/a")),
      raw(wire("HEAD /files/a", "Range: bytes=0-1")),
    ]);
    const undated = (text) => text.replace(/^Date: .*/m, "");
    expect(`${undated(head)}0123456789abcdef`).toBe(undated(got));
    expect(await raw(wire("HEAD /files/absent"))).toMatch(/^HTTP\/1.1 404 .*\r\n\r\n$/s);
  });
});

describe("conditions", () => {
  const PAST = "Sun, 06 Nov 1994 08:49:37 GMT";
  const RANGE = "bytes=0-0";

  // TAG and DATE stand for those of the file.
  test.each([
    [{ "if-none-match": "*" }, 304, 412],
    [{ "if-none-match": "TAG" }, 304, 412],
    [{ "if-none-match": '"a,b", ,W/TAG' }, 304, 412],
    [{ "if-none-match": '"other"' }, 200, 201],
    [{ "if-none-match": "unquoted" }, 200, 400],
    [{ "if-match": "*" }, 200, 201],
    [{ "if-match": '"other", TAG' }, 200, 201],
    [{ "if-match": '"other"' }, 412, 412],
    [{ "if-match": "W/TAG" }, 412, 412],
    [{ "if-match": "" }, 412, 412],
    [{ "if-match": '"other"', "if-none-match": "TAG" }, 412, 412],
    [{ "if-unmodified-since": "DATE" }, 200, 201],
    [{ "if-unmodified-since": PAST }, 412, 412],
    [{ "if-unmodified-since": "Sunday, 06-Nov-94 08:49:37 GMT" }, 412, 412],
    [{ "if-unmodified-since": "Sun Nov  6 08:49:37 1994" }, 412, 412],
    [{ "if-unmodified-since": "1" }, 200, 201],
    [{ "if-unmodified-since": PAST, "if-match": "TAG" }, 200, 201],
    [{ "if-modified-since": "DATE" }, 304, 201],
    [{ "if-modified-since": PAST }, 200, 201],
    [{ "if-modified-since": "DATE", "if-none-match": '"other"' }, 200, 201],
    [{ range: RANGE, "if-range": "TAG" }, 206, 201],
    [{ range: RANGE, "if-range": "W/TAG" }, 200, 201],
    [{ range: RANGE, "if-range": "DATE" }, 200, 201],
    [{ range: "bytes=99-", "if-range": '"other"' }, 200, 201],
    [{ range: "bytes=99-", "if-none-match": "TAG" }, 304, 412],
  ])("%j gives %i to GET and %i to PUT", async (fields, forGet, forPut) => {
    const { etag } = (await send("PUT", "/files/if", "old")).headers;
    const date = (await send("HEAD", "/files/if")).headers["last-modified"];
    const headers = Object.entries(fields).map(([name, value]) => [
      name,
      value.replace("TAG", etag).replace("DATE", date),
    ]);
    const got = await send("GET", "/files/if", undefined, Object.fromEntries(headers));
    const put = await send("PUT", "/files/if", "new", Object.fromEntries(headers));
    expect([got.status, put.status]).toEqual([forGet, forPut]);
    expect(got.headers.etag).toBe(forGet === 412 ? undefined : etag);
    expect(await textOf("/files/if")).toBe(forPut === 201 ? "new" : "old");
  });

  test("If-Match fails where there is no file, but a 404 comes first", async () => {
    expect(await statusOf("PUT", "/files/absent", "new", { "if-match": "*" })).toBe(412);
    expect(await statusOf("GET", "/files/absent", undefined, { "if-match": "*" })).toBe(404);
  });

  test("of uploads that race under one condition, exactly one wins", async () => {
    let condition = { "if-none-match": "*" };
    for (let round = 0; round < 3; round++) {
      const racers = Array.from({ length: 12 }, () => begin("PUT", "/files/race", condition));
      for (const racer of racers) racer.write("racer ");
      // All have passed the first check.
      await expect.poll(incoming).toHaveLength(racers.length);
      const answers = await Promise.all(racers.map((racer, i) => answerTo(racer.end(`${i}`))));
      const statuses = answers.map(({ status }) => status);
      expect(statuses.toSorted()).toEqual([201, ...Array(11).fill(412)]);
      const winner = statuses.indexOf(201);
      expect([await textOf("/files/race"), incoming()]).toEqual([`racer ${winner}`, []]);
      condition = { "if-match": answers[winner].headers.etag };
    }
  });
});

describe("the request's head", () => {
  test.each([
    ["GET /files/%61", 200],
    ["GET /%66iles/a?b=%", 200],
    ["GET http://test/files/a", 200],
    ["GET HTTPS://[::1]:8/files/%61?b", 200],
    ["GET http://user@test/files/a", 400],
    ["GET http:///files/a", 400],
    ["GET http://test", 404],
    ["GET /files%2Fa", 404],
    ["GET /files/%2561", 400],
    ["GET /files/absent", 404],
    ["GET //[", 404],
    ["POST /packets/", 404],
    ["OPTIONS *", 204],
    ...[
      "",
      "..",
      "../counters",
      "..%2fcounters",
      "%2e%2e",
      "a/b",
      "a\\b",
      "%",
      "%ff",
      "a%0a",
      "a".repeat(101),
    ].map((name) => [`PUT /files/${name}`, 400]),
  ])("%s gives %i", async (line, status) =>
    expect(statusesIn(await raw(wire(line)))).toEqual([status]),
  );

  test.each([
    ["GET /files/a HTTP/1.0\r\n\r\n", 200],
    ["GET /files/a HTTP/1.1\r\nHost:\r\n\r\n", 200],
    ["GET /files/a HTTP/1.1\r\n\r\n", 400],
    ["GET /files/a HTTP/1.1\r\nHost: a/b\r\n\r\n", 400],
    ["GET /files/a HTTP/1.1\nHost: a\n\n", 400],
    ["GET /files/a HTTP/2.0\r\nHost: a\r\n\r\n", 505],
    ["PUT /files/a HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400],
    [wire("GET /files/a", "host: second"), 400],
    [wire("GET /files/a", `Long: ${"a".repeat(17_000)}`), 431],
    [wire("PUT /files/a", "Expect: more"), 417],
    [wire("PUT /files/a", "Content-Range: bytes 0-0/16"), 400],
    [wire("PUT /files/a", "Content-Length: 1", "Transfer-Encoding: chunked"), 400],
    [`${wire("PUT /files/a", "Transfer-Encoding: gzip, chunked")}0\r\n\r\n`, 501],
    [`${wire("PUT /files/a", "Content-Length: 5")}cut`, 400],
    [wire("POST /packets", "If-Match: *"), 412],
  ])("case %# gets its status, and leaves the file", async (text, status) => {
    expect(statusesIn(await raw(text))).toEqual([status]);
    expect(await textOf("/files/a")).toBe("0123456789abcdef");
  });

  test.each([
    ["GET", "/packets", "POST"],
    ["PUT", "/packets/bulk", "POST"],
    ["DELETE", "/files/a", "GET, HEAD, PUT"],
  ])("%s %s gives 405 and the methods", async (method, path, allow) =>
    expect(await send(method, path)).toMatchObject({ status: 405, headers: { allow } }),
  );

  test("100 Continue is sent only for a body that is wanted", async () => {
    const ask = async (name, ...fields) => {
      const socket = service.socket();
      socket.write(wire(`PUT /files/${name}`, "Expect: 100-Continue", ...fields));
      const [text] = await once(socket, "data");
      socket.destroy();
      return statusesIn(String(text));
    };
    expect(await ask("a", "Content-Length: 1")).toEqual([100]);
    expect(await ask("a", "Content-Length: 1", "If-None-Match: *")).toEqual([412]);
    expect(await ask("a", "Content-Length: 3000001")).toEqual([413]);
    expect(await ask(".a", "Content-Length: 1")).toEqual([400]);
  });

  test("a client that sends all of a refused body still reads the refusal", async () => {
    const head = wire("PUT /files/a", "If-None-Match: *", `Content-Length: ${file.length}`);
    const text = await raw(
      Buffer.concat([Buffer.from(head), file, Buffer.from(wire("GET /files/a"))]),
    );
    expect(statusesIn(text)).toEqual([412]);
  });

  test("pipelined requests take effect in order", async () => {
    const step = (i) =>
      `${wire("PUT /files/p", "Content-Length: 4")}<${10 + i}>${wire("GET /files/p")}`;
    const steps = [...counting(30)];
    const text = await raw(steps.map(step).join(""));
    expect(text.match(/<\d+>/g)).toEqual(steps.map((i) => `<${10 + i}>`));
  });
});
