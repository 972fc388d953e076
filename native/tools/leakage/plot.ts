/** Draws t-curves as SVG, in rows of two panels. */
import { THRESHOLD, type Verdict } from "./verdict.js";

export interface Panel {
  readonly title: string;
  readonly verdict: Verdict;
}

const [WIDTH, HEIGHT, LEFT, TOP] = [400, 64, 36, 26];
/** A point stands for many samples, and shows their extremes. */
const POINTS = 200;
const SET_COLOURS = ["#2563eb", "#ea580c"];

function envelope(curve: Float32Array, y: (t: number) => number): string {
  const count = Math.min(POINTS, curve.length);
  const edge = (pick: (a: number, b: number) => number): string[] =>
    Array.from({ length: count }, (_, i) => {
      const part = curve.subarray((i * curve.length) / count, ((i + 1) * curve.length) / count);
      return `${Math.round((i * WIDTH) / (count - 1))},${y(part.reduce((a, b) => pick(a, b), 0))}`;
    });
  return [...edge(Math.max), ...edge(Math.min).reverse()].join(" ");
}

function draw({ title, verdict: { curves, peaks } }: Panel): string {
  const limit = Math.ceil(Math.max(6, ...peaks));
  const y = (t: number): number => Math.round(((1 - t / limit) * HEIGHT) / 2);
  const sets = curves.map(
    (curve, i) => `<polygon points="${envelope(curve, y)}" fill="${SET_COLOURS[i]}" opacity=".5"/>`,
  );
  const lines = [THRESHOLD, -THRESHOLD].map(
    (t) => `<path d="M0 ${y(t)}h${WIDTH}" stroke="#111" stroke-dasharray="4 3"/>`,
  );
  const scale = [limit, -limit].map(
    (t) => `<text x="-4" y="${y(t) + 4}" text-anchor="end">${t}</text>`,
  );
  const frame = `<rect width="${WIDTH}" height="${HEIGHT}" fill="none" stroke="#bbb"/>`;
  return [`<text y="-6">${title}</text>`, frame, ...sets, ...lines, ...scale].join("");
}

export function plot(heading: string, sample: string, rows: readonly Panel[][]): string {
  const panels = rows.flatMap((pair, row) =>
    pair.map((panel, column) => {
      const place = `translate(${LEFT + column * (WIDTH + LEFT + 8)} ${2 * TOP + row * (HEIGHT + TOP)})`;
      return `<g transform="${place}">${draw(panel)}</g>`;
    }),
  );
  const size = `${2 * (WIDTH + LEFT + 8)} ${TOP + rows.length * (HEIGHT + TOP) + 10}`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size}" font-family="sans-serif" font-size="11">
<title>${heading}</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="${LEFT}" y="18" font-size="13">${heading}: t for each ${sample}, in two sets of traces. The dashes are at ±${THRESHOLD}.</text>
${panels.join("\n")}
</svg>
`;
}
