import { execFileSync } from "node:child_process";
import { createCipheriv } from "node:crypto";
import * as lwc from "elephant-lwc";
import * as research from "elephant-lwc/research";
import { expect, onTestFinished, test, vi } from "vitest";
import { ANSWER_MESSAGE_BYTES, checked, ours, PEER_ANSWERS } from "../../bench-web/candidates.js";
import { inTurn, measure, measureTimerTick, samplerOf } from "../../bench-web/measure.js";
import { NATIVE_PEERS } from "../../bench-web/names.js";
import { libsodium, peerContender } from "../../bench-web/packets/peers.js";
import { packetsOf } from "../../bench-web/packets/traffic.js";
import { PLANS } from "../../bench-web/plans.js";
import { SECTION_CARDS } from "../../bench-web/reading/detail.js";
import { AEADS, MACS, REGISTRY, RESEARCH, SIBLINGS } from "../../bench-web/registry.js";
import { fromFile } from "../../bench-web/results/exchange.js";
import { createSchedule } from "../../bench-web/schedule.js";
import { DERIVATION_ANSWER, TENANT } from "../../bench-web/sections/keyring.js";
import { driftOf } from "../../bench-web/suite.js";
import { modelEncrypt } from "../model/aead.js";
import { deriveKey } from "../model/keyring.js";
import { BACKENDS, JS_BACKENDS } from "../support/library.js";
import { IS_ON_ADDON } from "../support/settings.js";
import { counting, hex } from "../support/vectors.js";

const message = counting(ANSWER_MESSAGE_BYTES);

test("the registry has every algorithm that the package exports", () => {
  const having = (member, entry) =>
    new Set(Object.values(entry).filter((value) => member in value));
  const siblings = SIBLINGS.map(({ aead }) => aead);
  expect(new Set([...AEADS, ...siblings, ...MACS.map(({ mac }) => mac)])).toEqual(
    having("importKey", lwc),
  );
  expect(new Set(RESEARCH.map(({ aead }) => aead))).toEqual(having("sealMany", research));
});

test.each(MACS)("the benchmark's answer for $mac.name is the model's", ({ mac, answer }) => {
  expect(answer).toBe(hex(modelEncrypt(mac.name, { key: counting(32), message }).subarray(-8)));
});

test.each([...REGISTRY, ...SIBLINGS, ...RESEARCH])(
  "the benchmark's answer for $aead.name is the model's",
  ({ aead, answer }) => {
    const inputs = {
      key: counting(16),
      nonce: counting(aead.nonceLength),
      ad: counting(0),
      message,
    };
    expect(answer).toBe(hex(modelEncrypt(aead.name, inputs).subarray(-8)));
  },
);

test("the benchmark's answer for a derived key is the model's", () => {
  expect(DERIVATION_ANSWER).toBe(
    hex(deriveKey(counting(32), Buffer.from(TENANT), 16).subarray(0, 8)),
  );
});

test("the timer's tick is found", () => {
  let calls = 0;
  expect(measureTimerTick(() => 4 * Math.floor(calls++ / 50))).toBe(4);
});

test("a round spans many ticks of a coarse timer", async () => {
  const sample = await samplerOf(
    { name: "", isAsync: false, run() {} },
    { maxRound: 20, timerTick: 10 },
  );
  const start = performance.now();
  await sample();
  expect(performance.now() - start).toBeGreaterThanOrEqual(149);
});

test.each([
  { deadline: 0, rounds: 3 },
  { deadline: 11_000, rounds: 10 },
])(
  "a trial that has $deadline ms takes and records $rounds rounds",
  async ({ deadline, rounds }) => {
    // The warm-up and each round take a second.
    let turns = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => 1000 * turns);
    onTestFinished(() => clock.mockRestore());
    const contenders = [{ name: "", isAsync: false, run() {} }];
    const effort = { rounds: 3, maxRound: 20, timerTick: 0.1 };
    const figures = await measure({ contenders }, effort, { deadline, onTurn: () => turns++ });
    expect([figures[0].rounds, turns]).toEqual([rounds, rounds + 1]);
  },
);

test.each([2, 3, 9, 10])("of %i contenders, each follows every other equally often", (count) => {
  const contenders = Array.from({ length: count }, (_, i) => i);
  const rounds = Array.from({ length: 2 * count }, (_, round) => inTurn(contenders, round));
  const pairs = rounds.flatMap((order) => order.slice(1).map((each, i) => `${order[i]} ${each}`));
  const allPairs = contenders.flatMap((a) =>
    contenders.flatMap((b) => (a === b ? [] : `${a} ${b}`)),
  );
  for (const order of rounds) expect(order.toSorted()).toEqual(contenders);
  expect(pairs.toSorted()).toEqual([...allPairs, ...allPairs].toSorted());
});

test("progress follows time, however unequal the steps", () => {
  let now = 0;
  const schedule = createSchedule([80, 10, 10], () => now);
  now = 40_000;
  expect(schedule.progress(schedule.deadline())).toEqual({
    step: 1,
    steps: 3,
    share: 0.4,
    secondsLeft: 60,
  });
  now = 80_000;
  schedule.advance();
  now = 85_000;
  expect(schedule.progress(schedule.deadline())).toMatchObject({
    step: 2,
    share: expect.closeTo(0.85),
    secondsLeft: 15,
  });
});

