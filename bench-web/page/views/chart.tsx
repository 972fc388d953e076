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
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Plot } from "../../reading/plots.js";
import { formatNumber } from "../../reading/speeds.js";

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

/** A phone has no room for a longer label on one line. */
const LABEL_LINES = /\S.{0,17}(?=\s|$)|\S{18}/g;
const MAX_LABEL_LINES = 3;
const POINT_STYLES = ["circle", "rect", "triangle", "rectRot"] as const;

function colourOf(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

function linesOf(label: string): string[] {
  return (label.match(LABEL_LINES) ?? []).slice(0, MAX_LABEL_LINES);
}

function heightOf({ kind, labels }: Plot): number {
  const lines = Math.max(...labels.map((label) => linesOf(label).length));
  return kind === "line" ? 420 : 70 + labels.length * (12 + 15 * lines);
}

function draw(canvas: HTMLCanvasElement, { kind, unit, labels, series }: Plot): Chart {
  const paint = (place: number): string => colourOf(`series-${place}`);
  Chart.defaults.color = colourOf("muted");
  Chart.defaults.borderColor = colourOf("line");
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  const title = { display: true, text: unit };
  const roundOnly = (value: number | string): string | null =>
    /^[0.]*[13]0*$/.test(String(value)) ? formatNumber(Number(value)) : null;
  return new Chart(canvas, {
    type: kind,
    data: {
      labels: labels.map(linesOf),
      datasets: series.map(({ name, colours, isPeer, values }, i) => ({
        label: name,
        data: [...values],
        backgroundColor: colours.map(paint),
        borderColor: colours.map(paint),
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

interface Props {
  readonly title: string;
  readonly plot: Plot;
  readonly isDark: boolean;
}

export function ChartView({ title, plot, isDark }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const chart = canvas.current && draw(canvas.current, plot);
    return () => chart?.destroy();
  }, [plot, isDark]);
  return (
    <div class="chart" style={{ height: `${heightOf(plot)}px` }}>
      <canvas ref={canvas} role="img" aria-label={`${title}. The table below has the figures.`} />
    </div>
  );
}
