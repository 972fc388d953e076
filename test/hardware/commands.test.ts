/** `npm run hdl`, as a user runs it. */
import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CORES, coreNamed } from "../../native/hdl/tools/cores.js";
import { instruction, OPCODE } from "../../native/hdl/tools/framing.js";
import { buildSimulator } from "../../native/hdl/tools/simulator.js";
import { ROOT, readFiles } from "../../native/hdl/tools/sources.js";
import { concatenate, hex, type Vectors, writeVectors } from "../../native/hdl/tools/vectors.js";
import { IS_ENDURANCE } from "../support/settings.js";
import { expectAnswers, scratchFolder } from "./bench.js";
import { sampler } from "./operations.js";
import { buildTrivium, idle, SEEDS, streamOf } from "./trivium.js";

const operations = await sampler(coreNamed("xoodyak").cipher);
const vectors = concatenate(operations);

/** From another folder than the project's, to which the paths are relative. */
function hdl(cwd: string, ...args: string[]) {
  const command = ["--prefix", ROOT, "run", "--silent", "hdl", "--", ...args];
  const { status, stdout, stderr } = spawnSync("npm", command, { cwd, encoding: "utf8" });
  expect(stderr, "a stack trace").not.toMatch(/^\s+at /m);
  return { status, stdout, stderr };
}

function replay(changes: Partial<Vectors>, ...options: string[]) {
  const cwd = scratchFolder();
  writeVectors(join(cwd, "my vectors"), { ...vectors, ...changes });
  return hdl(cwd, "replay", "xoodyak", "my vectors", ...options);
}

const failure = (status: number, message: RegExp | string) => ({
  status,
  stdout: "",
  stderr:
    typeof message === "string" ? expect.stringContaining(message) : expect.stringMatching(message),
});

describe("replay", () => {
  test("a good folder passes, and takes longer with stalls", () => {
    const summary = `^xoodyak passes: 8 cases, ${vectors.do.length} words, (\\d+) cycles\\.\\n$`;
    const [plain, stalled] = [[], ["--stalls", "all", "--seed", "7"]].map((options) => {
      const { status, stdout, stderr } = replay({}, ...options);
      expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
      return Number(new RegExp(summary).exec(stdout)?.[1]);
    });
    expect(stalled).toBeGreaterThan(Number(plain));
  });

  test("a masked core takes the same folder, counts its random bits, and waits for rdi", () => {
    const cwd = scratchFolder();
    writeVectors(cwd, vectors);
    const summary =
      /^xoodyak-masked passes: 8 cases, \d+ words, (\d+) cycles, (\d+) random bits\.\n$/;
    const [plain = [], stalled = []] = [[], ["--stalls", "rdi"]].map((options) => {
      const { status, stdout, stderr } = hdl(cwd, "replay", "xoodyak-masked", ".", ...options);
      expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
      return summary.exec(stdout)?.slice(1).map(Number);
    });
    expect(stalled[0]).toBeGreaterThan(Number(plain[0]));
    // Each case takes two permutations or more.
    expect(plain[1]).toBeGreaterThan(8 * 2 * 12 * 384);
  });

  test("the first changed word of do.txt fails, and is named with its case", () => {
    // The first two cases answer with 7 and 2 words, and the third begins with a header.
    const changed = vectors.do.map((word, i) =>
      i < 11 ? word : { ...word, value: (word.value ^ 1) >>> 0 },
    );
    const [expected, got] = [changed, vectors.do].map((words) => hex(words[11]?.value ?? 0));
    expect(replay({ do: changed })).toEqual(
      failure(1, `case 3, do word 12 (DAT, do.txt line 12): expected ${expected}, got ${got}`),
    );
  });

  test("a missing key ends as a hang, with its case and word", () => {
    expect(replay({ sdi: [] })).toEqual(failure(1, /case 1, do word 1 .*hang.*sdi gave 0 /));
  });

  test("an operation that pdi.txt begins and nothing answers fails", () => {
    const [first] = operations as [Vectors];
    const pdi = [...first.pdi, instruction(OPCODE.encrypt)];
    expect(replay({ ...first, pdi })).toEqual(failure(1, "begins 2 operations, but only 1"));
  });

  test("a do.txt that ends too soon fails", () => {
    expect(replay({ do: vectors.do.slice(0, -1) })).toEqual(
      failure(1, "expected no more output, got E0000000"),
    );
  });
});

