/** The work that a pool is compared on. Each thread sets up its own. */
import { type Aead, delirium, dumbo, type Pool } from "elephant-lwc";
import { counting, expectBytes, ours } from "../candidates.js";
import { packed } from "../packets/ours.js";
import { packetsOf } from "../packets/traffic.js";

export interface ThreadJob {
  readonly work: string;
  readonly bytes: number;
  /** Checks the answer, and returns what is timed. */
  readonly prepare: (pool?: Pool) => Promise<() => unknown>;
}

const MESSAGE_BYTES = 64 * 2 ** 20;
const PACKETS = 100_000;

function messageJob(aead: Aead, direction: "encrypt" | "decrypt"): ThreadJob {
  return {
    work: `${aead.name}, ${direction} 64 MiB`,
    bytes: MESSAGE_BYTES,
    async prepare(pool) {
      await ours(aead);
      const key = await aead.importKey(counting(aead.keyLength));
      const [nonce, message] = [counting(aead.nonceLength), counting(MESSAGE_BYTES)];
      const ciphertext = key.encryptSync(nonce, message);
      const [input, output] =
        direction === "encrypt" ? [message, ciphertext] : [ciphertext, message];
      const run = (): Promise<Uint8Array> => key[direction](nonce, input, { pool });
      expectBytes(aead.name, await run(), output);
      return run;
    },
  };
}

function packetJob(aead: Aead, length: number): ThreadJob {
  const work = `${aead.name}, packed 100,000 × ${length} B`;
  const traffic = { work, count: PACKETS, lengths: [length, length] } as const;
  return {
    work,
    bytes: PACKETS * length,
    prepare: async (pool) => (await packed(aead, packetsOf(traffic), false, pool)).run,
  };
}

export const JOBS: readonly ThreadJob[] = [
  messageJob(dumbo, "encrypt"),
  messageJob(dumbo, "decrypt"),
  messageJob(delirium, "encrypt"),
  packetJob(dumbo, 64),
  packetJob(delirium, 64),
];
