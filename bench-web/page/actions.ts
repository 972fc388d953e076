/** The page's store, and what its controls do beyond changing it: runs, imports and downloads. */
import type { Notice } from "../../demo/ui/controls.js";
import { messageOf } from "../../demo/ui/errors.js";
import { saveText } from "../../demo/ui/save.js";
import { createStore } from "../../demo/ui/store.js";
import type { PlanName } from "../plans.js";
import type { Device } from "../reading/comparison.js";
import { toCsv } from "../results/csv.js";
import { fromFile, fromLink, hasFragment, MAX_IMPORT_BYTES, toJson } from "../results/exchange.js";
import type { Report } from "../results/report.js";
import { type Ending, runSuite } from "./runner.js";
import {
  advanceRun,
  EMPTY,
  endRun,
  load,
  MAX_RESULTS,
  type Place,
  say,
  set,
  startRun,
  TOO_MANY,
} from "./state.js";

export const store = createStore(EMPTY);

let cancel: (() => void) | undefined;
let lastArrival = 0;

/** The random part keeps two tabs apart. */
function newId(): string {
  lastArrival = Math.max(Date.now(), lastArrival + 1);
  return `${lastArrival} ${Math.random()}`;
}

function noticeOf(ending: Ending, report: Report | undefined): Notice {
  const kept = report ? " The steps that were finished are kept." : "";
  if (ending.kind === "failed")
    return { text: `The benchmark failed. ${ending.reason}${kept}`, tone: "bad" };
  if (ending.kind === "cancelled") return { text: `Cancelled.${kept}` };
  return { text: "Done. Each cipher was checked before it was timed.", tone: "good" };
}

function finish(ending: Ending, report: Report | undefined): void {
  // The result is not swapped under a visitor who is naming, saving or removing another.
  const shows = !document.activeElement?.closest("#keeping");
  const notice = noticeOf(ending, report);
  const hint = report && !shows ? " Choose the new result under “Result shown”." : "";
  const entry = report && { id: newId(), report, isOwn: true };
  store.update(endRun(entry, { ...notice, text: notice.text + hint }, shows));
}

export function run(plan: PlanName): void {
  if (store.state.entries.length >= MAX_RESULTS) {
    store.update(say("run", { text: TOO_MANY, tone: "bad" }));
    return;
  }
  cancel = runSuite(plan, {
    onProgress: (description, progress) => store.update(advanceRun(description, progress)),
    onEnd: finish,
  });
  store.update(startRun);
}

export function cancelRun(): void {
  cancel?.();
}

const LOADED = { run: "Loaded.", import: "Loaded, and shown above." };

type Source = readonly [name: string, read: () => Report | Promise<Report>];

/** One bad source does not keep the others out. Gives whether all were loaded. */
async function loadAll(place: Place, sources: readonly Source[]): Promise<boolean> {
  const failures: string[] = [];
  for (const [name, read] of sources) {
    try {
      store.update(load(newId(), await read()));
    } catch (error) {
      failures.push(`${name} was not loaded. ${messageOf(error)}`);
    }
  }
  const isLoaded = failures.length === 0;
  store.update(
    say(
      place,
      isLoaded ? { text: LOADED[place], tone: "good" } : { text: failures.join(" "), tone: "bad" },
    ),
  );
  return isLoaded;
}

export async function loadFiles(files: readonly File[]): Promise<void> {
  const read = async (file: File): Promise<Report> =>
    fromFile(new Uint8Array(await file.slice(0, MAX_IMPORT_BYTES + 1).arrayBuffer()));
  if (files.length > 0)
    await loadAll(
      "import",
      files.map((file) => [file.name, () => read(file)]),
    );
}

export function loadPasted(): Promise<boolean> {
  return loadAll("import", [["The link", () => fromLink(store.state.pasted)]]);
}

export async function loadOwnAddress(): Promise<void> {
  if (!hasFragment(location.hash)) return;
  const isLoaded = await loadAll("run", [["The linked result", () => fromLink(location.hash)]]);
  // Once it is kept, a reload need not bring it in again, as a twin of its renamed or removed self.
  if (isLoaded && store.state.unkeptIds.length === 0)
    history.replaceState(null, "", location.pathname + location.search);
}

const LOOPBACK = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;

/** The page's own address, unless that is one which only this machine can reach. */
export async function findAddresses(): Promise<void> {
  const site = new URL("..", location.href).href;
  const listed = async (): Promise<string[]> =>
    ((await import(/* @vite-ignore */ `${site}addresses.js`)) as { default: string[] }).default;
  const addresses = LOOPBACK.test(location.hostname)
    ? (await listed().catch(() => [])).map((address) => `${address}bench-web/`)
    : [location.origin + location.pathname];
  store.update(set({ addresses }));
}

export function save({ name, report }: Device, kind: "json" | "csv"): void {
  const words = `${report.date.slice(0, 19).replaceAll(":", "")} ${name.slice(0, 60)}`;
  const file = `elephant-lwc ${words}`.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/-$/, "");
  if (kind === "json") saveText(`${file}.json`, "application/json", toJson(report, 2));
  else saveText(`${file}.csv`, "text/csv", toCsv(report));
}
