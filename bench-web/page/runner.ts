/** One run of the suite, from the page's side. */
import type { PlanName } from "../plans.js";
import type { Measured, Report } from "../results/report.js";
import type { Progress } from "../schedule.js";
import { originNow } from "./origin.js";
import type { News } from "./worker.js";

/** A script may never arrive, and Firefox now and then blocks for good when a worker starts a pool. */
const MAX_SILENT_SECONDS = { quick: 20, full: 60 };

export type Ending =
  { readonly kind: "done" | "cancelled" } | { readonly kind: "failed"; readonly reason: string };

interface Listener {
  readonly onProgress: (description: string, progress: Progress) => void;
  /** Called once, with the trials that were finished, if there are any. */
  readonly onEnd: (ending: Ending, report: Report | undefined) => void;
}

/** The function that it returns cancels the run, and calls `onEnd` before it returns. */
export function runSuite(plan: PlanName, { onProgress, onEnd }: Listener): () => void {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const running = new AbortController();
  const { signal } = running;
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  let measured: Measured | undefined;
  let wasHidden = document.hidden;

  function end(ending: Ending): void {
    if (signal.aborted) return;
    running.abort();
    clearTimeout(watchdog);
    worker.terminate();
    const cut = ending.kind !== "done" && {
      isPartial: true,
      wasCancelled: ending.kind === "cancelled",
    };
    onEnd(ending, measured && { ...originNow(), wasHidden, ...measured, ...cut });
  }
  function expectNews(trouble: string): void {
    const seconds = MAX_SILENT_SECONDS[plan];
    const reason = `${trouble} for ${seconds} seconds.`;
    clearTimeout(watchdog);
    watchdog = setTimeout(() => end({ kind: "failed", reason }), 1000 * seconds);
  }
  function hear({ data }: MessageEvent<News>): void {
    expectNews("The browser made no progress");
    if (data.kind === "progress") onProgress(data.description, data.progress);
    else if (data.kind === "failed") end(data);
    else measured = data.measured;
    if (data.kind === "done") end({ kind: "done" });
  }
  const noteHidden = (): void => {
    wasHidden ||= document.hidden;
  };
  const fail = ({ message }: ErrorEvent): void =>
    end({ kind: "failed", reason: message || "Its script did not load." });

  document.addEventListener("visibilitychange", noteHidden, { signal });
  worker.addEventListener("error", fail, { signal });
  worker.addEventListener("message", hear, { signal });
  expectNews("Its script did not load");
  worker.postMessage(plan);
  return () => end({ kind: "cancelled" });
}
