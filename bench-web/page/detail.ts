/** One result: the advice, and then a chart and a table for each question. */
import { element } from "../../demo/dom.js";
import { PEERS, WEB_CRYPTO } from "../names.js";
import {
  adviceOf,
  bySize,
  fastest,
  firstTrial,
  formatNumber,
  groupBy,
  inSection,
  isPeer,
  ladder,
  speedOf,
} from "../results/reading.js";
import { type Figure, megabytesPerSecond, type Report, warningsOf } from "../results/report.js";
import { chartOf, type Plot, type Series } from "./charts.js";
import { type Cell, tableOf, withSpread } from "./table.js";

type Palette = (candidate: string) => number;

/** The peers have the first colours, and each algorithm one more, whatever its back end. */
function paletteOf({ results }: Report): Palette {
  const family = (candidate: string): string =>
    PEERS.includes(candidate) ? candidate : (candidate.split(" ")[0] ?? "");
  const families = [...new Set([...PEERS, ...results.map(({ candidate }) => family(candidate))])];
  return (candidate) => families.indexOf(family(candidate));
}

function speedCell(figure: Figure | undefined): Cell {
  if (figure === undefined) return "–";
  return withSpread(
    speedOf(figure),
    figure.nanosecondsQuartiles.map((each) => megabytesPerSecond(figure.bytes, each)),
  );
}

/** Candidates down, and pieces of work across. */
function speedTable(title: string, figures: readonly Figure[]): HTMLElement {
  const works = [...groupBy(figures, "work").keys()].slice(0, 20);
  const rows = [...groupBy(figures, "candidate")]
    .slice(0, 60)
    .map(([name, own]) => [
      name,
      ...works.map((work) => speedCell(own.find((each) => each.work === work))),
    ]);
  return tableOf(
    `${title}, in MB/s: the median, and the middle half of the rounds`,
    ["Candidate", ...works],
    rows,
  );
}

function card(title: string, lead: string, plot: Plot, table: HTMLElement): HTMLElement[] {
  if (plot.labels.length === 0) return [];
  return [
    element(
      "section",
      { class: "card" },
      element("h3", {}, title),
      element("p", {}, lead),
      chartOf(title, plot),
      table,
    ),
  ];
}

function lines(
  figures: readonly Figure[],
  unit: string,
  palette: Palette,
  value: (figure: Figure) => number,
): Plot {
  const labels = [...groupBy(figures, "work").keys()].slice(0, 20);
  const series = [...groupBy(figures, "candidate")].slice(0, 20).map(
    ([name, own]): Series => ({
      name,
      colour: palette(name),
      isPeer: PEERS.includes(name),
      values: labels.map((label) => own.filter(({ work }) => work === label).map(value)[0] ?? null),
    }),
  );
  return { kind: "line", unit, labels, series };
}

function bars(figures: readonly Figure[], palette: Palette): Plot {
  return {
    kind: "bar",
    unit: "MB/s",
    labels: figures.map(({ candidate }) =>
      PEERS.includes(candidate) ? (candidate.split(" ")[0] ?? "") : candidate,
    ),
    colours: figures.map(({ candidate }) => palette(candidate)),
    series: [{ name: "MB/s", colour: 0, values: figures.map(speedOf) }],
  };
}

function sizeCard(report: Report, direction: string, palette: Palette): HTMLElement[] {
  const figures = bySize(report, direction);
  const title = `Speed against message size, ${direction}ing`;
  return card(
    title,
    "One message a call, through each library's public API.",
    lines(figures, "MB/s", palette, speedOf),
    speedTable(title, figures),
  );
}

