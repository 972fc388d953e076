/** Draws throughput against area as SVG. */
import type { Cipher } from "./cores.js";

export interface Point {
  readonly name: string;
  readonly cipher: Cipher["name"];
  readonly luts: number;
  readonly mbits: number;
}

interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const WIDTH = 860;
const HEIGHT = 580;
const FRAME: Box = { x: 70, y: 64, width: 770, height: 420 };
const FONT = 12;
const MARK = 6;
/** Okabe and Ito's, which colour-blind readers can tell apart. */
const COLOURS = { dumbo: "#0072b2", delirium: "#009e73", xoodyak: "#d55e00" } as const;
const INK = "#222";
const GREY = "#666";

type Attributes = Readonly<Record<string, string | number>>;

function element(name: string, attributes: Attributes, content?: string): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? +value.toFixed(1) : value}"`,
  );
  return `<${name}${pairs.join("")}${content === undefined ? "/>" : `>${content}</${name}>`}`;
}

function text(x: number, y: number, content: string, attributes: Attributes = {}): string {
  return element("text", { x, y, fill: INK, ...attributes }, content);
}

function mark(cx: number, cy: number, colour: string, isPeer: boolean): string {
  const fill = isPeer ? "#fff" : colour;
  return element("circle", { cx, cy, r: MARK - 1, fill, stroke: colour, "stroke-width": 2 });
}

function overlap(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(width, 0) * Math.max(height, 0);
}

/** Takes the side of a mark where its label stays in the frame and covers least. */
function placeLabel(x: number, y: number, name: string, taken: readonly Box[]) {
  const [width, height, gap] = [0.58 * FONT * name.length, FONT + 2, MARK + 4];
  const sides = [
    { anchor: "start", at: x + gap, x: x + gap, y: y - height / 2 },
    { anchor: "end", at: x - gap, x: x - gap - width, y: y - height / 2 },
    ...[y - gap - height + 2, y + gap - 2].flatMap((top) => [
      { anchor: "middle", at: x, x: x - width / 2, y: top },
      { anchor: "start", at: x, x, y: top },
      { anchor: "end", at: x, x: x - width, y: top },
    ]),
  ].map((side) => ({ ...side, width, height }));
  const cost = (box: Box): number =>
    Math.round(taken.reduce((sum, other) => sum + overlap(box, other), -overlap(box, FRAME)));
  return sides.reduce((best, side) => (cost(side) < cost(best) ? side : best));
}

/** Area is linear. Throughput is logarithmic, since the cores span two decades. */
function axesFor(points: readonly Point[]) {
  const luts = points.map((point) => point.luts);
  const mbits = points.map((point) => point.mbits);
  const left = 500 * Math.max(Math.floor(Math.min(...luts) / 500 - 0.5), 0);
  const right = 500 * Math.ceil(Math.max(...luts) / 500 + 0.5);
  const [low, high] = [Math.min(...mbits) / 1.4, Math.max(...mbits) * 1.4];
  const x = (value: number): number => FRAME.x + (FRAME.width * (value - left)) / (right - left);
  const y = (value: number): number =>
    FRAME.y + (FRAME.height * Math.log(high / value)) / Math.log(high / low);

  const [bottom, edge] = [FRAME.y + FRAME.height, FRAME.x + FRAME.width];
  const rule = (x1: number, y1: number, x2: number, y2: number): string =>
    element("line", { x1, y1, x2, y2, stroke: "#e4e4e4" });
  const columns = Array.from({ length: (right - left) / 500 + 1 }, (_, i) => left + 500 * i);
  const rows = [1, 10, 100, 1000, 10_000].flatMap((decade) => [decade, 2 * decade, 5 * decade]);
  const centred = { "text-anchor": "middle" };
  const drawing = [
    ...columns.flatMap((tick) => [
      rule(x(tick), FRAME.y, x(tick), bottom),
      text(x(tick), bottom + 18, tick.toLocaleString("en-US"), centred),
    ]),
    ...rows
      .filter((tick) => tick >= low && tick <= high)
      .flatMap((tick) => [
        rule(FRAME.x, y(tick), edge, y(tick)),
        text(FRAME.x - 8, y(tick) + 4, tick.toLocaleString("en-US"), { "text-anchor": "end" }),
      ]),
    element("rect", { ...FRAME, fill: "none", stroke: GREY }),
    text(FRAME.x + FRAME.width / 2, bottom + 40, "LUT4s, with the interface", centred),
    text(-FRAME.y - FRAME.height / 2, 20, "Mbit/s for long messages (logarithmic)", {
      ...centred,
      transform: "rotate(-90)",
    }),
  ];
  return { x, y, drawing };
}

export function plot(
  cores: readonly Point[],
  peers: readonly Point[],
  credit: readonly string[],
): string {
  const points = [...cores, ...peers];
  const { x, y, drawing } = axesFor(points);
  const taken: Box[] = points.map(({ luts, mbits }) => ({
    x: x(luts) - MARK,
    y: y(mbits) - MARK,
    width: 2 * MARK,
    height: 2 * MARK,
  }));
  const labelled = points.flatMap((point) => {
    const isPeer = peers.includes(point);
    const label = placeLabel(x(point.luts), y(point.mbits), point.name, taken);
    taken.push(label);
    return [
      mark(x(point.luts), y(point.mbits), COLOURS[point.cipher], isPeer),
      text(label.at, label.y + FONT - 1, point.name, {
        "text-anchor": label.anchor,
        fill: isPeer ? GREY : INK,
      }),
    ];
  });

  const title = "Throughput against area on a Lattice ECP5 LFE5U-25F-6";
  const key = (offset: number, name: string, colour: string, isPeer = false): string[] => [
    mark(FRAME.x + offset + MARK, 48, colour, isPeer),
    text(FRAME.x + offset + 2 * MARK + 4, 52, name),
  ];
  const parts = [
    element("title", {}, title),
    element("rect", { width: WIDTH, height: HEIGHT, fill: "#fff" }),
    text(FRAME.x, 26, title, { "font-size": 15, "font-weight": "bold" }),
    ...key(0, "elephant-lwc", GREY),
    ...key(115, "peer", GREY, true),
    ...key(500, "Dumbo", COLOURS.dumbo),
    ...key(590, "Delirium", COLOURS.delirium),
    ...key(690, "Xoodyak", COLOURS.xoodyak),
    ...drawing,
    ...labelled,
    ...credit.map((line, i) => text(FRAME.x, HEIGHT - 28 + 16 * i, line, { fill: GREY })),
  ];
  const svg = {
    xmlns: "http://www.w3.org/2000/svg",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    width: WIDTH,
    role: "img",
    "font-family": "sans-serif",
    "font-size": FONT,
  };
  return `${element("svg", svg, `\n${parts.join("\n")}\n`)}\n`;
}
