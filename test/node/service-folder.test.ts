import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { fingerprintOf } from "../../demo/service/keys.js";
import { openCounters, repairCounters } from "../../demo/service/packets/counters.js";
import { readVersion2 } from "../../demo/service/packets/format.js";
import { withBitFlipped } from "../support/conformance.js";
import { faultyDisk, master, newFolder, packet, start, unpackFixture } from "../support/service.js";
import { counting } from "../support/vectors.js";

/** What the service of each fixture accepted. */
const USED = [
  [0, 0n],
  [1, 100n],
  [1, 37n],
  [1, 98n],
  [30, 5n],
  [31, 6n],
  [300, 2n ** 64n - 1n],
];
const UNUSED = [
  [1, 99n],
  [2, 0n],
  [301, 0n],
];
const LENGTH = 1_083_392;
const wrongKey = { key: counting(33).subarray(1) };

const packetsOf = (list) => Promise.all(list.map(([device, counter]) => packet(device, counter)));
const countersOf = (folder) => join(folder, "counters");
const claimOf = (folder, devices?) => ({
  folder,
  devices,
  fingerprint: fingerprintOf(master),
  checkKey() {},
});

async function replaysOf(folder) {
  const replays = await openCounters(claimOf(folder));
  onTestFinished(() => replays.close());
  return replays;
}

async function expectCountersWhole(folder) {
  const replays = await replaysOf(folder);
  expect([...USED, ...UNUSED].map(([device, counter]) => replays.admit(device, counter))).toEqual([
    ...USED.map(() => false),
    ...UNUSED.map(() => true),
  ]);
}

test.each([1, 2])(
  "a folder of version %i opens whole, but not under another key",
  async (version) => {
    const folder = unpackFixture(version);
    const before = readFileSync(countersOf(folder));
    await expect(start(folder, [], wrongKey)).rejects.toThrow(/ended with 1: The master key/);
    expect(readFileSync(countersOf(folder)).equals(before)).toBe(true);

    writeFileSync(join(folder, "incoming", "not ours"), "");
    const service = await start(folder);
    expect(await service.postBulk(await packetsOf(USED))).toEqual(USED.map(() => 409));
    expect(await service.postBulk(await packetsOf(UNUSED))).toEqual(UNUSED.map(() => 204));
    for (const [name, bytes] of [
      ["notes.txt", counting(1000)],
      ["Empty", counting(0)],
    ]) {
      const expected = { status: 200, body: Buffer.from(bytes) };
      expect(await service.send("GET", `/files/${name}`)).toMatchObject(expected);
    }
    expect(service.incoming()).toEqual(["not ours"]);
    // The second was made with --devices 0-999.
    expect(await service.post(await packet(1000, 0n))).toBe(version === 1 ? 204 : 421);
  },
);

test("a wrong key that nothing in the folder can show is not held against the right one", async () => {
  const folder = unpackFixture(1);
  for (const name of readdirSync(join(folder, "files"))) rmSync(join(folder, "files", name));
  const mistaken = await start(folder, [], wrongKey);
  expect(await mistaken.post(await packet(2, 0n))).toBe(403);
  await mistaken.kill();
  await expectCountersWhole(folder);
});

test("a second service touches neither a folder in use, nor its own while the port is taken", async () => {
  const first = await start();
  first.begin("PUT", "/files/a").write("begun");
  await expect.poll(first.incoming).toHaveLength(1);
  const released = unpackFixture(1);
  await Promise.all([
    expect(start(first.folder)).rejects.toThrow("Another service is using"),
    expect(start(first.folder, ["--repair"])).rejects.toThrow("Another service is using"),
    expect(start(released, ["--port", new URL(first.url).port])).rejects.toThrow("EADDRINUSE"),
  ]);
  expect([first.incoming().length, readFileSync(countersOf(released)).length]).toEqual([1, 4816]);
});

describe("migration", () => {
  test("released counters may be empty, or reach the last device", async () => {
    const folder = unpackFixture(1);
    truncateSync(countersOf(folder), 2 ** 20 - 1);
    appendFileSync(countersOf(folder), Buffer.of(1));
    expect((await replaysOf(folder)).admit(65535, 0n)).toBe(false);
    const unused = unpackFixture(1);
    truncateSync(countersOf(unused), 0);
    expect((await replaysOf(unused)).admit(0, 0n)).toBe(true);
  });

  test("released counters that their service cannot have written are refused", async () => {
    const folder = unpackFixture(1);
    const whole = readFileSync(countersOf(folder));
    writeFileSync(countersOf(folder), whole.subarray(0, 100));
    await expect(replaysOf(folder)).rejects.toThrow("end inside a slot");
    writeFileSync(countersOf(folder), Buffer.from(whole).fill(0, 24, 32));
    await expect(replaysOf(folder)).rejects.toThrow("slot of device 1");
    rmSync(countersOf(folder));
    await expect(replaysOf(folder)).rejects.toThrow("it is missing");
  });

  test("each step is on disk before the next, and a kill at any of them loses nothing", async () => {
    const [folder, disk] = [unpackFixture(1), faultyDisk()];
    await (await start(folder, [], disk)).kill();
    const steps = disk.takeTrace().slice(1, 8);
    expect(steps).toEqual([
      "create counters.new",
      "write counters.new",
      "sync counters.new",
      "rename counters",
      `sync ${basename(folder)}`,
      "create format-2",
      `sync ${basename(folder)}`,
    ]);
    for (const step of steps.keys()) {
      const killed = unpackFixture(1);
      await expect(start(killed, [], faultyDisk(`kill ${1 + step}`))).rejects.toThrow("SIGKILL");
      await expectCountersWhole(killed);
      expect(readdirSync(killed).sort()).toEqual([
        "counters",
        "files",
        "format-2",
        "incoming",
        "lock",
      ]);
    }
  });
});