function peersCard(report: Report, palette: Palette): HTMLElement[] {
  const figures = bySize(report, "encrypt");
  const trials = groupBy(figures, "work");
  const bestOfOurs = (work: string): Figure | undefined =>
    fastest((trials.get(work) ?? []).filter((figure) => !isPeer(figure)));
  const relative = (figure: Figure): number =>
    figure.ratio / (bestOfOurs(figure.work)?.ratio ?? Number.NaN);
  const peers = PEERS.filter((name) => figures.some(({ candidate }) => candidate === name));
  const rows = [...trials].map(([work, own]) => [
    work,
    ...peers.map(
      (name) =>
        own
          .filter(({ candidate }) => candidate === name)
          .map((figure) => formatNumber(relative(figure)))[0] ?? "–",
    ),
    fastest(own)?.candidate ?? "–",
  ]);
  const absent = peers.includes(WEB_CRYPTO)
    ? ""
    : " WebCrypto is missing: browsers offer it only over HTTPS or on localhost.";
  return card(
    "Where the others win",
    `Each peer's speed relative to our fastest algorithm. Above 1, the peer wins.${absent}`,
    lines(figures.filter(isPeer), "× our fastest", palette, relative),
    tableOf("Speed relative to our fastest algorithm", ["Size", ...peers, "Winner"], rows),
  );
}

function barCard(
  title: string,
  lead: string,
  shown: readonly Figure[],
  all: readonly Figure[],
  palette: Palette,
): HTMLElement[] {
  return card(title, lead, bars(shown, palette), speedTable(title, all));
}

function factsOf({
  runtime,
  processor,
  backend,
  build,
  date,
  coldStart,
  timerTick,
}: Report): HTMLElement {
  const facts = {
    Runtime: runtime,
    Processor: processor,
    "Back end": backend,
    Build: build,
    Measured: date.replace("T", " ").replace(/:\d\d(\.\d+)?Z$/, " UTC"),
    "Cold start":
      coldStart === undefined
        ? "not measured"
        : `${formatNumber(coldStart)} ms to Delirium's first message, not counted in the speeds`,
    "Timer tick": `${formatNumber(1000 * timerTick)} µs`,
  };
  return element(
    "dl",
    { class: "facts" },
    ...Object.entries(facts).flatMap(([name, value]) => [
      element("dt", {}, name),
      element("dd", {}, value),
    ]),
  );
}

export function adviceView(report: Report): HTMLElement[] {
  const tiles = adviceOf(report).map(({ question, answer, detail }) =>
    element(
      "li",
      {},
      element("span", {}, question),
      element("strong", {}, answer),
      element("small", {}, detail),
    ),
  );
  return [
    ...warningsOf(report).map((warning) => element("p", { class: "warning" }, warning)),
    element("ul", { class: "tiles" }, ...tiles),
  ];
}

export function detailView(report: Report): HTMLElement[] {
  const palette = paletteOf(report);
  const rungs = ladder(report);
  const others = [
    ["streams", "Streams"],
    ["lanes", "Sponges in batches and streams"],
    ["hash", "Hashing"],
    ["colm", "COLM beside SUNDAE and AES-GCM-SIV"],
    ["mac", "LightMAC"],
    ["research", "The research algorithms"],
    ["permutation", "The bare permutation"],
  ].flatMap(([name = "", title = ""]) => {
    const figures = inSection(report, name);
    return figures.length === 0
      ? []
      : [
          element(
            "section",
            { class: "card" },
            element("h3", {}, title),
            speedTable(title, figures),
          ),
        ];
  });
  const [packets, workers] = [firstTrial(report, "packets"), firstTrial(report, "workers")];
  const sundae = firstTrial(report, "sundae");
  return [
    ...sizeCard(report, "encrypt", palette),
    ...sizeCard(report, "decrypt", palette),
    ...peersCard(report, palette),
    element(
      "div",
      { class: "columns" },
      ...barCard(
        "The ladder of back ends",
        "The same C, from plain JavaScript up to the default layout, encrypting 64 KiB.",
        rungs,
        rungs,
        palette,
      ),
      ...barCard(
        "Single and batched packets",
        `Decrypting packets of ${packets[0]?.work} under 1,000 keys: one a call, and all in one call.`,
        packets,
        inSection(report, "packets"),
        palette,
      ),
    ),
    ...barCard(
      "Serial beside parallel",
      `SUNDAE takes one block at a time, so only a batch fills the vector lanes: ${sundae[0]?.work}.`,
      sundae,
      inSection(report, "sundae"),
      palette,
    ),
    ...barCard(
      "Workers",
      `One piece of work, shared by a pool: ${workers[0]?.work}.`,
      workers,
      inSection(report, "workers"),
      () => PEERS.length,
    ),
    ...others,
    element("section", { class: "card" }, element("h3", {}, "This run"), factsOf(report)),
  ];
}
