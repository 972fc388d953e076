/** One run of the suite, from the page's side. */
import { FORMAT, MAX_TEXT_LENGTH, type Measured, type Report } from "../results/report.js";
import type { News, PlanName } from "./worker.js";

/** Set by vite.config.ts. */
declare const BUILD_ID: string;

/** Firefox now and then blocks for good when a worker starts a worker, as the pool's trials do. */
const MAX_SILENT_SECONDS = { quick: 20, full: 240 };

/** Each browser also claims to be those that follow it here. */
const BROWSERS = [
  ["Edg", "Edge"],
  ["Firefox", "Firefox"],
  ["Chrome", "Chrome"],
  ["Version", "Safari"],
] as const;

function defaultLabel(agent: string): string {
  const [token, name = "A browser"] = BROWSERS.find(([token]) => agent.includes(`${token}/`)) ?? [];
  const version = new RegExp(`${token}/(\\d+)`).exec(agent)?.[1] ?? "";
  const system = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"].find((each) =>
    agent.includes(each),
  );
  return `${name} ${version}${system ? ` on ${system}` : ""}`;
}

export async function runSuite(
  plan: PlanName,
  signal: AbortSignal,
  onProgress: (description: string, share: number) => void,
): Promise<Report> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  let wasHidden = document.hidden;
  const noteHidden = (): void => {
    wasHidden ||= document.hidden;
  };
  document.addEventListener("visibilitychange", noteHidden);
  try {
    const measured = await new Promise<Measured & { isPartial?: true }>((resolve, reject) => {
      let partial: Measured | undefined;
      const giveUp = (): void => partial && resolve({ ...partial, isPartial: true });
      signal.addEventListener("abort", () => reject(signal.reason));
      worker.onerror = ({ message }): void =>
        reject(new Error(message ?? "Its worker did not load."));
      worker.onmessage = ({ data }: MessageEvent<News>): void => {
        clearTimeout(watchdog);
        watchdog = setTimeout(giveUp, 1000 * MAX_SILENT_SECONDS[plan]);
        if (data.kind === "progress") onProgress(data.description, data.share);
        else if (data.kind === "failed") reject(new Error(data.reason));
        else if (data.kind === "done") resolve(data.measured);
        else partial = data.measured;
      };
      worker.postMessage(plan);
    });
    return {
      format: FORMAT,
      version: 1,
      label: defaultLabel(navigator.userAgent),
      date: new Date().toISOString(),
      runtime: navigator.userAgent.slice(0, MAX_TEXT_LENGTH),
      processor: `${navigator.hardwareConcurrency} threads`,
      build: BUILD_ID,
      wasHidden,
      ...measured,
    };
  } finally {
    clearTimeout(watchdog);
    worker.terminate();
    document.removeEventListener("visibilitychange", noteHidden);
  }
}
