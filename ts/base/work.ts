/** Work that holds secrets outside the window, and wipes them however it ends. */
import { type Controls, runInTurns, runNow, type Work } from "./scheduler.js";

export interface Job<Result> {
  /** Wipes what it no longer needs as it goes. */
  readonly work: Work<Result>;
  /** What may hold plaintext or key material if the work ends early. */
  readonly leftovers: () => Iterable<Uint8Array>;
}

const WIPE_SLICE_BYTES = 1 << 20;

/** Setting about an array takes as long as wiping this many bytes. */
const ARRAY_COST_BYTES = 512;

export function* wipe(arrays: Iterable<Uint8Array>): Work<void> {
  let cost = 0;
  for (const bytes of arrays) {
    for (let at = 0; at < bytes.length; at += WIPE_SLICE_BYTES) {
      bytes.fill(0, at, at + WIPE_SLICE_BYTES);
      cost += ARRAY_COST_BYTES + bytes.length - at;
      if (cost < WIPE_SLICE_BYTES) continue;
      cost = 0;
      yield 0;
    }
  }
}

export function finishNow<Result>(job: Job<Result>): Result {
  try {
    return runNow(job.work);
  } catch (error) {
    runNow(wipe(job.leftovers()));
    throw error;
  }
}

export async function finishInTurns<Result>(job: Job<Result>, controls: Controls): Promise<Result> {
  try {
    return await runInTurns(job.work, controls);
  } catch (error) {
    await runInTurns(wipe(job.leftovers()));
    throw error;
  }
}
