/** `npm run hdl -- leakage` passes the masked cores, and each of its checks can fail. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { writeFiles } from "../../../native/hdl/tools/cache.js";
import { coreNamed, MASKED_CORES } from "../../../native/hdl/tools/cores.js";
import { A, B, type Circuit, type Net } from "../../../native/hdl/tools/leakage/circuit.js";
import { QUICK } from "../../../native/hdl/tools/leakage/command.js";
import { examine, firingsOf, setupOf } from "../../../native/hdl/tools/leakage/experiments.js";
import { halfGadgetsOf, withoutOneRegister } from "../../../native/hdl/tools/leakage/gadgets.js";
import { classify } from "../../../native/hdl/tools/leakage/stimulus.js";
import { type Setup, testProbes, testToggles } from "../../../native/hdl/tools/leakage/tracer.js";
import { scheduler } from "../../../native/hdl/tools/scheduler.js";
import { designOf } from "../../../native/hdl/tools/sources.js";
import { scratchFolder } from "../../hardware/bench.js";
import {
  decrypt,
  encrypt,
  forged,
  hash,
  hashed,
  message,
  range,
  SAME_KEY,
} from "../../hardware/operations.js";
import { IS_ENDURANCE } from "../../support/settings.js";

/** For synthesis on a busy machine, where Yosys may also need installing. */
const PATIENCE = 900_000;

const leakage = (...args: string[]) =>
  spawnSync("npm", ["run", "--silent", "hdl", "--", "leakage", ...args], { encoding: "utf8" });

test("--quick catches every control, and finds no leak in the masked cores", {
  timeout: PATIENCE,
}, () => {
  const { stdout, stderr, status } = leakage("--quick");
  expect({ status, failures: stdout.match(/^FAILED.*/gm) }, stderr).toEqual({
    status: 0,
    failures: null,
  });
  expect(stdout.match(/^ok \S+ masked, .*: (no leak|fresh) /gm)).toHaveLength(3 * 7);
  expect(stdout.match(/^ok \S+ (plain|stuck|un\w+), \w+: (leaks|not fresh) /gm)).toHaveLength(
    3 * 10,
  );

  // Two products for each AND of a round, and for each that compares tags.
  const products = [...stdout.matchAll(/ masked, probes: .* of (\d+) products, (\d+) enumerated/g)];
  expect(products.map(([, all]) => Number(all) / 2)).toEqual([160 + 33, 384 + 37, 128 + 37]);
  for (const [, all, enumerated] of products) expect(all - enumerated).toBeLessThanOrEqual(2 * 13);

  const plots = [...stdout.matchAll(/The curves are in (.*)/g)].map(([, path]) =>
    readFileSync(path, "utf8"),
  );
  expect(plots.map((svg) => svg.match(/<polygon/g)?.length)).toEqual([10, 10, 10]);
});

