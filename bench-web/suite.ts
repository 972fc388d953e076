/** The benchmark itself, free of any one runtime. */
import { delirium } from "elephant-lwc";
import { ours } from "./candidates.js";
import { type Effort, measure, measureTimerTick, quantile, samplerOf } from "./measure.js";
import { LADDER_BYTES } from "./names.js";
import type { PacketPeer } from "./packets/peers.js";
import type { Figure, Measured } from "./results/report.js";
import { createSchedule, type Progress } from "./schedule.js";
import { messageTrial } from "./sections/messages.js";
import type { Section } from "./sections/section.js";

export interface Stage {
  readonly section: Section;
  /** For each of its trials, set-up included. Without them, a trial has just the plan's rounds. */
  readonly seconds?: readonly number[];
}

export interface Plan extends Omit<Effort, "timerTick"> {
  readonly stages: readonly Stage[];
  /** Libraries that only this runtime has. */
  readonly hostPeers?: readonly PacketPeer[];
}

export interface Listener {
  readonly onProgress?: (section: Section, work: string, progress: Progress) => void;
  readonly onTrial?: (soFar: Measured) => void;
  readonly onSection?: (section: Section, figures: readonly Figure[]) => void;
}

/** How much faster the machine was in the last third of the run than in the first. */
export function driftOf(times: readonly number[]): number {
  const third = Math.ceil(times.length / 3);
  return quantile(times.slice(0, third), 0.5) / quantile(times.slice(-third), 0.5);
}

/** A section checks each contender's known answer as it makes the trial. */
export async function runPlan(
  { stages, hostPeers = [], ...limits }: Plan,
  listener: Listener = {},
): Promise<Measured> {
  const schedule = createSchedule(stages.flatMap(({ seconds = [] }) => seconds));
  const effort: Effort = { ...limits, timerTick: measureTimerTick() };
  const { contenders } = await messageTrial([await ours(delirium)], "encrypt", LADDER_BYTES);
  const [timeReference] = await Promise.all(contenders.map((each) => samplerOf(each, effort)));
  const referenceTimes: number[] = [];
  const results: Figure[] = [];
  const { backend } = await delirium.importKey(delirium.generateKey());
  const soFar = (): Measured => ({
    backend,
    rounds: Math.min(...results.map(({ rounds = limits.rounds }) => rounds)),
    timerTick: effort.timerTick,
    drift: driftOf(referenceTimes),
    results,
  });
  for (const { section } of stages) {
    const first = results.length;
    for await (const trial of section.trials(hostPeers)) {
      const figures = await measure(trial, effort, {
        deadline: schedule.deadline(),
        onTurn: (end) => listener.onProgress?.(section, trial.work, schedule.progress(end)),
      });
      schedule.advance();
      results.push(...figures.map((figure) => ({ section: section.name, ...figure })));
      for (let sample = 0; timeReference && sample < 3; sample++)
        referenceTimes.push(await timeReference());
      listener.onTrial?.(soFar());
    }
    listener.onSection?.(section, results.slice(first));
  }
  return soFar();
}