test.for([
  ["no command", [], 2, /Name a command.*replay CORE FOLDER.*export CORE FILE/s],
  ["an unknown command", ["simulate"], 2, /no command "simulate"/],
  ["a missing argument", ["replay", "xoodyak"], 2, /takes a core and a folder/],
  ["an unknown core", ["replay", "jumbo", "."], 1, /no core "jumbo".*dumbo-x1.*xoodyak-folded/],
  ["an unknown option", ["replay", "xoodyak", ".", "--fast"], 2, /--fast/],
  ["an unknown channel", ["replay", "xoodyak", ".", "--stalls", "pdi,key"], 2, /this is "key"/],
  [
    "rdi on a plain core",
    ["replay", "xoodyak", ".", "--stalls", "rdi"],
    2,
    /xoodyak is not masked/,
  ],
  ["a Trivium of no width", ["export", "trivium", "a.v"], 2, /needs --bits.*160 for dumbo-masked/],
  ["a Trivium of 0 bits", ["export", "trivium", "a.v", "--bits", "0"], 2, /this is "0"/],
  ["a width for a core", ["export", "xoodyak", "a.v", "--bits", "64"], 2, /for trivium alone/],
  ["a fractional seed", ["replay", "xoodyak", ".", "--seed", "1.5"], 2, /this is "1\.5"/],
  ["a missing folder", ["replay", "xoodyak", "nowhere"], 1, /nowhere does not exist/],
  ["an export to a folder", ["export", "xoodyak", "."], 1, /is a folder/],
  ["a top that is no name", ["export", "xoodyak", "a.v", "--top", "1st"], 2, /this is "1st"/],
  [
    "a top that is a keyword",
    ["export", "xoodyak", "a.v", "--top", "table"],
    2,
    /reserves.*"table"/,
  ],
  ["a plot in a missing folder", ["report", "--plot", "no/a.svg"], 1, /no does not exist/],
] as const)("%s is refused with its cause", ([, args, status, message]) => {
  expect(hdl(scratchFolder(), ...args)).toEqual(failure(status, message));
});

describe("export", () => {
  test.for(IS_ENDURANCE ? CORES : [coreNamed("dumbo-pipelined-x2")])(
    "the one file of $name, under a name of the user's, gives the package's answers",
    async (core) => {
      const [cwd, top] = [scratchFolder(), "my_cipher"];
      expect(hdl(cwd, "export", core.name, "core.v", "--top", top)).toMatchObject({ status: 0 });
      const file = join(cwd, "core.v");
      expect(readFileSync(file, "utf8")).not.toContain(ROOT);
      const simulator = await buildSimulator(core, { from: "export", file, top });
      await expectAnswers(simulator, await sampler(core.cipher));
    },
  );

  test("a masked core keeps its top, the attributes that guard its shares, and no path", async () => {
    const [cwd, core] = [scratchFolder(), coreNamed("xoodyak-folded-masked")];
    expect(hdl(cwd, "export", core.name, "core.v")).toMatchObject({ status: 0 });
    const file = join(cwd, "core.v");
    const text = readFileSync(file, "utf8");
    expect(text).toMatch(/top module is LWC_SCA.*rdi_data\[63:0\].*retiming.*^module LWC_SCA\(/ms);
    expect(text).not.toMatch(/\.sv\b|\(\* (src|hdlname) /);
    const guards = [...text.matchAll(/((?:^\(\*.*\n)*)module \w+__share_register/gm)];
    expect(guards).not.toEqual([]);
    for (const [, attributes] of guards) expect(attributes).toMatch(/keep_hierarchy/);
    expect(text).toMatch(/\(\* dont_touch /i);
    await expectAnswers(await buildSimulator(core, { from: "export", file }), operations);
  });

  test("Trivium, at a width of the user's, gives eSTREAM's keystream", async () => {
    const [cwd, [seed]] = [scratchFolder(), SEEDS];
    expect(hdl(cwd, "export", "trivium", "t.v", "--bits", "192")).toMatchObject({ status: 0 });
    const files = readFiles(cwd, ["t.v"]);
    expect(files["t.v"]).not.toMatch(/\.sv\b/);
    const play = await buildTrivium({ files, top: "trivium", parameters: {} });
    const offers = await play([{ seed }, ...idle(10)]);
    expect(offers.at(-1)?.word).toHaveLength(192 / 4);
    expect(streamOf(offers).slice(0, seed.start.length)).toBe(seed.start);
  });

  test("it replaces its own file, but not one that was edited", () => {
    const cwd = scratchFolder();
    const file = join(cwd, "core.v");
    const exportAgain = () => hdl(cwd, "export", "dumbo-pipelined-x2", "core.v");
    expect([exportAgain().status, exportAgain().status]).toEqual([0, 0]);
    appendFileSync(file, "// Mine.\n");
    expect(exportAgain()).toEqual(failure(1, "has been edited"));
    expect(readFileSync(file, "utf8")).toMatch(/Mine\.\n$/);
  });
});
