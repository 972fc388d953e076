/** Runs the suite off the page's thread. A run has a worker of its own, so its start is cold. */
import { delirium } from "elephant-lwc";
import { messageOf } from "../../demo/ui/errors.js";
import type { PlanName } from "../plans.js";
import type { Measured } from "../results/report.js";
import type { Progress } from "../schedule.js";

export type News =
  | { readonly kind: "progress"; readonly description: string; readonly progress: Progress }
  | { readonly kind: "partial" | "done"; readonly measured: Measured }
  | { readonly kind: "failed"; readonly reason: string };

/** A page that redrew more often would take time from the measurement. */
const PROGRESS_MILLISECONDS = 500;

const tell = (news: News): void => postMessage(news);

async function run(plan: PlanName): Promise<Measured> {
  const start = performance.now();
  await (await delirium.importKey(delirium.generateKey())).seal(new Uint8Array(64));
  const coldStart = performance.now() - start;
  // Only now, or the peers' own start would be counted too.
  const [{ PLANS }, { runPlan }] = await Promise.all([
    import("../plans.js"),
    import("../suite.js"),
  ]);
  let nextProgress = 0;
  const measured = await runPlan(PLANS[plan], {
    onTrial: (soFar) => tell({ kind: "partial", measured: { ...soFar, coldStart } }),
    onProgress({ title }, work, progress) {
      if (performance.now() < nextProgress) return;
      nextProgress = performance.now() + PROGRESS_MILLISECONDS;
      tell({ kind: "progress", description: `${title}: ${work}`, progress });
    },
  });
  return { ...measured, coldStart };
}

self.onmessage = ({ data }: MessageEvent<PlanName>): void => {
  run(data).then(
    (measured) => tell({ kind: "done", measured }),
    (error: unknown) => tell({ kind: "failed", reason: messageOf(error) }),
  );
};