describe("damage", () => {
  const folder = unpackFixture(2);
  const whole = readFileSync(countersOf(folder));
  const open = (bytes) => {
    writeFileSync(countersOf(folder), bytes);
    return replaysOf(folder);
  };

  test("counters that are cut, extended or deleted are refused", async () => {
    for (const length of [0, 1, 15, 16, 32, 511, 512, 4816, 2 ** 20, LENGTH - 512, LENGTH - 1])
      await expect(open(whole.subarray(0, length))).rejects.toThrow(`has ${length} bytes`);
    await expect(open(Buffer.concat([whole, Buffer.of(0)]))).rejects.toThrow("is damaged");
    await expect(open(Buffer.alloc(LENGTH))).rejects.toThrow("sector at byte 0");
    rmSync(countersOf(folder));
    await expect(replaysOf(folder)).rejects.toThrow("it is missing");
    expect(existsSync(countersOf(folder))).toBe(false);
  });

  test("without the marker, cut counters still do not pass for released ones", async () => {
    const unmarked = newFolder();
    for (const bytes of [
      whole.subarray(0, 16),
      whole.subarray(0, 2 ** 20),
      withBitFlipped(whole, 0),
    ]) {
      writeFileSync(countersOf(unmarked), bytes);
      await expect(replaysOf(unmarked)).rejects.toThrow("is damaged");
    }
  });

  test("a flipped bit in any field, or a sector in another's place, is refused", async () => {
    for (const sector of [0, 512, LENGTH - 512]) {
      for (const at of [0, 15, 19, 23, 24, 495, 500, 507, 511]) {
        const flipped = Buffer.from(whole);
        flipped[sector + at] ^= 1 << (at % 8);
        expect(readVersion2(flipped).damage).toContain(`sector at byte ${sector} `);
      }
    }
    await expect(open(Buffer.from(whole).copyWithin(512, 1536, 2048))).rejects.toThrow("byte 512");
  });

  test("a loss of power that leaves any of a batch's sectors unwritten is not damage", async () => {
    const replays = await open(whole);
    for (const device of [1, 31, 300]) replays.admit(device + 2, 7n);
    await replays.save();
    const after = readFileSync(countersOf(folder));
    const written = [512, 1024, 5120];
    for (let subset = 0; subset < 8; subset++) {
      const torn = Buffer.from(whole);
      for (const [bit, at] of written.entries())
        if (subset & (1 << bit)) after.copy(torn, at, at, at + 512);
      expect(torn.equals(after)).toBe(subset === 7);
      writeFileSync(countersOf(folder), torn);
      await expectCountersWhole(folder);
    }
  });

  test("the service names the cause, and a repair keeps what is intact", async () => {
    const own = unpackFixture(2);
    writeFileSync(countersOf(own), withBitFlipped(whole, 8 * 1030));
    await expect(start(own)).rejects.toThrow(
      /with 1: .*counters is damaged: the sector.*--repair/s,
    );
    await expect(start(own, ["--repair"])).rejects.toThrow(/with 0: .*from devices 31-61\./);
    expect(readFileSync(`${countersOf(own)}.damaged`)[1030]).not.toBe(whole[1030]);
    const statuses = await (await start(own)).postBulk(await packetsOf(USED));
    expect(statuses).toEqual(USED.map(([device]) => (device === 31 ? 204 : 409)));
  });

  test("a repair asks for the devices that it cannot read, and reports those that it adds", async () => {
    rmSync(countersOf(folder));
    await expect(repairCounters(claimOf(folder))).rejects.toThrow("--devices");
    const some = { first: 10, last: 19 };
    expect(await repairCounters(claimOf(folder, some))).toEqual([some]);
    expect(await repairCounters(claimOf(folder))).toEqual([]);
    expect(await repairCounters(claimOf(folder, { first: 0, last: 29 }))).toEqual([
      { first: 0, last: 9 },
      { first: 20, last: 29 },
    ]);
  });
});
