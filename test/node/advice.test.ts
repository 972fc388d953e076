/** What the benchmark page says of a result, read as a visitor would: as sentences and cells. */
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { NATIVE_PEERS, PEERS, WEB_CRYPTO, YARDSTICK } from "../../bench-web/names.js";
import { adviceOf } from "../../bench-web/reading/advice.js";
import { compare } from "../../bench-web/reading/comparison.js";
import { cardsOf } from "../../bench-web/reading/detail.js";
import { ALGORITHMS } from "../../bench-web/reading/naming.js";
import { codeFor, poolCodeFor } from "../../bench-web/reading/snippets.js";
import { AEADS } from "../../bench-web/registry.js";
import { toCsv } from "../../bench-web/results/csv.js";
import { fromFile, fromLink, toFragment, toJson } from "../../bench-web/results/exchange.js";
import { checkProperty, expectRefuted, FUZZ } from "../support/properties.js";
import { IS_ON_ADDON } from "../support/settings.js";

const released = fromFile(readFileSync("test/fixtures/benchmark-v1.json"));
const pageOf = (report) => ({ advice: adviceOf(report), cards: cardsOf(report) });
const numberIn = (text: string) => Number(text.replaceAll(",", ""));
const quotient = (a: string, b: string) => Number((numberIn(a) / numberIn(b)).toPrecision(2));

/** The cells of one column, by their rows' names. */
function columnOf({ columns, rows }, column: string) {
  const cells = rows.map(({ name, cells }) => [name, cells[columns.indexOf(column)]]);
  return new Map(cells.filter(([, { text }]) => text !== "–"));
}

/** "A is N times as fast as B: a against b MB/s", or that they are too close to call. */
function expectSentenceToHold(sentence: string, cellOf) {
  const [, fast, times, slow, a, b] =
    /^(.+?) (?:is (\S+) times as fast as|and) (.+?)(?: are too close to call)?: (\S+) against (\S+) MB\/s\.$/.exec(
      sentence,
    );
  expect([cellOf(fast), cellOf(slow)]).toEqual([a, b]);
  expect(numberIn(a)).toBeGreaterThanOrEqual(numberIn(b));
  if (times !== undefined) expect(numberIn(times)).toBe(quotient(a, b));
}

function expectBoldOnTop(table) {
  for (const column of table.columns) {
    const cells = [...columnOf(table, column).values()];
    const speeds = (isTop) =>
      cells.filter((cell) => cell.isTop === isTop).map(({ text }) => numberIn(text));
    expect(speeds(true)).not.toEqual([]);
    expect(Math.min(...speeds(true))).toBeGreaterThanOrEqual(Math.max(...speeds(false)));
  }
}

const DETAIL_OF = { packets: "Decrypting packets", workers: "Workers" };
const BY_SIZE = "Speed against message size, encrypting";

function expectPageToAgree({ advice, cards }) {
  const tableOf = (title) => cards.find((card) => card.title === title)?.table;
  for (const { id, answer, remarks, table } of advice) {
    const detail = columnOf(tableOf(DETAIL_OF[id] ?? BY_SIZE), table.columns[0]);
    const entrants = [...detail].filter(([name]) => id !== "cipher" || !PEERS.includes(name));
    const highest = Math.max(...entrants.map(([, { text }]) => numberIn(text)));
    const [first] = table.rows;
    expect(new Map(table.rows.map(({ name, cells }) => [name, cells[0].text]))).toEqual(
      new Map(entrants.map(([name, { text }]) => [name, text])),
    );
    expect(numberIn(first.cells[0].text)).toBe(highest);
    expect(answer[0].startsWith(first.name)).toBe(true);
    expect(answer[1].endsWith(` ${first.cells[0].text} MB/s.`)).toBe(true);
    expect(answer[1].startsWith(" tie")).toBe(table.rows[1]?.cells[0].isTop ?? false);
    for (const remark of remarks.filter((each) => /\d/.test(each)))
      expectSentenceToHold(
        remark,
        (name) => detail.get(name.replace(" (not lightweight)", ""))?.text,
      );
  }
  const relative = tableOf("Where the others win");
  for (const { name: size, cells } of relative?.rows ?? []) {
    const column = columnOf(tableOf(BY_SIZE), size);
    const ours = [...column].filter(([name]) => !PEERS.includes(name));
    const best = String(Math.max(...ours.map(([, { text }]) => numberIn(text))));
    for (const [i, peer] of relative.columns.entries())
      if (column.has(peer))
        expect(numberIn(cells[i].text)).toBe(quotient(column.get(peer).text, best));
  }
  for (const { table } of [...advice, ...cards]) if (table !== relative) expectBoldOnTop(table);
}

