/** The benchmark page: its controls, and the results that it holds. */
import { byId, element, messageOf, onClick, saveText, say } from "../../demo/dom.js";
import {
  fromFile,
  fromLink,
  hasFragment,
  MAX_IMPORT_BYTES,
  toCsv,
  toFragment,
  toJson,
} from "../results/exchange.js";
import type { Report } from "../results/report.js";
import { destroyCharts } from "./charts.js";
import { comparisonView } from "./comparison.js";
import { adviceView, detailView } from "./detail.js";
import { runSuite } from "./runner.js";
import type { PlanName } from "./worker.js";

const MAX_REPORTS = 8;

const reports: Report[] = [];
let shown: Report | undefined;
let running: AbortController | undefined;

const chooser = byId("shown", HTMLSelectElement);
const label = byId("label", HTMLInputElement);
const link = byId("link", HTMLInputElement);

function fill(id: string, content: readonly HTMLElement[]): void {
  const container = byId(id, HTMLElement);
  destroyCharts(container);
  container.replaceChildren(...content);
}

function render(): void {
  byId("result", HTMLElement).hidden = shown === undefined;
  byId("link-row", HTMLElement).hidden = true;
  fill("comparison", reports.length > 1 ? comparisonView(reports) : []);
  fill("advice", shown ? adviceView(shown) : []);
  fill("detail", shown ? detailView(shown) : []);
  chooser.replaceChildren(
    ...reports.map((report, i) => element("option", {}, `${i + 1}. ${report.label}`)),
  );
  chooser.selectedIndex = shown ? reports.indexOf(shown) : -1;
  label.value = shown?.label ?? "";
}

function add(report: Report): void {
  shown = reports.find((other) => toJson(other) === toJson(report)) ?? report;
  if (shown === report) reports.push(report);
  render();
}

function setRunning(controller: AbortController | undefined): void {
  running = controller;
  byId("idle", HTMLElement).hidden = controller !== undefined;
  byId("busy", HTMLElement).hidden = controller === undefined;
  byId(controller ? "cancel" : "quick", HTMLElement).focus({ preventScroll: true });
}

async function run(plan: PlanName): Promise<void> {
  const controller = new AbortController();
  const showProgress = (description: string, share: number): void => {
    say("status", description);
    byId("progress", HTMLProgressElement).value = share;
  };
  setRunning(controller);
  showProgress("Checking known answers", 0);
  try {
    add(await runSuite(plan, controller.signal, showProgress));
    say("status", "Done. Every candidate gave its known answer first.", "good");
  } catch (error) {
    if (controller.signal.aborted) say("status", "Cancelled.");
    else say("status", `The benchmark failed. ${messageOf(error)}`, "bad");
  } finally {
    setRunning(undefined);
  }
}

/** One bad source does not keep the others out. */
async function load(
  statusId: string,
  sources: readonly (readonly [string, () => Report | Promise<Report>])[],
): Promise<void> {
  const failures: string[] = [];
  for (const [name, read] of sources) {
    try {
      const report = await read();
      if (reports.length >= MAX_REPORTS)
        throw new Error(`Up to ${MAX_REPORTS} fit side by side. Remove one first.`);
      add(report);
    } catch (error) {
      failures.push(`${name} was not loaded. ${messageOf(error)}`);
    }
  }
  say(statusId, failures.join(" ") || "Loaded.", failures.length > 0 ? "bad" : "good");
}

function loadOwnAddress(): void {
  if (hasFragment(location.hash))
    void load("status", [["The linked result", () => fromLink(location.hash)]]);
}

async function share(report: Report): Promise<void> {
  link.value = new URL(toFragment(report), location.href).href;
  byId("link-row", HTMLElement).hidden = false;
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    say("export-status", "The link is on the clipboard.", "good");
  } catch {
    say("export-status", "Copy the link from the field.");
  }
}

onClick("quick", () => run("quick"));
onClick("full", () => run("full"));
onClick("cancel", () => running?.abort());
onClick(
  "json",
  () => shown && saveText("elephant-lwc-benchmark.json", "application/json", toJson(shown, 2)),
);
onClick("csv", () => shown && saveText("elephant-lwc-benchmark.csv", "text/csv", toCsv(shown)));
onClick("share", () => shown && share(shown));
onClick("remove", () => {
  reports.splice(chooser.selectedIndex, 1);
  shown = reports.at(-1);
  render();
});
onClick("add-link", () =>
  load("import-status", [
    ["The link", () => fromLink(byId("pasted", HTMLInputElement).value.trim())],
  ]),
);

chooser.addEventListener("change", () => {
  shown = reports[chooser.selectedIndex];
  render();
});
label.addEventListener("change", () => {
  if (shown) shown.label = label.value.trim() || shown.label;
  render();
});

const files = byId("files", HTMLInputElement);
files.addEventListener("change", async () => {
  const read = async (file: File): Promise<Report> =>
    fromFile(new Uint8Array(await file.slice(0, MAX_IMPORT_BYTES + 1).arrayBuffer()));
  await load(
    "import-status",
    Array.from(files.files ?? [], (file) => [file.name, () => read(file)] as const),
  );
  files.value = "";
});

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", render);
addEventListener("hashchange", loadOwnAddress);
loadOwnAddress();
