/** The clock of a run that is planned by time: when each trial should end, and what is left. */
export interface Progress {
  /** From 1. */
  readonly step: number;
  readonly steps: number;
  /** Of the run's time, from 0 to 1. It never falls. */
  readonly share: number;
  readonly secondsLeft: number;
}

/** Times are in milliseconds, on the clock `now`. */
export interface Schedule {
  deadline(): number;
  /** Given when the trial under way is likely to end. */
  progress(end: number): Progress;
  advance(): void;
}

export function createSchedule(
  seconds: readonly number[],
  now = (): number => performance.now(),
): Schedule {
  const planned = (from: number, to?: number): number =>
    1000 * seconds.slice(from, to).reduce((sum, each) => sum + each, 0);
  const start = now();
  let [index, trialStart] = [0, start];
  let [share, sharedAt] = [0, start];
  return {
    deadline: () => trialStart + planned(index, index + 1),
    progress(end) {
      const time = now();
      const likelyEnd = Math.max(end, time);
      // A device that is too slow to keep to the plan so far will be as late with the rest.
      const lateness = Math.max(1, (likelyEnd - start) / planned(0, index + 1));
      const left = likelyEnd - time + lateness * planned(index + 1);
      if (time > sharedAt) share += ((1 - share) * (time - sharedAt)) / (time - sharedAt + left);
      sharedAt = time;
      return { step: index + 1, steps: seconds.length, share, secondsLeft: left / 1000 };
    },
    advance() {
      index++;
      trialStart = now();
    },
  };
}
