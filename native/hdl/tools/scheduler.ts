/** Runs a command's long jobs in order, a few at once. */
import { availableParallelism } from "node:os";
import pLimit from "p-limit";

export type Schedule = <T>(name: string, job: () => Promise<T>) => Promise<T>;

/** Yosys and nextpnr take much memory. */
const MOST_JOBS = 4;

/** It starts no job after a failure, whose message it begins with the job's name. */
export function scheduler(announce: (name: string) => void = () => {}): Schedule {
  const limit = pLimit(Math.min(availableParallelism(), MOST_JOBS));
  let failure: Error | undefined;
  return (name, job) =>
    limit(async () => {
      if (failure) throw failure;
      announce(name);
      return job().catch((error: Error) => {
        error.message = `${name}: ${error.message}`;
        failure ??= error;
        throw error;
      });
    });
}
