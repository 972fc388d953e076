/** A result for spreadsheets, which show every cell as it is and run none as a formula. */
import Papa from "papaparse";
import { asExported, megabytesPerSecond, type Report } from "./report.js";
import { warningsOf } from "./warnings.js";

/** A spreadsheet that splits at semicolons or tabs ignores the quotes, so those count as starts too. */
function inert(value: string | number): string | number {
  if (typeof value === "number") return asExported(value);
  return value.replace(/(?:^|[;\t\r\n])[\s"]*(?=[=+\-@])/g, "$&'");
}

/** A row for each figure. As on the page, a ratio is the quotient of two medians. */
export function toCsv(report: Report): string {
  const { label, date, runtime, processor, build, backend, results } = report;
  const warnings = warningsOf(report).join(" ");
  const rows = results.map((figure) => {
    const { section, work, candidate, bytes, items, nanoseconds, rounds = "" } = figure;
    const [nanosecondsQ1, nanosecondsQ3] = figure.nanosecondsQuartiles;
    const first = results.find((each) => each.section === section && each.work === work) ?? figure;
    const ratioAt = (time: number): number => asExported(first.nanoseconds) / asExported(time);
    const row = {
      ...{ label, date, runtime, processor, build, backend },
      ...{ section, work, candidate, bytes, items, nanoseconds },
      ratio: ratioAt(nanoseconds),
      megabytesPerSecond: megabytesPerSecond(asExported(bytes), asExported(nanoseconds)),
      ...{ nanosecondsQ1, nanosecondsQ3 },
      ratioQ1: ratioAt(nanosecondsQ3),
      ratioQ3: ratioAt(nanosecondsQ1),
      ...{ rounds, warnings },
    };
    return Object.fromEntries(Object.entries(row).map(([name, value]) => [name, inert(value)]));
  });
  // The mark tells Excel that this is UTF-8.
  return `\ufeff${Papa.unparse(rows)}\r\n`;
}
