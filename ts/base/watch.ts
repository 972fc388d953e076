/** The signal and the progress of an async call. */
import { asProgressListener, asSignal, type ProgressListener } from "./options.js";
import { finishInTurns } from "./scheduler.js";
import type { Job } from "./work.js";

export interface Watch {
  readonly signal: AbortSignal | undefined;
  readonly onProgress: ProgressListener | undefined;
}

export function asWatch(options: { signal?: unknown; onProgress?: unknown }): Watch {
  return { signal: asSignal(options.signal), onProgress: asProgressListener(options.onProgress) };
}

export async function finishWatched<Result>(
  job: Job<Result>,
  total: number,
  { signal, onProgress }: Watch,
): Promise<Result> {
  const onTurn = onProgress && ((doneBytes: number): void => onProgress(doneBytes, total));
  const result = await finishInTurns(job, { signal, onTurn });
  return reportEnd(result, total, onProgress);
}

/** A result that its caller will never get is wiped. */
export function reportEnd<Result>(
  result: Result,
  total: number,
  onProgress: ProgressListener | undefined,
): Result {
  try {
    onProgress?.(total, total);
    return result;
  } catch (error) {
    if (result instanceof Uint8Array) result.fill(0);
    throw error;
  }
}
