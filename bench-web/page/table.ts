import { element } from "../../demo/dom.js";
import { formatNumber } from "../results/reading.js";

export type Cell = Node | string;

/** The first cell of a row is its heading. A wide table scrolls, by keyboard too. */
export function tableOf(
  caption: string,
  head: readonly Cell[],
  rows: readonly (readonly Cell[])[],
): HTMLElement {
  const table = element(
    "table",
    {},
    element("caption", {}, caption),
    element(
      "thead",
      {},
      element("tr", {}, ...head.map((cell) => element("th", { scope: "col" }, cell))),
    ),
    element(
      "tbody",
      {},
      ...rows.map(([first = "", ...rest]) =>
        element(
          "tr",
          {},
          element("th", { scope: "row" }, first),
          ...rest.map((cell) => element("td", {}, cell)),
        ),
      ),
    ),
  );
  return element(
    "div",
    { class: "table", tabindex: "0", role: "group", "aria-label": caption },
    table,
  );
}

/** A median, with the quartiles beside it. */
export function withSpread(median: number, quartiles: readonly number[]): Cell {
  const range = [...quartiles]
    .sort((a, b) => a - b)
    .map(formatNumber)
    .join("–");
  return element("span", {}, `${formatNumber(median)} `, element("small", {}, range));
}