test("on a slow device the time left grows, and the bar never goes back", () => {
  let now = 0;
  const schedule = createSchedule([10, 10], () => now);
  now = 10_000;
  expect(schedule.progress(10_000).share).toBe(0.5);
  now = 11_000;
  const late = schedule.progress(30_000);
  expect(late.secondsLeft).toBe(19 + 30);
  expect(late.share).toBeGreaterThan(0.5);
});

// The page never runs on the add-on.
if (!IS_ON_ADDON)
  test.each([
    ["quick", 20],
    ["full", 200],
  ])(
    "the %s run plans each of its trials, within %i seconds, and the page shows them",
    async (name, limit) => {
      const { stages } = PLANS[name];
      const shown = ["encrypt", "decrypt", ...SECTION_CARDS.map(([section]) => section)];
      for (const { section, seconds } of stages) {
        let trials = 0;
        for await (const _ of section.trials([])) trials++;
        expect(seconds, section.title).toHaveLength(trials);
        expect(shown).toContain(section.name);
      }
      expect(stages.flatMap(({ seconds }) => seconds).reduce((a, b) => a + b)).toBeLessThanOrEqual(
        limit,
      );
    },
  );

test("drift compares the end of a run with its start, and ignores a hiccup", () => {
  expect(driftOf([1, 9, 1, 1, 1, 1, 1, 1, 1])).toBe(1);
  expect(driftOf([1, 1, 1, 1, 1, 2, 2, 2, 2])).toBe(0.5);
});

test.each([
  ["chacha20-poly1305", 32],
  ["aes-128-gcm", 16],
])("the benchmark's answer for %s is OpenSSL's", (name, keyLength) => {
  const cipher = createCipheriv(name, counting(keyLength), counting(12), { authTagLength: 16 });
  cipher.update(message);
  cipher.final();
  expect(PEER_ANSWERS[name]).toBe(hex(cipher.getAuthTag().subarray(-8)));
});

test.each(["encrypt", "decrypt"])("a candidate with a broken %s is not timed", async (method) => {
  const broken = { ...(await ours(lwc.delirium)), [method]: (_, data) => data };
  await expect(checked(broken)).rejects.toThrow(/wrong answer/);
});

function bench(...sections: string[]) {
  const preloads = ["--import=tsx", "--import=./test/support/fast-clock.js"];
  const args = [...preloads, "bench-web/node.ts", "--json", "--rounds", "1", ...sections];
  return fromFile(execFileSync(process.execPath, args)).results;
}

// These sections time the main entry, whose back ends the add-on's tiers do not list.
if (!IS_ON_ADDON)
  test("--json gives a figure for every back end and peer at every size", () => {
    const results = bench("decrypt");
    const offered = [...BACKENDS, ...JS_BACKENDS].filter(({ name }) =>
      AEADS.some((aead) => aead.name === name),
    );
    expect(results).toHaveLength(9 * (offered.length + 3));
    expect(results.every(({ nanoseconds, ratio }) => nanoseconds > 0 && ratio > 0)).toBe(true);
  });

if (IS_ON_ADDON)
  test("the add-on's sections check and time it beside WebAssembly", () => {
    const candidates = bench("native", "native-packets").map(({ candidate }) => candidate);
    expect(candidates).toEqual(
      expect.arrayContaining(["WebAssembly", "add-on", "delirium packed, add-on", ...NATIVE_PEERS]),
    );
  });

test("the packet sections check and time the packed calls beside Node's peers", () => {
  const results = bench("packets-sealing");
  expect(new Set(results.map(({ work }) => work))).toEqual(new Set(["64 B", "16 to 256 B"]));
  expect(results.map(({ candidate }) => candidate)).toEqual(
    expect.arrayContaining([...NATIVE_PEERS, ...AEADS.map(({ name }) => `${name} packed`)]),
  );
});

test.each([false, true])(
  "a packet peer that changes a plaintext is not timed (sealing: %s)",
  async (seals) => {
    const peer = await libsodium();
    const packets = packetsOf({ work: "", count: 3, lengths: [16, 32], adLength: 8 });
    await peerContender(peer, packets, seals);
    const broken = { ...peer, decrypt: (item) => peer.decrypt(item).reverse() };
    await expect(peerContender(broken, packets, seals)).rejects.toThrow(/wrong answer/);
  },
);

test("each family's own sections run", () => {
  const names = bench("lanes", "hash", "sundae", "colm", "mac", "research").map(
    ({ candidate }) => candidate,
  );
  expect(names).toEqual(
    expect.arrayContaining([
      "xoodyak stream",
      "xoodyak-hash scalar",
      "jumbo192 simd128",
      "sundae-gift-0 encryptMany",
      "noble AES-128-GCM-SIV",
      "lightmac-gift scalar",
      "colm0 simd128",
      "ascon128-v12 simd128",
    ]),
  );
});
