/** One message a call. */
import {
  type Candidate,
  checked,
  counting,
  everyBackend,
  ours,
  peers,
  yardstick,
} from "../candidates.js";
import type { Contender, Trial } from "../measure.js";
import { LADDER_BYTES } from "../names.js";
import { AEADS, RESEARCH } from "../registry.js";
import { type Section, sizeLabel } from "./section.js";

export type Direction = "encrypt" | "decrypt";

export const SIZES = [16, 64, 256, 1024, 4096, 16384, 65536, 262144, 1048576];

export async function messageTrial(
  candidates: readonly Candidate[],
  direction: Direction,
  bytes: number,
): Promise<Trial> {
  const message = counting(bytes);
  const contenders: Contender[] = [];
  for (const { name, isAsync, nonceLength, encrypt, [direction]: call } of candidates) {
    const nonce = counting(nonceLength);
    const input = direction === "encrypt" ? message : new Uint8Array(await encrypt(nonce, message));
    contenders.push({ name, isAsync, run: () => call(nonce, input) });
  }
  return { work: sizeLabel(bytes), bytes, items: 1, contenders };
}

function bySize(direction: Direction): Section {
  return {
    name: direction,
    title: `One message a call, ${direction}ing`,
    unit: "MB/s",
    async *trials() {
      const candidates = [...(await peers()), ...(await everyBackend())];
      for (const bytes of SIZES) yield messageTrial(candidates, direction, bytes);
    },
  };
}

export const encrypting: Section = bySize("encrypt");
export const decrypting: Section = bySize("decrypt");

/** What the page shows: each algorithm's default back end, and every back end at `ladderBytes`. */
export function onDefaults(
  direction: Direction,
  sizes: readonly number[],
  ladderBytes?: number,
): Section {
  return {
    ...bySize(direction),
    async *trials() {
      const [others, defaults] = [
        await peers(),
        await Promise.all(AEADS.map((aead) => ours(aead))),
      ];
      for (const bytes of sizes) {
        const own = bytes === ladderBytes ? await everyBackend() : defaults;
        yield messageTrial([...others, ...own], direction, bytes);
      }
    },
  };
}

/** The yardstick and each algorithm's default back end, encrypting. */
function encryptingAt(sizes: readonly number[]): Section["trials"] {
  return async function* () {
    const candidates = await Promise.all([
      checked(await yardstick()),
      ...AEADS.map((aead) => ours(aead)),
    ]);
    for (const bytes of sizes) yield messageTrial(candidates, "encrypt", bytes);
  };
}

export const tenfold: Section = {
  name: "tenfold",
  title: "Sizes ten times apart, encrypting",
  unit: "µs an item",
  isOptional: true,
  trials: encryptingAt([64, 640, 6400, 65536, 655360, 6553600]),
};

export const sweep: Section = {
  name: "sweep",
  title: "0 to 4 KiB in small steps, encrypting",
  unit: "µs an item",
  isOptional: true,
  isTall: true,
  trials: encryptingAt(Array.from({ length: 65 }, (_, i) => 64 * i)),
};

export const research: Section = {
  name: "research",
  title: "The research algorithms beside the ones they vary, encrypting",
  unit: "MB/s",
  async *trials() {
    const counterparts = AEADS.filter(({ name }) =>
      RESEARCH.some(({ aead }) => aead.name.startsWith(name.replace(/\d+$/, ""))),
    );
    const aeads = [...counterparts, ...RESEARCH.map(({ aead }) => aead)].sort((a, b) =>
      a.name.localeCompare(b.name),
    );
    const candidates = await Promise.all([
      checked(await yardstick()),
      ...["simd128", "scalar"].flatMap((backend) =>
        aeads
          .filter(({ backends }) => backends.includes(backend))
          .map((aead) => ours(aead, backend)),
      ),
    ]);
    for (const bytes of [64, 1024, LADDER_BYTES]) yield messageTrial(candidates, "encrypt", bytes);
  },
};