test.for([
  [["xoodyak"], /xoodyak is not masked.*dumbo-masked/],
  [["--traces", "5"], /--traces takes a whole number from 500/],
  [["--seed", "one"], /this is "one"/],
] as const)("%s is refused with its cause", ([args, cause]) => {
  expect(leakage(...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
});

test.for(MASKED_CORES)(
  "$name keeps its shares apart in operations of other shapes",
  { timeout: PATIENCE },
  async (core) => {
    const { cipher } = core;
    const [empty, ragged] = [await message(cipher, 0, 0), await message(cipher, 5, 51)];
    const forgeries = range(cipher.tagBytes / 4).map((word) =>
      decrypt(empty, { ...SAME_KEY, ...forged(empty, 32 * word) }),
    );
    const hashes = await Promise.all(
      (cipher.hashes ? [4, 8, 17] : []).map((length) => hashed(length)),
    );
    const unshared = encrypt(ragged, SAME_KEY);
    const operations = [
      encrypt(empty),
      ...forgeries,
      unshared,
      ...hashes.map((each) => hash(each)),
      decrypt(ragged, { ...forged(ragged, 0), messageSegments: [4, 0, 24] }),
    ];
    const stimulus = classify(operations, (each) => each === unshared || forgeries.includes(each));
    const effort = { ...QUICK, windows: IS_ENDURANCE ? 16 : 0, firings: firingsOf(core) };
    for (const seed of range(IS_ENDURANCE ? 4 : 1)) {
      const setup = { ...(await setupOf(core, seed)), stimulus, pauses: seed < 3 };
      expect(await testProbes(setup, effort)).toMatchObject({ unmasked: [], stale: [], leaks: [] });
    }
  },
);

test("operands that are not cleared between products fail, by name", {
  timeout: PATIENCE,
}, async () => {
  // The answers are right, and the toggles of the two products cancel. It shows across a clock edge.
  const core = coreNamed("xoodyak-folded-masked");
  const { files } = designOf(core);
  const path = "rtl/masked/masked_xoodoo_unit.sv";
  const edited = files[path].replace(
    "drops <= clear || will_fire",
    "drops <= clear || next_step[EAST]",
  );
  expect(edited).not.toBe(files[path]);
  const root = scratchFolder();
  writeFiles(root, { ...files, [path]: edited });

  const { lines } = await examine(core, { ...QUICK, traces: 500 }, scheduler(), root);
  expect(lines).toContainEqual({
    mark: "FAILED",
    text: expect.stringMatching(/, masked, separation: leaks .*\n +at .*\.chi\./),
  });
});

describe("with a fault planted in the netlist", () => {
  const core = coreNamed("xoodyak-masked");
  const effort = { ...QUICK, windows: 2, firings: firingsOf(core) };
  let usual: Setup;
  beforeAll(async () => {
    usual = await setupOf(core, 1);
  }, PATIENCE);

  const wire = (ending: string): readonly Net[] => {
    const [, nets] = [...usual.circuit.wires].find(([name]) => name.endsWith(ending)) ?? [];
    if (!nets) throw new Error(`No wire ends in ${ending}.`);
    return nets;
  };

  /** Adds a register for each pair of nets, which takes a function of the two. */
  function watching(truth: number, pairs: readonly Net[][]): Setup {
    const { circuit } = usual;
    const at = (i: number): Net => circuit.nets + 2 * i;
    const gates = pairs.map((inputs, i) => ({ truth, inputs, output: at(i) }));
    const flops = pairs.map(
      (_, i) => ({ d: at(i), enable: 1, reset: 0, q: at(i) + 1, resetsTo: 0 }) as const,
    );
    return {
      ...usual,
      circuit: {
        ...circuit,
        nets: at(pairs.length),
        gates: [...circuit.gates, ...gates],
        flops: [...circuit.flops, ...flops],
      },
    };
  }

  const sharesOfState = (bits: number): Net[][] =>
    range(bits).map((i) => [0, 1].map((share) => wire(`.between.share[${share}].held.q`)[i]));

  test("32 bits that are unmasked show in the toggles", async () => {
    const { leaks } = await testToggles(watching(A ^ B, sharesOfState(32)), 10_000);
    expect(leaks).not.toEqual([]);
  });

  test("one gate on both shares of one bit is found, whatever it computes", async () => {
    const setup = watching(A & B, sharesOfState(1));
    const { unmasked, leaks } = await testProbes(setup, effort);
    const planted = [[usual.circuit.nets + 1, expect.any(Number)]];
    expect({ unmasked, leaks }).toEqual({ unmasked: planted, leaks: planted });
  });

  test("sampling alone finds a gadget without its register, and nothing else", async () => {
    const setup = { ...usual, circuit: withoutOneRegister(usual.circuit) };
    const { enumerated, leaks } = await testProbes(setup, { ...effort, mostVariables: 0 });
    const [{ inner }] = halfGadgetsOf(usual.circuit).filter(({ family }) => family === "rounds");
    expect({ enumerated, leaks }).toEqual({ enumerated: 0, leaks: [[inner, expect.any(Number)]] });
  });

  test("a random bit that two gadgets use is found", async () => {
    const [one, other] = usual.circuit.inputs.rdi_data.slice(100);
    const flops = usual.circuit.flops.map((flop) =>
      flop.d === one ? { ...flop, d: other } : flop,
    );
    const { stale } = await testProbes({ ...usual, circuit: { ...usual.circuit, flops } }, effort);
    // The word fills each half of the round's bits, and a gadget has two products.
    expect(stale).toHaveLength(2 * 2);
  });

  test("a core that takes rdi without waiting for it is found", async () => {
    const [valid] = usual.circuit.inputs.rdi_valid;
    const gates = usual.circuit.gates.map((gate) => ({
      ...gate,
      inputs: gate.inputs.map((net) => (net === valid ? 1 : net)),
    }));
    const circuit: Circuit = { ...usual.circuit, gates };
    expect((await testProbes({ ...usual, circuit }, effort)).stale).toEqual([]);
    expect((await testProbes({ ...usual, circuit, pauses: true }, effort)).stale).not.toEqual([]);
  });

  test("a netlist that computes something else is not judged", async () => {
    const [stuck] = wire(".between.share[1].held.q");
    const flops = usual.circuit.flops.map((flop) => (flop.q === stuck ? { ...flop, d: 0 } : flop));
    const setup = { ...usual, circuit: { ...usual.circuit, flops } };
    await expect(testToggles(setup, 500)).rejects.toThrow("gives a wrong answer at output word 2");
  });
});

test("t is Welch's, on the number of nets that change in each cycle", async () => {
  // A secret word of ones on pdi, and 70 copies of its first bit. It is answered once, with zero.
  const pdi = range(32).map((i) => 2 + i);
  const [rst, valid, ready, answered, offers, takes] = range(6).map((i) => 34 + i);
  const circuit: Circuit = {
    nets: 110,
    gates: [
      { truth: A & ~B, inputs: [valid, answered], output: offers },
      ...range(70).map((i) => ({ truth: A, inputs: [pdi[0]], output: 40 + i })),
    ],
    flops: [{ d: valid, enable: valid, reset: rst, q: answered, resetsTo: 0 }],
    inputs: {
      rst: [rst],
      pdi_data: pdi,
      pdi_valid: [valid],
      sdi_data: range(32).map(() => ready),
      sdi_valid: [ready],
      do_ready: [takes],
    },
    outputs: { do_valid: [offers], do_data: range(32).map(() => 0) },
    wires: new Map(),
  };
  const stimulus = {
    pdi: [{ value: 2 ** 32 - 1, isSecret: true }],
    sdi: [],
    do: [{ value: 0, isSecret: false }],
  };
  const setup = {
    circuit,
    stimulus,
    seed: 0,
    hasMasks: true,
    hasRandomness: true,
    pauses: false,
  };
  const traces = 512 * 400;
  const { curves, leaks } = await testToggles(setup, traces);

  // 102 nets rise in the fixed class. In the other, 71 do so together by a coin, and 31 each by theirs.
  const expected = 51 / Math.sqrt((71 ** 2 + 31) / 4 / (traces / 2));
  for (const [first] of curves) expect(first / expected).toBeCloseTo(1, 1.7);
  expect(curves[0][0]).not.toBe(curves[1][0]);
  expect(leaks).toEqual([0]);
});
