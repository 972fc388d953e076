/** The benchmark itself, free of any one runtime. */
import { type Figure, measure } from "./measure.js";
import { decrypting, encrypting } from "./sections/messages.js";
import type { Section } from "./sections/section.js";

export const SECTIONS: readonly Section[] = [encrypting, decrypting];

export async function runSection(section: Section, rounds: number): Promise<Figure[]> {
  const figures: Figure[] = [];
  for await (const trial of section.trials()) figures.push(...(await measure(trial, rounds)));
  return figures;
}
