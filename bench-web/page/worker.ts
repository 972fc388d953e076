/** Runs the suite off the page's thread. A run has a worker of its own, so its start is cold. */
import { delirium } from "elephant-lwc";
import type { Measured } from "../results/report.js";

export type PlanName = "quick" | "full";
export type News =
  | { readonly kind: "progress"; readonly description: string; readonly share: number }
  | { readonly kind: "partial" | "done"; readonly measured: Measured }
  | { readonly kind: "failed"; readonly reason: string };

const tell = (news: News): void => postMessage(news);

async function run(plan: PlanName): Promise<Measured> {
  const start = performance.now();
  await (await delirium.importKey(delirium.generateKey())).seal(new Uint8Array(64));
  const coldStart = performance.now() - start;
  // Only now, or the peers' own start would be counted too.
  const { FULL, QUICK, runPlan } = await import("../suite.js");
  const measured = await runPlan(plan === "full" ? FULL : QUICK, {
    onSection: (_, __, soFar) => tell({ kind: "partial", measured: { ...soFar, coldStart } }),
    onTrial: (description, share) => tell({ kind: "progress", description, share }),
  });
  return { ...measured, coldStart };
}

self.onmessage = ({ data }: MessageEvent<PlanName>): void => {
  run(data).then(
    (measured) => tell({ kind: "done", measured }),
    (error: unknown) =>
      tell({ kind: "failed", reason: error instanceof Error ? error.message : String(error) }),
  );
};
