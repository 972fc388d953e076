/** The benchmark itself, free of any one runtime. */
import { type Figure, measure } from "./measure.js";
import { kernels, permutation } from "./sections/kernels.js";
import { decrypting, encrypting, sweep, tenfold } from "./sections/messages.js";
import { packets, packetsAtScale } from "./sections/packets.js";
import type { Section } from "./sections/section.js";
import { streams, streamsAtScale } from "./sections/streams.js";
import { workers, workersAtScale } from "./sections/workers.js";

export const SECTIONS: readonly Section[] = [
  encrypting,
  decrypting,
  permutation,
  packets,
  workers,
  streams,
  kernels,
  sweep,
  tenfold,
  packetsAtScale,
  workersAtScale,
  streamsAtScale,
];

export async function runSection(section: Section, rounds: number): Promise<Figure[]> {
  const figures: Figure[] = [];
  for await (const trial of section.trials()) figures.push(...(await measure(trial, rounds)));
  return figures;
}
