/** One message a call. */
import { type Candidate, counting, everyBackend, peers } from "../candidates.js";
import type { Contender, Trial } from "../measure.js";
import { type Section, sizeLabel } from "./section.js";

type Direction = "encrypt" | "decrypt";

const SIZES = [16, 64, 256, 1024, 4096, 16384, 65536, 262144, 1048576];

export async function messageTrial(
  candidates: readonly Candidate[],
  direction: Direction,
  bytes: number,
): Promise<Trial> {
  const nonce = counting(12);
  const message = counting(bytes);
  const contenders: Contender[] = [];
  for (const { name, isAsync, encrypt, [direction]: call } of candidates) {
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
