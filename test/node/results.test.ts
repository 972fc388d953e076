import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { adviceOf } from "../../bench-web/reading/advice.js";
import { compare } from "../../bench-web/reading/comparison.js";
import { cardsOf } from "../../bench-web/reading/detail.js";
import { toCsv } from "../../bench-web/results/csv.js";
import { fromFile, fromLink, toFragment, toJson } from "../../bench-web/results/exchange.js";
import { warningsOf } from "../../bench-web/results/warnings.js";
import { FAULTY_IMPORTERS } from "../controls/parsers.js";
import { checkProperty, edited, expectRefuted, FUZZ } from "../support/properties.js";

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
  expect(fromLink(readFileSync("test/fixtures/benchmark-link-v1.txt", "utf8"))).toEqual(report);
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

test.each([" %\n", "<%>", "(%).", '"%",'])("a link opens when it is pasted as %j", (form) => {
  const link = `https://example.com/${toFragment(report)}`;
  expect(fromLink(form.replace("%", link))).toEqual(report);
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
  const calm = { drift: 1.05, timerTick: 1, wasHidden: false, rounds: 21, results: report.results };
  expect(warningsOf(calm)).toEqual([]);
  expect(warningsOf({ ...calm, drift: 0.7, timerTick: 100, wasHidden: true })).toEqual(
    [/30% slower/, /hidden/, /100 ms/].map((each) => expect.stringMatching(each)),
  );
});

test("too few rounds give a warning, as does a released quick run, which hid their count", () => {
  const rounded = (rounds) => ({
    ...report,
    drift: 1,
    results: report.results.map((figure) => ({ ...figure, rounds })),
  });
  expect(warningsOf(rounded(7))).toEqual([]);
  expect(warningsOf(rounded(6))).toEqual([expect.stringMatching(/fewer than 7 rounds/)]);
  expect(warningsOf(rounded(undefined))).toEqual([expect.stringMatching(/may have had only 3/)]);
});

test("the CSV keeps its released columns, and adds the rounds and the warnings' text", () => {
  const results = report.results.map((figure) => ({ ...figure, rounds: 9 }));
  const cut = { ...report, results, isPartial: true, wasCancelled: true };
  const { data, meta } = Papa.parse(toCsv(cut), { header: true });
  expect(meta.fields.join()).toBe(
    "label,date,runtime,processor,build,backend,section,work,candidate,bytes,items,nanoseconds,ratio," +
      "megabytesPerSecond,nanosecondsQ1,nanosecondsQ3,ratioQ1,ratioQ3,rounds,warnings",
  );
  expect(data[0]).toMatchObject({
    rounds: "9",
    warnings: expect.stringMatching(/18% slower.*was cancelled/),
  });
});

const few = { ...report, results: report.results.filter((_, i) => i % 8 === 0) };
const oddValues = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.double(),
  fc.string({ unit: "binary" }),
  fc.constantFrom(undefined, 0, -1, 1e-9, 1e15, 1e308, [1], [1, 2, 3], "x".repeat(201)),
);
const fieldOf = (object) => fc.constantFrom(...Object.keys(object), "__proto__", "constructor");
const nearResults = fc.oneof(
  fc
    .tuple(fieldOf(few), oddValues)
    .map(([name, value]) => JSON.stringify({ ...few, [name]: value })),
  fc.tuple(fieldOf(few.results[0]), oddValues).map(([name, value]) => {
    const results = few.results.map((figure, i) => (i % 2 ? figure : { ...figure, [name]: value }));
    return JSON.stringify({ ...few, results });
  }),
  edited(fc.constant(JSON.stringify(few)), fc.constantFrom(...'{}[]",:\\-.e09 \0', "null", "e999")),
);

/** A refusal is worded for the visitor, and what is accepted is safe to show and to pass on. */
function expectUsableOrRefused(read, input) {
  let result: unknown;
  try {
    result = read(input);
  } catch (error) {
    expect(`${error.name}: ${error.message}`).toMatch(/^Error: (Its?|The link) .{5,90}\.$/);
    return undefined;
  }
  const { label, date, runtime, processor, build, backend, drift, results } = result;
  const isText = (value) => typeof value === "string" && value.length <= 200;
  const isPositive = (value) => Number.isFinite(value) && value > 0;
  expect([label, date, runtime, processor, build, backend].every(isText)).toBe(true);
  expect(Array.isArray(results) && results.length > 0 && isPositive(drift)).toBe(true);
  for (const { work, candidate, items, nanoseconds, ratio } of results)
    expect([work, candidate].every(isText) && [items, nanoseconds, ratio].every(isPositive)).toBe(
      true,
    );
  const devices = ["one", "other"].map((name) => ({ name, report: result }));
  const shown = [warningsOf(result), adviceOf(result), cardsOf(result), compare(devices, {})];
  expect(JSON.stringify(shown)).not.toMatch(/NaN|Infinity|∞/);
  expect(toJson(fromFile(Buffer.from(toJson(result))))).toBe(toJson(result));
  expect(Papa.parse(toCsv(result), { delimiter: "," }).errors).toEqual([]);
  return result;
}

const filesAreSafe = (read) =>
  fc.property(nearResults, (json) => void expectUsableOrRefused(read, Buffer.from(json)));

test.each(Object.entries(FAULTY_IMPORTERS))("control: an import that %s is caught", (_, read) =>
  expectRefuted(filesAreSafe(read), 300),
);

test("a damaged file is refused in words, or is safe to show and export", FUZZ, () =>
  checkProperty("import of files", filesAreSafe(fromFile), 300),
);

test("a link opens as its file does, and a damaged one is refused or safe", FUZZ, () => {
  const links = edited(nearResults.map(linkTo), fc.constantFrom(..."Aaz09-_+/=%# é", "#result="));
  const property = fc.property(nearResults, links, (json, link) => {
    expect(expectUsableOrRefused(fromLink, linkTo(json))).toEqual(
      expectUsableOrRefused(fromFile, Buffer.from(json)),
    );
    expectUsableOrRefused(fromLink, link);
  });
  return checkProperty("import of links", property, 100);
});
