import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { deviceKey, fingerprintOf } from "../../demo/service/keys.js";
import { makeBulk, makePacket } from "../../demo/service/packet.js";
import { openCounters } from "../../demo/service/packets/counters.js";
import { Gateway } from "../../demo/service/packets/gateway.js";
import { withBitFlipped } from "../support/conformance.js";
import { faultyDisk, master, newFolder, packet, start } from "../support/service.js";
import { counting } from "../support/vectors.js";

const disk = faultyDisk();
const service = await start(newFolder(), [], disk);
const { post, postBulk, statusOf } = service;
const linesOf = (from, device) =>
  from.delivered().filter((line) => line.startsWith(`device ${device},`));

test("in a crowd, each genuine packet is accepted once and each forgery refused", async () => {
  const packets = await Promise.all(
    Array.from({ length: 40 }, (_, device) => packet(100 + device, 0n)),
  );
  const statuses = await Promise.all(
    packets.map(async (good) =>
      (await Promise.all([post(withBitFlipped(good, 200)), post(good), postBulk([good])])).flat(),
    ),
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

test("each packet of a bulk body gets the status that it would get alone", async () => {
  const casesFor = async (device) => {
    const key = await deviceKey(master, device);
    const sized = (counter, length) => makePacket(key, device, counter, counting(length - 28));
    return [
      [sized(5n, 28), 204],
      [sized(5n, 28), 409],
      [counting(0), 400],
      [sized(6n, 28).subarray(0, 27), 400],
      [Buffer.alloc(40, 0xff), 400],
      [withBitFlipped(sized(6n, 99), 300), 403],
      [sized(6n, 2049), 413],
      [sized(6n, 2048), 204],
    ];
  };
  for (const [bytes, status] of await casesFor(2)) expect(await post(bytes)).toBe(status);
  const cases = await casesFor(65535);
  expect(await postBulk(cases.map(([bytes]) => bytes))).toEqual(cases.map(([, status]) => status));
  await expect
    .poll(() => linesOf(service, 65535))
    .toEqual(["device 65535, packet 5: 0 bytes", "device 65535, packet 6: 2020 bytes"]);
});

test("a bulk body that is cut or past a limit is refused whole", async () => {
  const good = await packet(3, 0n);
  const two = makeBulk([good, good]);
  for (const length of [two.length - 1, two.length / 2 + 2, two.length / 2 + 1])
    expect(await statusOf("POST", "/packets/bulk", two.subarray(0, length))).toBe(400);
  expect(await postBulk(Array(4097).fill(good))).toBe(413);
  const filler = Array(16).fill(counting(65534));
  expect(await postBulk([good, ...filler])).toBe(413);
  expect(await postBulk(filler)).toEqual(filler.map(() => 413));
  expect(await postBulk([])).toEqual([]);
  expect(await postBulk(Array(4096).fill(good))).toEqual([204, ...Array(4095).fill(409)]);
});

test("an answer comes only after its counters, or its upload and its name, are on disk", async () => {
  const packets = [await packet(4, 0n), await packet(60_000, 0n)];
  disk.set("slow");
  disk.takeTrace();
  expect(await postBulk(packets)).toEqual([204, 204]);
  expect(disk.takeTrace()).toEqual(["write counters", "write counters", "sync counters"]);
  expect(await statusOf("PUT", "/files/a", "text")).toBe(201);
  expect(disk.takeTrace().slice(-3)).toEqual(["sync partial", "rename lwc", "sync files"]);
  disk.set("");
});

describe("when the disk fails", () => {
  test.each([
    ["write", 10],
    ["sync", 11],
  ])("a packet whose %s failed is accepted once on a retry", async (fault, device) => {
    const [old, next, far] = await Promise.all([1n, 2n, 1000n].map((n) => packet(device, n)));
    expect(await post(old)).toBe(204);
    disk.set(fault);
    expect(await Promise.all([post(next), post(next), postBulk([next, next, far])])).toEqual([
      500, 500, 500,
    ]);
    disk.set("");
    expect(await postBulk([old, next, next, far])).toEqual([409, 204, 409, 204]);
    await expect.poll(() => linesOf(service, device)).toHaveLength(3);
  });

  test("an upload whose sync failed leaves the old one", async () => {
    await statusOf("PUT", "/files/b", "old");
    disk.set("sync");
    expect(await statusOf("PUT", "/files/b", "new")).toBe(500);
    disk.set("");
    const { body } = await service.send("GET", "/files/b");
    expect([String(body), service.incoming()]).toEqual(["old", []]);
  });

  test("a kill before the retry changes nothing, after short writes or a failed sync", async () => {
    const own = faultyDisk();
    const first = await start(newFolder(), [], own);
    const [kept, failed] = [await packet(200, 0n), await packet(200, 1n)];
    own.set("short");
    expect(await first.post(kept)).toBe(204);
    own.set("sync");
    expect(await first.post(failed)).toBe(500);
    await first.kill();
    const second = await start(first.folder);
    expect(await second.postBulk([kept, failed, failed])).toEqual([409, 204, 409]);
  });

  test.runIf(process.platform === "linux")(
    "a write that the kernel cuts inside a sector is taken back",
    async () => {
      const first = await start();
      const packets = [await packet(9000, 0n), await packet(0, 0n)];
      execFileSync("prlimit", [`--pid=${first.pid}`, "--fsize=600"]);
      expect(await first.postBulk(packets)).toBe(500);
      await first.kill();
      expect(await (await start(first.folder)).postBulk(packets)).toEqual([204, 204]);
    },
  );
});

test("a packet that the application failed to take is accepted on a retry", async () => {
  const claim = { folder: newFolder(), fingerprint: fingerprintOf(master), checkKey() {} };
  const taken = [];
  let isDown = true;
  const gateway = await Gateway.create(master, await openCounters(claim), async (packets) => {
    if (isDown) throw new Error("The application is down.");
    taken.push(...packets);
  });
  const bytes = await packet(5, 6n);
  const submit = () => gateway.submit({ bytes, lengths: [bytes.length] });
  await expect(submit()).rejects.toThrow("is down");
  isDown = false;
  expect([await submit(), await submit()]).toEqual([[204], [409]]);
  expect(taken).toEqual([{ device: 5, counter: 6n, payload: counting(64) }]);
  await gateway.close();
});

test("SIGTERM lets the batch under way be delivered and answered", async () => {
  const own = faultyDisk();
  const stopping = await start(newFolder(), [], own);
  own.set("slow");
  const answer = stopping.post(await packet(6, 0n));
  await expect.poll(own.takeTrace).toContain("write counters");
  expect(await stopping.kill("SIGTERM")).toEqual([null, "SIGTERM"]);
  expect([await answer, linesOf(stopping, 6).length]).toEqual([204, 1]);
});

test("two services split the devices of one, and no packet gets in twice", async () => {
  const sent = (counter) => Promise.all([packet(99, counter), packet(100, counter)]);
  const whole = await start();
  expect(await whole.postBulk(await sent(0n))).toEqual([204, 204]);
  await whole.kill();
  const copy = newFolder();
  copyFileSync(join(whole.folder, "counters"), join(copy, "counters"));

  const [low, high] = await Promise.all([
    start(whole.folder, ["--devices", "0-99"]),
    start(copy, ["--devices", "100-65535"]),
  ]);
  const packets = [...(await sent(0n)), ...(await sent(1n))];
  expect(await low.postBulk(packets)).toEqual([409, 421, 204, 421]);
  expect(await high.postBulk(packets)).toEqual([421, 409, 421, 204]);

  await low.kill();
  await expect(start(low.folder, ["--devices", "0-100"])).rejects.toThrow(
    "covers only devices 0-99",
  );
  expect(await (await start(low.folder)).post(packets[3])).toBe(421);
});

test("the load script reports a rate and a latency for each route", () => {
  const args = ["--import", "tsx", "demo/service/load.ts", "--seconds", "1", "--devices", "4"];
  const options = { encoding: "utf8", stdio: "pipe" };
  expect(execFileSync(process.execPath, [...args, "--relays", "2"], options)).toMatch(
    /([1-9]\d* packets a second.*99th percentile.*){2}times as many/s,
  );
});
