import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { deviceKey } from "../../demo/service/keys.js";
import { makePacket } from "../../demo/service/packet.js";
import {
  answerTo,
  master,
  newFolder,
  packet,
  start,
  statusesIn,
  wire,
} from "../support/service.js";

const isLinux = process.platform === "linux";
/** Far more than the kernel's buffers hold. */
const BIG = Buffer.alloc(30e6);
const GET_BIG = wire("GET /files/big");

const [patient, strict] = await Promise.all([
  start(newFolder(), ["--grace", "600"]),
  start(newFolder(), ["--grace", "1", "--min-rate", "1000"]),
]);

const openUploads = ({ pid }) =>
  String(spawnSync("ls", ["-l", `/proc/${pid}/fd`]).stdout).match(/\.lwc/g)?.length ?? 0;
const peakMebibytes = ({ pid }) =>
  /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024;

/** Connections that send `text`. */
const crowd = (service, count, text) =>
  Array.from({ length: count }, () => {
    const socket = service.socket();
    socket.write(text);
    return socket;
  });

function leave(sockets) {
  for (const socket of sockets) socket.destroy();
}

describe.runIf(isLinux)("clients that read nothing", async () => {
  await Promise.all([patient, strict].map((service) => service.send("PUT", "/files/big", BIG)));

  test("400 pipelined downloads hold one file open, until their client leaves", async () => {
    const sockets = crowd(patient, 1, GET_BIG.repeat(400));
    await once(sockets[0], "readable");
    await patient.send("GET", "/files/absent");
    expect(openUploads(patient)).toBe(1);
    leave(sockets);
    await expect.poll(() => openUploads(patient)).toBe(0);
  });

  test("many long pipelines take little memory, and packets still get in", async () => {
    const before = peakMebibytes(patient);
    const sockets = crowd(patient, 300, GET_BIG.repeat(3000));
    // All past the limit of 256 are closed.
    await expect
      .poll(() => sockets.filter(({ closed, readableEnded }) => closed || readableEnded).length)
      .toBe(44);
    await expect.poll(() => openUploads(patient)).toBe(128);
    expect(await patient.post(await packet(0, 0n))).toBe(204);
    // Parsing one read from each would take twice this.
    expect(peakMebibytes(patient) - before).toBeLessThan(300);
    leave(sockets);
    await expect.poll(() => openUploads(patient)).toBe(0);
  });

  test("a download that is not read is ended", async () => {
    const [socket] = crowd(strict, 1, GET_BIG);
    await once(socket, "readable");
    await expect.poll(() => openUploads(strict)).toBe(0);
    expect(Buffer.concat(await socket.toArray()).length).toBeLessThan(BIG.length);
  });
});

test("a pipeline of any length is answered in full to a client that reads", async () => {
  await patient.send("PUT", "/files/small", BIG.subarray(0, 100_000));
  const round = wire("GET /files/small") + wire("GET /nowhere").repeat(99);
  const statuses = statusesIn(await patient.raw(round.repeat(50)));
  expect(statuses).toEqual(Array.from({ length: 5000 }, (_, i) => (i % 100 ? 404 : 200)));
});

test.each([
  ["POST /packets/bulk", 32],
  ["PUT /files/crowded", 128],
])("%s takes %i bodies at once, lets 256 wait and refuses the rest", async (line, seats) => {
  const head = wire(line, "Content-Length: 2", "Expect: 100-continue", "Connection: close");
  const sockets = crowd(patient, seats + 256 + 3, head);
  const heard = sockets.map(() => "");
  for (const [i, socket] of sockets.entries())
    socket.on("data", (text) => heard.splice(i, 1, heard[i] + text));
  const count = (pattern) => heard.filter((text) => pattern.test(text)).length;
  await expect.poll(() => [count(/ 100 /), count(/ 429 .*Retry-After/s)]).toEqual([seats, 3]);

  // Those that leave give up their seats or their places.
  const served = sockets.filter((_, i) => !heard[i].includes(" 429 "));
  const staying = served.filter((_, i) => i % 8 === 0);
  leave(sockets.filter((socket) => !staying.includes(socket)));
  for (const socket of staying) socket.write("\0\0");
  await expect.poll(() => count(/ 20[01] /)).toBe(staying.length);
});

test("connections past the limit are closed, and no others", async () => {
  const service = await start(newFolder(), ["--max-connections", "2"]);
  const sockets = crowd(
    service,
    2,
    wire("POST /packets", "Content-Length: 1", "Expect: 100-continue"),
  );
  await Promise.all(sockets.map((socket) => once(socket, "data")));
  await expect(service.post("")).rejects.toThrow();
  expect(statusesIn(String(await sockets[0].end("x").toArray()))).toEqual([400]);
});

test("output that nobody reads holds the packets up, and output that is closed does not", async () => {
  const service = await start();
  service.output.pause();
  const key = await deviceKey(master, 0);
  let counter = 10n ** 19n;
  const next = () => makePacket(key, 0, counter++, new Uint8Array(0));
  let answer: Promise<number[]>;
  // Each prints 192 kB.
  for (let bodies = 0; ; bodies++) {
    expect(bodies).toBeLessThan(60);
    answer = service.postBulk(Array.from({ length: 4000 }, next));
    if ((await Promise.race([answer, setTimeout(1000, "held")])) === "held") break;
  }
  service.output.destroy();
  expect([new Set(await answer), await service.post(next())]).toEqual([new Set([204]), 204]);
});

describe.concurrent("slow senders", () => {
  /** Sends `piece` ten times a second until the service says something. */
  async function trickle(first, piece) {
    const [socket] = crowd(strict, 1, first);
    const timer = setInterval(() => socket.write(piece), 100);
    const [text] = await once(socket, "data").finally(() => clearInterval(timer));
    socket.destroy();
    return statusesIn(String(text));
  }

  test.for([
    ["a head", "GET /files/a HTTP/1.1\r\nHost: ", 1],
    ["a packet", wire("POST /packets", "Content-Length: 2048"), 1],
    [
      "a bulk body above the minimum rate",
      wire("POST /packets/bulk", "Content-Length: 1000000"),
      500,
    ],
    ["an upload", wire("PUT /files/slow", "Content-Length: 1000000"), 10],
    [
      "an upload that began fast",
      wire("PUT /files/slow", "Content-Length: 9000000") + "a".repeat(1e6),
      10,
    ],
  ])("%s that trickles gets 408", async ([, first, bytes], { expect }) =>
    expect(await trickle(first, "a".repeat(bytes))).toEqual([408]),
  );

  test("an upload that keeps the rate may outlast every deadline", async ({ expect }) => {
    const upload = strict.begin("PUT", "/files/steady");
    const answer = answerTo(upload);
    for (let i = 0; i < 35; i++) {
      upload.write("a".repeat(5000));
      await setTimeout(100);
    }
    upload.end();
    expect((await answer).status).toBe(201);
  });
});

test("none of that was an error, or left anything behind", async () => {
  for (const service of [patient, strict]) {
    await expect.poll(service.incoming).toEqual([]);
    expect(service.errors()).toMatch(/^Serving .*\n$/);
  }
});
