/** An async call on input that it has captured: a hash or a MAC. */

import type { ProgressListener } from "../base/options.js";
import { runInTurns, runNow, type Work } from "../base/scheduler.js";
import { wipe } from "../base/work.js";

/** Up to this much is done without a turn of the event loop. */
const BRIEF_BYTES = 64 * 1024;

export interface Watch {
  readonly signal: AbortSignal | undefined;
  readonly onProgress: ProgressListener | undefined;
}

/** The work wipes its input as it goes, and this wipes `secrets` if it ends early. */
export async function finishCaptured<Result>(
  begin: () => Work<Result> | Promise<Work<Result>>,
  total: number,
  secrets: readonly Uint8Array[],
  { signal, onProgress }: Watch,
): Promise<Result> {
  try {
    const work = await begin();
    if (signal?.aborted) throw signal.reason;
    const onTurn = onProgress && ((doneBytes: number): void => onProgress(doneBytes, total));
    const result = await (total <= BRIEF_BYTES
      ? runNow(work)
      : runInTurns(work, { signal, onTurn }));
    onProgress?.(total, total);
    return result;
  } catch (error) {
    await runInTurns(wipe(secrets));
    throw error;
  }
}
