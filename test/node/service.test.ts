import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { deviceKey } from "../../demo/service/keys.js";
import { launch } from "../../demo/service/launch.js";
import { makePacket } from "../../demo/service/packet.js";
import { withBitFlipped } from "../support/conformance.js";
import { counting, hex, seededBytes, sha256 } from "../support/vectors.js";

const master = counting(32);
const folder = mkdtempSync(join(tmpdir(), "lwc-service-"));
const start = () => launch(master, folder, ["--max-upload", "3000000"]);
const file = seededBytes("upload", 2_500_000);
const incoming = () => readdirSync(join(folder, "incoming"));
const pathOnDisk = (name: string) => join(folder, "files", `${hex(Buffer.from(name))}.lwc`);
let service = await start();

afterAll(async () => {
  await service.kill();
  rmSync(folder, { recursive: true });
});

/** Unlike fetch, it sends the path as it is. */
function begin(method: string, path: string, headers = {}) {
  return request(service.url, { method, path, headers, agent: false }).on("error", () => {});
}

async function answerTo(sent) {
  const [response] = await once(sent, "response");
  return {
    status: response.statusCode,
    headers: response.headers,
    body: Buffer.concat(await response.toArray()),
  };
}

const send = (method, path, body?, headers?) => answerTo(begin(method, path, headers).end(body));
const statusOf = async (...args) => (await send(...args)).status;
const post = (body) => statusOf("POST", "/packets", body);
const packet = async (device: number, counter: bigint, keyOf = device) =>
  makePacket(await deviceKey(master, keyOf), device, counter, counting(64));

test("it listens on loopback by default", () =>
  expect(service.url).toMatch(/^http:\/\/127\.0\.0\.1:/));

test("in a crowd, each genuine packet is accepted once and each forgery refused", async () => {
  const packets = await Promise.all(
    Array.from({ length: 40 }, (_, device) => packet(100 + device, 0n)),
  );
  const statuses = await Promise.all(
    packets.map((good) => Promise.all([withBitFlipped(good, 200), good, good].map(post))),
  );
  expect(statuses.map((each) => each.sort())).toEqual(packets.map(() => [204, 403, 409]));
});

test("counters may be out of order within the window, and a forgery does not move it", async () => {
  expect(await post(await packet(1, 10_000n, 2))).toBe(403);
  for (const [counter, status] of [
    [100n, 204],
    [37n, 204],
    [36n, 409],
    [37n, 409],
    [110n, 204],
    [100n, 409],
    [2n ** 64n - 1n, 204],
    [111n, 409],
  ]) {
    expect(await post(await packet(1, counter)), `${counter}`).toBe(status);
  }
});

test.each([
  ["POST", "/packets", counting(27), 400],
  ["POST", "/packets", Buffer.alloc(40, 0xff), 400],
  ["POST", "/packets", counting(2049), 413],
  ["GET", "/packets", undefined, 405],
  ["DELETE", "/files/a", undefined, 405],
  ["GET", "/files/absent", undefined, 404],
  ["GET", "//[", undefined, 404],
  ...["", "..", "../counters", "..%2fcounters", "a/b", "a\\b", "%", "a".repeat(101)].map((name) => [
    "PUT",
    `/files/${name}`,
    counting(5),
    400,
  ]),
])("%s %s is refused (%#)", async (method, path, body, status) => {
  expect(await statusOf(method, path, body)).toBe(status);
});

