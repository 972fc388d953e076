/** The benchmark itself, free of any one runtime. */
import { delirium } from "elephant-lwc";
import { everyBackend, ours, peers } from "./candidates.js";
import { type Effort, measure, measureTimerTick, quantile, samplerOf } from "./measure.js";
import { LADDER_BYTES } from "./names.js";
import type { PacketPeer } from "./packets/peers.js";
import type { Figure, Measured } from "./results/report.js";
import { colm, macs, sundae, sundaeBriefly } from "./sections/blocks.js";
import { kernels, permutation } from "./sections/kernels.js";
import { deriving, keyring } from "./sections/keyring.js";
import {
  decrypting,
  encrypting,
  encryptingBriefly,
  messageTrial,
  research,
  sweep,
  tenfold,
} from "./sections/messages.js";
import { packets, packetsAtScale, packetsBriefly, sealingPackets } from "./sections/packets.js";
import type { Section } from "./sections/section.js";
import { hashing, lanes } from "./sections/sponges.js";
import { streams, streamsAtScale } from "./sections/streams.js";
import { workers, workersAtScale, workersBriefly } from "./sections/workers.js";

export const SECTIONS: readonly Section[] = [
  encrypting,
  decrypting,
  permutation,
  packets,
  sealingPackets,
  workers,
  streams,
  keyring,
  lanes,
  hashing,
  sundae,
  colm,
  macs,
  research,
  deriving,
  kernels,
  sweep,
  tenfold,
  packetsAtScale,
  workersAtScale,
  streamsAtScale,
];

export interface Plan extends Omit<Effort, "timerTick"> {
  readonly sections: readonly Section[];
  /** Libraries that only this runtime has. */
  readonly hostPeers?: readonly PacketPeer[];
}

export const FULL: Plan = {
  sections: SECTIONS.filter(({ isOptional }) => !isOptional),
  rounds: 21,
  maxRound: 60,
  maxTrial: Number.POSITIVE_INFINITY,
};

export const QUICK: Plan = {
  sections: [encryptingBriefly, packetsBriefly, sundaeBriefly, workersBriefly],
  rounds: 11,
  maxRound: 20,
  maxTrial: 2000,
};

export interface Listener {
  /** `share` runs from 0 to 1. */
  readonly onTrial?: (description: string, share: number) => void;
  readonly onSection?: (section: Section, figures: readonly Figure[], soFar: Measured) => void;
}

/** How much faster the machine was in the last third of the run than in the first. */
export function driftOf(times: readonly number[]): number {
  const third = Math.ceil(times.length / 3);
  return quantile(times.slice(0, third), 0.5) / quantile(times.slice(-third), 0.5);
}

export async function runPlan(
  { sections, hostPeers = [], ...limits }: Plan,
  listener: Listener = {},
): Promise<Measured> {
  // Each of these checks its known answer.
  await Promise.all([everyBackend(), peers()]);
  const effort: Effort = { ...limits, timerTick: measureTimerTick() };
  const { contenders } = await messageTrial([await ours(delirium)], "encrypt", LADDER_BYTES);
  const [timeReference] = await Promise.all(contenders.map((each) => samplerOf(each, effort)));
  const referenceTimes: number[] = [];
  const results: Figure[] = [];
  const { backend } = await delirium.importKey(delirium.generateKey());
  const soFar = (): Measured => ({
    backend,
    rounds: limits.rounds,
    timerTick: effort.timerTick,
    drift: driftOf(referenceTimes),
    results,
  });
  for (const [i, section] of sections.entries()) {
    const figures: Figure[] = [];
    let done = 0;
    for await (const trial of section.trials(hostPeers)) {
      // A section's length is not known ahead, so its share only approaches the whole.
      listener.onTrial?.(
        `${section.title}: ${trial.work}`,
        (i + 1 - 0.7 ** done++) / sections.length,
      );
      for (const figure of await measure(trial, effort))
        figures.push({ section: section.name, ...figure });
      for (let sample = 0; timeReference && sample < 3; sample++)
        referenceTimes.push(await timeReference());
    }
    results.push(...figures);
    listener.onSection?.(section, figures, soFar());
  }
  return soFar();
}
