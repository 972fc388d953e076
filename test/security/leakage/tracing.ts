/** Builds the firmware and the tracer, and runs an experiment as two independent sets of traces. */
import { execFile, execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { judge, type Verdict } from "../../../native/tools/leakage/verdict.js";
import {
  build,
  built,
  compilerOf,
  EMULATED,
  HOST,
  NATIVE,
  type Target,
} from "../../../native/tools/targets.js";

export const TRACED: readonly Target[] = EMULATED.filter(({ preset }) =>
  ["cortex-m3", "rv32imac"].includes(preset),
);

export const MODELS = ["weight", "distance"] as const;
export type Model = (typeof MODELS)[number];

export interface Experiment {
  /** As firmware.c names them. */
  readonly window: string;
  readonly algorithm: string;
  /** `unseeded` is the masked build with seeds of zero, and `stuck` has a second share of zero too. */
  readonly build: "masked" | "unseeded" | "stuck" | "plain";
  /** In each set. */
  readonly traces: number;
}

export type Outcome = Readonly<Record<Model, Verdict>>;

const ROW_WORDS = 3;

export class Bench {
  readonly #target: Target;
  readonly #path: (name: string) => string;
  readonly #symbols = new Map<string, string>();

  private constructor(target: Target) {
    this.#target = target;
    this.#path = (name) => built(target, `leakage/${name}`);
  }

  static async of(target: Target): Promise<Bench> {
    await build(target, "--target", "leakage-firmware");
    const bench = new Bench(target);
    bench.#prepare();
    return bench;
  }

  /** `seed` picks the traces and the fixed key, which for 0 is all zeros. */
  async run(experiment: Experiment, seed: number): Promise<Outcome> {
    const sets = await Promise.all(
      [1, 2].map((set) => this.#trace(experiment, 2 * seed + set, seed)),
    );
    const column = (set: ArrayBuffer, index: number): ArrayBuffer =>
      new Uint32Array(set).filter((_, i) => i % ROW_WORDS === index).buffer;
    const addresses = new Uint32Array(column(sets[0] as ArrayBuffer, 0));
    if (addresses.length === 0) throw new Error(`The window ${experiment.window} wrote nothing.`);
    const verdict = (index: number): Verdict =>
      judge(
        addresses,
        sets.map((set) => new Float32Array(column(set, index))),
      );
    return { weight: verdict(1), distance: verdict(2) };
  }

  /** The function that holds an instruction, and how far in. */
  placeOf(address: number): string {
    const starts = [...this.#symbols].map(([name, at]) => ({ name, at: Number.parseInt(at, 16) }));
    const owner = starts.filter(({ at }) => at <= address).sort((a, b) => b.at - a.at)[0];
    return `0x${address.toString(16)} (${owner?.name})`;
  }

  #prepare(): void {
    const { toolPrefix } = this.#target;
    const firmware = this.#path("leakage-firmware");
    execFileSync(`${toolPrefix}objcopy`, ["-O", "binary", firmware, this.#path("image")]);
    for (const [, name = "", at = ""] of String(
      execFileSync(`${toolPrefix}nm`, ["-P", firmware]),
    ).matchAll(/^(\S+) \S (\w+)/gm))
      this.#symbols.set(name, at);
    const source = fileURLToPath(new URL("tracer.c", import.meta.url));
    // Where it is not in .toolchain/, the system's is found.
    const prefix = `${NATIVE}../.toolchain/unicorn`;
    const unicorn = [
      `-isystem${prefix}/include`,
      `-L${prefix}/lib`,
      `-Wl,-rpath,${prefix}/lib`,
      "-lunicorn",
    ];
    const flags = [
      "-std=c11",
      "-O3",
      "-march=native",
      "-Wall",
      "-Wextra",
      "-Wconversion",
      "-Werror",
    ];
    execFileSync(compilerOf(HOST), [
      ...flags,
      source,
      "-o",
      this.#path("tracer"),
      ...unicorn,
      "-lm",
    ]);
  }

  async #trace(
    { window, algorithm, build, traces }: Experiment,
    seed: number,
    keySeed: number,
  ): Promise<ArrayBuffer> {
    const isPlain = build === "plain";
    const at = (name: string): string => {
      const address = this.#symbols.get(name);
      if (address === undefined) throw new Error(`The firmware has no ${name}.`);
      return address;
    };
    const args = [
      ...[this.#target.toolPrefix.startsWith("arm") ? "arm" : "riscv", this.#path("image")],
      ...[
        `prepare_${algorithm}`,
        `${window}_${isPlain ? "plain" : "masked"}_${algorithm}`,
        "inputs",
      ].map(at),
      // Plain Xoodyak runs on the generator's own kernel.
      isPlain ? "0" : at("traced_start"),
      ...[traces, seed, keySeed].map(String),
      isPlain ? "stuck" : build === "masked" ? "fresh" : build,
    ];
    const { stdout } = await promisify(execFile)(this.#path("tracer"), args, {
      encoding: "buffer",
      maxBuffer: 2 ** 28,
    });
    return new Uint8Array(stdout).buffer;
  }
}