test("an upload lies encrypted on disk, and comes back whole or in ranges", async () => {
  expect(await statusOf("PUT", "/files/a.bin", file)).toBe(201);
  expect(readFileSync(pathOnDisk("a.bin")).includes(Buffer.from(file.subarray(0, 16)))).toBe(false);
  expect((await send("HEAD", "/files/a.bin")).headers["content-length"]).toBe("2500000");
  for (const [range, status, from, to] of [
    ["", 200, 0, 2.5e6],
    ["bytes=0-0", 206, 0, 1],
    ["bytes=65000-2200000", 206, 65000, 2200001],
    ["bytes=2400000-9999999", 206, 2.4e6, 2.5e6],
    ["bytes=-10", 206, 2499990, 2.5e6],
    ["bytes=-9999999", 206, 0, 2.5e6],
    ["bytes=0-1,5-6", 200, 0, 2.5e6],
  ]) {
    const answer = await send("GET", "/files/a.bin", undefined, { range });
    expect([answer.status, sha256(answer.body)], range).toEqual([
      status,
      sha256(file.subarray(from, to)),
    ]);
    expect(answer.headers["content-range"]).toBe(
      status === 206 ? `bytes ${from}-${to - 1}/2500000` : undefined,
    );
  }
  expect(await statusOf("GET", "/files/a.bin", undefined, { range: "bytes=2500000-" })).toBe(416);
  expect(await statusOf("GET", "/files/a.bin", undefined, { range: "bytes=x" })).toBe(400);
});

test.runIf(process.platform === "linux")(
  "a client that leaves with requests queued leaves no file open",
  async () => {
    const openUploads = () =>
      String(spawnSync("ls", ["-l", `/proc/${service.pid}/fd`]).stdout).match(/\.lwc/g) ?? [];
    const socket = connect(new URL(service.url).port, "127.0.0.1");
    socket.write("GET /files/a.bin HTTP/1.1\r\nHost: test\r\n\r\n".repeat(8));
    await vi.waitFor(() => expect(openUploads().length).toBeGreaterThan(1), { timeout: 60_000 });
    socket.destroy();
    await vi.waitFor(() => expect(openUploads()).toEqual([]), { timeout: 5000 });
  },
);

test("an empty upload comes back empty", async () => {
  await send("PUT", "/files/empty");
  expect(await send("GET", "/files/empty")).toMatchObject({ status: 200, body: Buffer.alloc(0) });
});

test("an upload that is too large or abandoned leaves nothing", async () => {
  const declared = begin("PUT", "/files/large", { "content-length": 3_000_001 });
  declared.flushHeaders();
  expect((await answerTo(declared)).status).toBe(413);
  const chunked = begin("PUT", "/files/large");
  chunked.write(Buffer.alloc(3_000_001));
  expect((await answerTo(chunked)).status).toBe(413);

  const abandoned = begin("PUT", "/files/large");
  abandoned.write(file);
  await vi.waitFor(() => expect(incoming()).toHaveLength(1), { timeout: 60_000 });
  abandoned.destroy();
  await vi.waitFor(() => expect(incoming()).toEqual([]), { timeout: 60_000 });
  expect(await statusOf("GET", "/files/large")).toBe(404);
});

test("a file that was swapped or damaged on disk is not served", async () => {
  await send("PUT", "/files/b", file);
  const stored = readFileSync(pathOnDisk("b"));
  writeFileSync(pathOnDisk("c"), stored);
  expect(await statusOf("GET", "/files/c")).toBe(500);
  writeFileSync(pathOnDisk("b"), withBitFlipped(stored, 8 * 1_500_000));
  await expect(send("GET", "/files/b")).rejects.toThrow(/aborted/);
});

test("a kill loses nothing that was acknowledged, and lets no replay in", async () => {
  expect([await statusOf("PUT", "/files/kept", file), await post(await packet(7, 5n))]).toEqual([
    201, 204,
  ]);
  begin("PUT", "/files/kept").write(counting(100_000));
  await vi.waitFor(() => expect(incoming()).toHaveLength(1), { timeout: 60_000 });
  await service.kill();
  writeFileSync(join(folder, "incoming", "not ours"), "");
  service = await start();
  expect(sha256((await send("GET", "/files/kept")).body)).toBe(sha256(file));
  expect([await post(await packet(7, 5n)), await post(await packet(7, 4n))]).toEqual([409, 204]);
  expect(incoming()).toEqual(["not ours"]);
});

test("the load script reports a rate and a latency", () => {
  const args = ["--import", "tsx", "demo/service/load.ts", "--seconds", "1", "--devices", "4"];
  expect(execFileSync(process.execPath, args, { encoding: "utf8" })).toMatch(
    /[1-9]\d* packets a second.*99th percentile/,
  );
});
