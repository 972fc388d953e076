/** Line and bar charts that follow the page's colours. */
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  Tooltip,
} from "chart.js";
import { element } from "../../demo/dom.js";
import { formatNumber } from "../results/reading.js";

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  Tooltip,
);

export interface Series {
  readonly name: string;
  /** Its place in the palette. */
  readonly colour: number;
  readonly isPeer?: boolean;
  readonly values: readonly (number | null)[];
}

export interface Plot {
  readonly kind: "line" | "bar";
  readonly unit: string;
  readonly labels: readonly string[];
  readonly series: readonly Series[];
  /** For a single series of bars, the palette's place for each. */
  readonly colours?: readonly number[];
}

const PALETTE_SIZE = 11;
const POINT_STYLES = ["circle", "rect", "triangle", "rectRot"] as const;

function colourOf(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

function draw(canvas: HTMLCanvasElement, { kind, unit, labels, series, colours }: Plot): void {
  const paint = (place: number): string => colourOf(`series-${place % PALETTE_SIZE}`);
  Chart.defaults.color = colourOf("muted");
  Chart.defaults.borderColor = colourOf("line");
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  const title = { display: true, text: unit };
  const roundOnly = (value: number | string): string | null =>
    /^[0.]*[13]0*$/.test(String(value)) ? formatNumber(Number(value)) : null;
  new Chart(canvas, {
    type: kind,
    data: {
      // A phone has no room for a long label on one line.
      labels: labels.map((label) =>
        label.length > 18 ? label.replace(" ", "\n").split("\n") : label,
      ),
      datasets: series.map(({ name, colour, isPeer, values }, i) => ({
        label: name,
        data: [...values],
        backgroundColor: colours?.map(paint) ?? paint(colour),
        borderColor: paint(colour),
        borderWidth: kind === "line" ? 2 : 0,
        borderDash: isPeer ? [5, 4] : [],
        borderRadius: 3,
        pointStyle: POINT_STYLES[i % POINT_STYLES.length] ?? "circle",
        pointRadius: 4,
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: kind === "bar" ? "y" : "x",
      plugins: {
        legend: {
          display: series.length > 1,
          position: "bottom",
          labels: { usePointStyle: true, boxHeight: 7 },
        },
      },
      scales:
        kind === "bar"
          ? { x: { title }, y: { grid: { display: false }, ticks: { autoSkip: false } } }
          : {
              x: { grid: { display: false } },
              y: { type: "logarithmic", title, ticks: { callback: roundOnly } },
            },
    },
  });
}

/** It is drawn once it is in the page, where it has a size. */
export function chartOf(description: string, plot: Plot): HTMLElement {
  const canvas = element("canvas", {
    role: "img",
    "aria-label": `${description}. The table below has the figures.`,
  });
  const frame = element("div", { class: "chart" }, canvas);
  const bars = Math.min(plot.labels.length * plot.series.length, 60);
  frame.style.height = `${plot.kind === "line" ? 360 : 70 + (plot.series.length > 1 ? 18 : 34) * bars + (plot.series.length > 1 ? 50 : 0)}px`;
  queueMicrotask(() => canvas.isConnected && draw(canvas, plot));
  return frame;
}

export function destroyCharts(container: HTMLElement): void {
  for (const canvas of Array.from(container.querySelectorAll("canvas")))
    Chart.getChart(canvas)?.destroy();
}