/** Times that are far apart, and times on both sides of a rounding. The ratios are unrelated. */
const times = fc.oneof(
  fc.double({ min: 1, max: 1e7, noNaN: true }),
  fc.integer({ min: 1000, max: 4000 }),
  fc.integer({ min: 0, max: 2000 }).map((step) => 1995 + step / 199),
);
const changes = fc.record({
  nanoseconds: times,
  spread: fc.constantFrom(1, 1.02, 1.5),
  ratio: fc.integer({ min: 1, max: 99 }),
  rounds: fc.constantFrom(undefined, 3, 40, 40),
  copies: fc.constantFrom(0, 1, 1, 1, 1, 1, 2),
});
const count = released.results.length;
const reports = fc.array(changes, { minLength: count, maxLength: count }).map((all) => ({
  ...released,
  results: all.flatMap(({ spread, copies, ...change }, i) =>
    Array.from({ length: i === 0 ? 1 : copies }, (_, copy) => {
      const nanoseconds = change.nanoseconds / (copy + 1);
      const nanosecondsQuartiles = [nanoseconds / spread, nanoseconds * spread];
      return { ...released.results[i], ...change, nanoseconds, nanosecondsQuartiles };
    }),
  ),
}));

const agrees = (read) => fc.property(reports, (report) => void expectPageToAgree(read(report)));

test(
  "every winner is the top of its column, and every factor the quotient of two cells",
  FUZZ,
  () => checkProperty("advice against tables", agrees(pageOf), 60),
);

test("control: advice that ranks by `ratio` is caught", () => {
  const byRatio = (figure) => ({ ...figure, nanoseconds: 1e4 / figure.ratio });
  const read = (report) => ({
    ...pageOf(report),
    advice: adviceOf({ ...report, results: report.results.map(byRatio) }),
  });
  return expectRefuted(agrees(read), 60);
});

test("a result says the same after export, and its CSV divides the same medians", FUZZ, () => {
  const property = fc.property(reports, (report) => {
    const page = JSON.stringify(pageOf(report));
    expect(JSON.stringify(pageOf(fromFile(Buffer.from(toJson(report)))))).toBe(page);
    expect(JSON.stringify(pageOf(fromLink(toFragment(report))))).toBe(page);
    const { data } = Papa.parse(toCsv(report), { header: true, skipEmptyLines: true });
    for (const row of data) {
      const first = data.find(({ section, work }) => section === row.section && work === row.work);
      expect((row.ratio * first.megabytesPerSecond) / row.megabytesPerSecond).toBeCloseTo(1, 2);
    }
  });
  return checkProperty("advice after export", property, 30);
});

test("a comparison's findings are quotients of its own cells", FUZZ, () => {
  const property = fc.property(
    fc.array(reports, { minLength: 2, maxLength: 3 }),
    fc.nat(),
    (all, pick) => {
      const devices = all.map((report, i) => ({ name: `device ${i}`, report }));
      const { jobs } = compare(devices, {});
      const { findings, table, candidate } = compare(devices, { job: jobs[pick % jobs.length] });
      const column = columnOf(table, candidate);
      expect(findings).toHaveLength(devices.length - 1);
      for (const finding of findings.filter((each) => !each.includes("no figure")))
        expectSentenceToHold(finding, (name) => column.get(name.slice(1, -1))?.text);
      const tied = [...column.values()].filter(({ isTop }) => isTop);
      expect(findings.filter((each) => each.includes("too close"))).toHaveLength(tied.length - 1);
      expectBoldOnTop(table);
    },
  );
  return checkProperty("comparison against its table", property, 30);
});

const folder =
  process.env.LWC_VECTORS && join(process.env.LWC_VECTORS, "../faults/benchmark-results");
test.each([
  "test/fixtures/benchmark-v1.json",
  ...(folder && existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []),
])("the advice on the released %s agrees with its tables", (path) => {
  const page = pageOf(fromFile(readFileSync(path)));
  expect(page.advice).toHaveLength(5);
  expectPageToAgree(page);
});

test.each([
  [1.4, /too close to call/],
  [2, /is 2 times as fast/],
])("a lead of %f between two runs reads %s", (lead, finding) => {
  const devices = [1, lead].map((factor) => {
    const results = released.results.map((figure) => {
      const nanoseconds = figure.nanoseconds / factor;
      return {
        ...figure,
        rounds: 40,
        nanoseconds,
        nanosecondsQuartiles: [nanoseconds, nanoseconds],
      };
    });
    return { name: String(factor), report: { ...released, results } };
  });
  expect(compare(devices, {}).findings).toEqual([expect.stringMatching(finding)]);
});

