import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { fromFile, fromLink, toCsv, toFragment, toJson } from "../../bench-web/results/exchange.js";
import { adviceOf } from "../../bench-web/results/reading.js";
import { warningsOf } from "../../bench-web/results/report.js";

const text = readFileSync("test/fixtures/benchmark-v1.json", "utf8");
const report = JSON.parse(text);
const changed = (changes) => Buffer.from(JSON.stringify({ ...report, ...changes }));
const withFigure = (changes) => changed({ results: [{ ...report.results[0], ...changes }] });
const linkTo = (bytes) => `#result=${deflateRawSync(bytes).toString("base64url")}`;

test("the version-1 fixture opens whole, however it was saved", () => {
  for (const bytes of [
    Buffer.from(text),
    Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
    Buffer.from(`\ufeff${text}`, "utf16le"),
    Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    Buffer.from(`\n> elephant-lwc@0.1.0 bench\n> tsx bench-web/node.ts\n\n${text}`),
  ]) {
    expect(fromFile(bytes)).toEqual(report);
  }
  expect(fromLink(linkTo(text))).toEqual(report);
});

test("JSON and a link give back what was exported", () => {
  const labelled = { ...report, label: 'Zoë\'s "🐘" <phone>' };
  expect(fromFile(Buffer.from(toJson(labelled)))).toEqual(labelled);
  expect(fromLink(`https://example.com/bench-web/${toFragment(labelled)}`)).toEqual(labelled);
});

test.each(
  [
    [Buffer.alloc(0), /empty/],
    [Buffer.from(text.slice(0, 500)), /cut short/],
    [Buffer.from("null"), /not a result/],
    [Buffer.from([0xc3, 0x28]), /not text/],
    [Buffer.from(toCsv(report)), /CSV/],
    [Buffer.alloc(2 ** 20 + 1, " "), /larger than/],
    [changed({ version: 2 }), /later release/],
    [changed({ label: "x".repeat(201) }), /field label/],
    [changed({ results: [] }), /field results/],
    [changed({ results: Array(2001).fill(report.results[0]) }), /field results/],
    [withFigure({ nanoseconds: 0 }), /results\.0\.nanoseconds/],
    [withFigure({ ratio: "1" }), /results\.0\.ratio/],
  ].map(([bytes, cause]) => ({ bytes, cause })),
)("a bad file is refused: $cause", ({ bytes, cause }) => {
  expect(() => fromFile(bytes)).toThrow(cause);
});

test("a link that is cut, foreign or a bomb is refused", () => {
  expect(() => fromLink(toFragment(report).slice(0, -40))).toThrow(/cut short/);
  expect(() => fromLink("https://example.com/")).toThrow(/not a link/);
  expect(() => fromLink(linkTo(Buffer.alloc(5e7)))).toThrow(/larger than/);
});

test.each(["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "a\n=1", "a;=1", 'a;"=1'])(
  "the label %j starts no formula in a spreadsheet",
  (label) => {
    const csv = toCsv({ ...report, label });
    const { data } = Papa.parse(csv, { header: true, skipEmptyLines: true, delimiter: "," });
    expect(data).toHaveLength(report.results.length);
    expect(data[0]).toMatchObject({
      build: report.build,
      backend: report.backend,
      runtime: report.runtime,
    });
    expect(data[0].label.replaceAll("'", "")).toBe(label);
    expect(csv).not.toMatch(/(^|[,;\t\n\ufeff])[\s"]*[=+\-@]/);
  },
);

test("drift, a hidden tab and a coarse clock each give a warning", () => {
  const calm = { drift: 1.05, timerTick: 1, wasHidden: false };
  expect(warningsOf(calm)).toEqual([]);
  expect(warningsOf({ drift: 0.7, timerTick: 100, wasHidden: true })).toEqual(
    [/30% slower/, /hidden/, /100 ms/].map((each) => expect.stringMatching(each)),
  );
});

test("the advice names a peer where the peer wins, and admits a close call", () => {
  const largeFiles = (ratio: number, ratioQuartiles: number[]) => {
    const results = report.results.map((figure) =>
      figure.candidate.startsWith("noble") ? { ...figure, ratio, ratioQuartiles } : figure,
    );
    return adviceOf({ ...report, results }).find(({ question }) => question === "Large files");
  };
  expect(largeFiles(500, [499, 501])).toMatchObject({
    answer: "noble ChaCha20-Poly1305",
    detail: expect.stringMatching(/times as fast as delirium/),
  });
  expect(largeFiles(500, [0.01, 501]).detail).toMatch(/too close/);
});
