/**
 * Bare permutations. They are no part of the API, so they are called on separate instances of
 * the modules that the package ships (wasm/src/permute.c).
 */

import type { WindowBuild } from "../../dist/core/builds.js";
import { builds as keccak } from "../../dist/generated/keccak-inlined.js";
import { builds as spongent } from "../../dist/generated/spongent-inlined.js";
import { checked, expectBytes, fromHex, ours, yardstick } from "../candidates.js";
import type { Contender } from "../measure.js";
import { AEADS } from "../registry.js";
import { messageTrial } from "./messages.js";
import type { Section } from "./section.js";

interface Probes {
  readonly memory: WebAssembly.Memory;
  data_address(): number;
  permute(row: number, rung: number, calls: number): number;
}

interface Kernel {
  readonly width: number;
  readonly call: (times: number) => void;
}

interface Place {
  readonly algorithm: keyof typeof PERMUTED_ZEROS;
  readonly backend: string;
  readonly build: WindowBuild;
  /** In the module's table. */
  readonly row: number;
}

const PERMUTED_ZEROS = {
  delirium: "3c2826841cb35c171eaae9b811134ceaa3852c69d2c5abafea",
  dumbo: "e80c0086a2cb8286a162c50ede3ed1b95f74edca",
  jumbo: "7cc4ce71e12103a7601e25ff8970fb10bf32793c2379",
} as const;

const PLACES: readonly Place[] = [
  ...keccak.flatMap((build): Place[] => {
    const place = { algorithm: "delirium", backend: build.backend, build, row: 0 } as const;
    return build.backend === "simd128"
      ? [place, { ...place, backend: "simd128-4x4", row: 1 }]
      : [place];
  }),
  ...(["dumbo", "jumbo"] as const).flatMap((algorithm, row) =>
    spongent.map((build) => ({ algorithm, backend: build.backend, build, row })),
  ),
];

const MESSAGE_BYTES = 65536;
/** Enough for the call from JavaScript not to count. */
const CALLS = 100;

/** Widest first, each checked on a batch of zeros. */
async function ladder({ algorithm, build, row }: Place): Promise<Kernel[]> {
  const { instance } = await build.instantiate();
  const probes = instance.exports as Probes;
  const data = new Uint8Array(probes.memory.buffer, probes.data_address(), MESSAGE_BYTES);
  const answer = fromHex(PERMUTED_ZEROS[algorithm]);
  const kernels: Kernel[] = [];
  while (kernels.at(-1)?.width !== 1) {
    const rung = kernels.length;
    data.fill(0);
    const width = probes.permute(row, rung, 1);
    expectBytes(
      algorithm,
      data.subarray((width - 1) * answer.length, width * answer.length),
      answer,
    );
    kernels.push({ width, call: (times) => probes.permute(row, rung, times) });
  }
  return kernels;
}

function runnablePlaces(): Place[] {
  return PLACES.filter(({ build }) => build.canRun());
}

export const permutation: Section = {
  name: "permutation",
  title: "Encrypting 64 KiB, and only the permutation calls that it needs",
  unit: "MB/s",
  async *trials() {
    const first = await messageTrial([await checked(await yardstick())], "encrypt", MESSAGE_BYTES);
    const contenders = [...first.contenders];
    for (const place of runnablePlaces()) {
      const aead = AEADS.find(({ name }) => name === place.algorithm);
      const [widest] = await ladder(place);
      if (aead === undefined || widest === undefined) continue;
      const candidate = await ours(aead, place.backend);
      const blocks = (2 * MESSAGE_BYTES) / fromHex(PERMUTED_ZEROS[place.algorithm]).length;
      const calls = Math.round(blocks / widest.width);
      contenders.push(...(await messageTrial([candidate], "encrypt", MESSAGE_BYTES)).contenders, {
        name: `${candidate.name}, bare`,
        isAsync: false,
        run: () => widest.call(calls),
      });
    }
    yield { ...first, contenders };
  },
};

export const kernels: Section = {
  name: "kernels",
  title: "One call of each kernel, by the number of blocks that it takes",
  unit: "µs an item",
  isOptional: true,
  isTall: true,
  async *trials() {
    for (const place of runnablePlaces()) {
      const contenders = (await ladder(place)).reverse().map(
        ({ width, call }): Contender => ({
          name: `× ${width}`,
          isAsync: false,
          run: () => call(CALLS),
        }),
      );
      yield { work: `${place.algorithm} ${place.backend}`, bytes: 0, items: CALLS, contenders };
    }
  },
};
