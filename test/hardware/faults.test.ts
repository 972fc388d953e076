/** The bench, and the checks that are built on it, fail on a core with a planted fault. */
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { writeFiles } from "../../native/hdl/tools/cache.js";
import { coreNamed } from "../../native/hdl/tools/cores.js";
import { buildSimulator, type Simulator } from "../../native/hdl/tools/simulator.js";
import { designOf, type Files } from "../../native/hdl/tools/sources.js";
import { buildWrapped, expectAnswers, scratchFolder } from "./bench.js";
import { decrypt, encrypt, forged, type Message, message, sampler, seal } from "./operations.js";
import { expectResetsToWork } from "./reset.js";
import { expectSameCycles } from "./timing.js";

const core = coreNamed("xoodyak");
const { cipher } = core;

/** In the order of faulty.sv. */
const FAULTS = [
  "none",
  "leaks while idle",
  "hangs",
  "never marks the last word",
  "waits for ready",
  "changes its offer",
  "repeats its status",
  "is slow to fail",
  "misses short resets",
] as const;

function buildEdited(
  path: string,
  from: string,
  to: string,
  added: Files = {},
): Promise<Simulator> {
  const sources = designOf(core).files;
  const parts = sources[path]?.split(from) ?? [];
  if (parts.length !== 2) throw new Error(`${path} does not have "${from}" exactly once.`);
  const folder = scratchFolder();
  writeFiles(folder, { ...sources, ...added, [path]: parts.join(to) });
  return buildSimulator(core, { from: "sources", folder });
}

/** Its associated data wakes the fault. */
async function waking(fault: (typeof FAULTS)[number]): Promise<Message> {
  const ad = Uint8Array.of(0xfa, 0x01, 0x70, FAULTS.indexOf(fault));
  return seal(cipher, { ...(await message(cipher, 4, 60)), ad });
}

test("a wrong round constant fails at the first word that depends on it", async () => {
  const simulator = await buildEdited("generated/constants_pkg.sv", "10'h3C0", "10'h3C1");
  const { failure } = await simulator.run({ vectors: encrypt(await message(cipher, 0, 4)) });
  expect(failure?.kind).toBe("wrong-word");
  expect(failure?.message).toMatch(/^case 1 .*, do word 2 \(DAT\): expected \w{8}, got \w{8}/);
});

describe("in a wrapper that plants faults", () => {
  let simulator: Simulator;
  beforeAll(async () => {
    const wrapper = readFileSync(new URL("faulty.sv", import.meta.url), "utf8");
    const added = { "rtl/faulty.sv": wrapper };
    simulator = await buildEdited("rtl/LWC.sv", "module LWC ", "module sound_core ", added);
  });

  const checkTiming = (sealed: Message): Promise<void> =>
    expectSameCycles(simulator, [[decrypt(sealed)], [decrypt(sealed, forged(sealed, 0))]]);
  const checkResets = (sealed: Message): Promise<void> =>
    expectResetsToWork(simulator, { cipher, vectors: encrypt(sealed), samples: 20 });

  test("a core passes every check while no fault is awake", async () => {
    const sealed = await waking("none");
    await expectAnswers(simulator, [encrypt(sealed), ...(await sampler(cipher))]);
    await checkTiming(sealed);
    await checkResets(sealed);
  });

  test.for([
    ["leaks while idle", "not-zero"],
    ["hangs", "hang"],
    ["never marks the last word", "wrong-last"],
    ["waits for ready", "hang"],
    ["changes its offer", "not-held"],
    ["repeats its status", "extra-output"],
  ] as const)("a core that %s fails as %s", async ([fault, kind]) => {
    const vectors = encrypt(await waking(fault));
    const { failure } = await simulator.run({ vectors, stalls: ["do"] });
    expect(failure?.kind).toBe(kind);
  });

  test("a hang names the case and the word that never came", async () => {
    const { failure } = await simulator.run({ vectors: encrypt(await waking("hangs")) });
    expect(failure?.message).toMatch(/^case 1 .*, do word 1 \(HDR\): hang, expected 5200003C/);
  });

  test("a core that takes one more cycle over a wrong tag fails the check of timing", async () => {
    const sealed = await waking("is slow to fail");
    await expect(checkTiming(sealed)).rejects.toThrow("the cycles of the transfers");
  });

  test("a core that misses a reset of one cycle fails the check of resets", async () => {
    const sealed = await waking("misses short resets");
    await expectAnswers(simulator, [encrypt(sealed)]);
    await expect(checkResets(sealed)).rejects.toThrow(/[1-9]\d* of \d+ runs failed/);
  });
});

describe("a masked core", () => {
  const masked = coreNamed("xoodyak-masked");
  let simulator: Simulator;
  beforeAll(async () => {
    simulator = await buildWrapped(masked, designOf(masked), "faulty_masked");
  });

  /** The length of the associated data chooses the fault. */
  test.for([
    ["has no fault", 0, undefined],
    ["masks a header", 1, "masked-control"],
    ["masks its status", 2, "masked-control"],
    ["leaks in its lower share while idle", 3, "not-zero"],
    ["changes the shares of its offer", 4, "not-held"],
  ] as const)("that %s is judged so", async ([, adLength, kind]) => {
    const vectors = encrypt(await message(cipher, adLength, 60));
    const { failure } = await simulator.run({ vectors, stalls: ["do"] });
    expect(failure?.kind).toBe(kind);
  });
});