describe("the answer", () => {
  /** Each speed is in MB/s: the median, and perhaps the middle half. */
  function answerTo(speeds, rounds = 40) {
    const bytes = 2 ** 20;
    const results = Object.entries(speeds).map(
      ([candidate, [median, low = median, high = median]]) => ({
        ...{ section: "encrypt", work: "1 MiB", candidate, bytes, items: 1, rounds },
        nanoseconds: (1000 * bytes) / median,
        nanosecondsQuartiles: [high, low].map((speed) => (1000 * bytes) / speed),
      }),
    );
    const [{ answer, remarks }] = adviceOf({ ...released, results });
    return [answer.join(""), ...remarks].join(" ");
  }
  const [DELIRIUM, ASCON] = ["delirium simd128", "ascon-aead128 simd128"];

  test("names Elephant and the size, and compares with the best peer", () => {
    expect(answerTo({ [YARDSTICK]: [200], [ASCON]: [300], [DELIRIUM]: [400] })).toBe(
      "Elephant Delirium is the fastest choice for encrypting messages of 1 MiB, at 400 MB/s. " +
        `Elephant Delirium is 2 times as fast as ${YARDSTICK}: 400 against 200 MB/s.`,
    );
  });

  test("names a peer where the peer wins", () => {
    expect(answerTo({ [WEB_CRYPTO]: [900], [DELIRIUM]: [400] })).toMatch(
      /^WebCrypto \S+ is the fastest/,
    );
  });

  test.each([
    { cause: "a small lead", ascon: [350], delirium: [400], isTie: true },
    { cause: "a lead of 15%", ascon: [345], delirium: [400], isTie: false },
    { cause: "the slower one's spread", ascon: [300, 290, 410], delirium: [400], isTie: true },
    { cause: "the faster one's spread", ascon: [300], delirium: [400, 290, 410], isTie: true },
    { cause: "a threefold lead", ascon: [100], delirium: [400, 90, 410], isTie: false },
    { cause: "three rounds", ascon: [300], delirium: [400], rounds: 3, isTie: true },
    {
      cause: "a wide lead on three rounds",
      ascon: [200],
      delirium: [400],
      rounds: 3,
      isTie: false,
    },
  ])("on $cause is a tie: $isTie", ({ ascon, delirium, rounds, isTie }) => {
    expect(answerTo({ [ASCON]: ascon, [DELIRIUM]: delirium }, rounds)).toMatch(
      isTie ? /^Elephant Delirium and Ascon tie as/ : /^Elephant Delirium is the fastest/,
    );
  });

  test("has no tie that skips a faster cell", () => {
    const speeds = { [DELIRIUM]: [400], [ASCON]: [300], [YARDSTICK]: [250, 200, 410] };
    expect(answerTo(speeds)).toMatch(
      /^Elephant Delirium is the fastest.* 1\.6 times as fast as libsodium/,
    );
  });

  test("on large files is not taken from short messages", () => {
    const results = released.results.filter(({ bytes }) => bytes === 64);
    expect(adviceOf({ ...released, results }).map(({ id }) => id)).toEqual(["short"]);
  });
});

describe("the code to copy", () => {
  test("has the right export for every algorithm that is measured", async () => {
    const entry = await import("elephant-lwc");
    expect([...ALGORITHMS].map(([name, { exportName }]) => [name, entry[exportName]])).toEqual(
      AEADS.map((aead) => [aead.name, aead]),
    );
  });

  test("holds no text from the result", () => {
    expect(codeFor("evil(); simd128")).toBeUndefined();
    expect(codeFor("delirium evil();")).not.toContain("evil");
    expect(poolCodeFor("pool of 2 }); evil(); ({", "dumbo, evil();")).not.toContain("evil");
  });

  // A child process takes the main entry, whatever the tier.
  if (!IS_ON_ADDON)
    test.each([
      ...[...PEERS, ...NATIVE_PEERS].map((name) => [name, codeFor(name)]),
      ...["simd128", "packed", "decryptMany", "decryptMany, out", "decryptSync"].map((form) => [
        form,
        codeFor(`colm127 ${form}`),
      ]),
      ["a pool", poolCodeFor("pool of 2", "dumbo, encrypt 8 MiB")],
    ])("runs as it stands: %s", (_, code) => {
      const input = `${code}\nconsole.log(new TextDecoder().decode(opened));`;
      expect(
        execFileSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" }),
      ).toBe("hello\n");
    });
});
