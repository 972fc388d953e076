/** The check that a reset, whenever it comes, leaves a working core without a key. */
import type { Cipher } from "../../native/hdl/tools/cores.js";
import { FLAG, header, SEGMENT } from "../../native/hdl/tools/framing.js";
import type { Run, Simulator } from "../../native/hdl/tools/simulator.js";
import { concatenate, type Vectors } from "../../native/hdl/tools/vectors.js";
import { expectRuns, type Stalls } from "./bench.js";
import { decrypt, encrypt, hash, hashed, message, range, refused, SAME_KEY } from "./operations.js";

/** Whatever comes first after a reset meets what it left, so each kind takes its turn. */
async function sequels(cipher: Cipher): Promise<Vectors[]> {
  const sealed = await message(cipher, 1, 2, "after the reset");
  const stray = header(SEGMENT.ad, FLAG.endOfType, 0);
  return [
    concatenate([refused(encrypt(sealed, SAME_KEY)), encrypt(sealed)]),
    decrypt(sealed),
    // A core that was still skipping would pass over these in silence.
    refused({ pdi: [stray], sdi: [], do: [] }),
    refused({ ...encrypt(sealed), sdi: [stray] }),
    ...(cipher.hashes
      ? [concatenate([hash(await hashed(1)), refused(decrypt(sealed, SAME_KEY))])]
      : []),
  ];
}

export interface Interruptions {
  readonly cipher: Cipher;
  readonly vectors: Vectors;
  readonly stalls?: Stalls;
  /** At most this many cycles are tried, evenly spread. */
  readonly samples?: number;
}

export async function expectResetsToWork(
  simulator: Simulator,
  { cipher, vectors, stalls = [], samples = Infinity }: Interruptions,
): Promise<void> {
  const [whole] = await expectRuns(simulator, [{ vectors, stalls }]);
  const span = (whole?.transfers.do.at(-1) ?? 0) + 3;
  const count = Math.min(span, samples);
  const after = await sequels(cipher);
  const runs = range(count).flatMap((i) =>
    after.map((sequel, turn): Run => {
      const resetCycles = (i + turn) % 2 === 0 ? 1 : 2;
      const interrupted = {
        vectors,
        resetAt: Math.floor((i * span) / count),
        resetCycles,
      } as const;
      // The seed chooses what the ports do during the reset, but also the stalls, and so the span.
      const seed = stalls.length > 0 ? 1 : i;
      return { vectors: sequel, stalls, seed, interrupted, quietCycles: 20 };
    }),
  );
  await expectRuns(simulator, runs);
}
