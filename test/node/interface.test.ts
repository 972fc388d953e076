import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cReport } from "../interface/c.js";
import { typescriptReport } from "../interface/typescript.js";

const HOW_TO_UPDATE =
  "The public interface changed. If that is meant, and keeps existing callers working, run `npm test -- interface.test --update` and commit the report";

/** Reads the files as if `from` had been replaced by `to` in all of them. */
const replacing = (from, to: string) => (path: string) =>
  readFileSync(path, "utf8").replace(from, to);

describe.each([
  {
    language: "typescript",
    report: typescriptReport,
    changes: [
      ["an option's type", "chunkSize?: number", "chunkSize?: string"],
      ["a method's parameter", "seal(plaintext: Bytes", "seal(plaintext: Uint8Array"],
      ["an error code", '"POOL_CLOSED"', '"CLOSED"'],
      ["a lost export", /export declare const jumbo192.*/, ""],
      ["an entry's name", '"./pool"', '"./pools"'],
    ],
  },
  {
    language: "c",
    report: cReport,
    changes: [
      ["a macro's value", /(LWC_DUMBO_TAG_BYTES) 8/, "$1 16"],
      ["an enumerator's value", /LWC_ERR_AUTH( = 1)?,/, "LWC_ERR_AUTH = 99,"],
      ["a parameter's type", "size_t ad_len", "int ad_len"],
    ],
  },
])("the $language interface", ({ language, report, changes }) => {
  const current = report();

  test("is that of the checked-in report", () =>
    expect(current, HOW_TO_UPDATE).toMatchFileSnapshot(`../interface/${language}.txt`));

  test.each(changes)("control: %s shows in it", (_, from, to) => {
    expect(report(replacing(from, to))).not.toBe(current);
  });

  test("does not depend on comments", () => {
    expect(report(replacing(/\/\*\*? /g, "$&Reworded. "))).toBe(current);
  });
});
