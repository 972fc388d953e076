/** All the figures of one result, folded, and the facts of its run. */
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { cardsOf } from "../../reading/detail.js";
import { formatNumber } from "../../reading/speeds.js";
import type { Report } from "../../results/report.js";
import { ChartView } from "./chart.js";
import { TableView } from "./table.js";

interface Props {
  readonly report: Report;
  readonly isDark: boolean;
}

function factsOf(report: Report): Record<string, string> {
  const { runtime, processor, backend, build, date, coldStart, timerTick } = report;
  return {
    Runtime: runtime,
    Processor: processor,
    "Back end": backend,
    Build: build,
    Measured: date.replace("T", " ").replace(/:\d\d(\.\d+)?Z$/, " UTC"),
    "Cold start":
      coldStart === undefined
        ? "not measured"
        : `${formatNumber(coldStart)} ms to Delirium's first message, not counted in the speeds`,
    "Timer tick": `${formatNumber(1000 * timerTick, 2)} µs`,
  };
}

export function Detail({ report, isDark }: Props): JSX.Element {
  // Renaming keeps the figures, and should not draw their charts again.
  const cards = useMemo(() => cardsOf(report), [report.results]);
  const figures = useMemo(
    () =>
      cards.map(({ title, lead, plot, table }) => (
        <details key={title} class="card">
          <summary>{title}</summary>
          <p>{lead}</p>
          <ChartView title={title} plot={plot} isDark={isDark} />
          <TableView table={table} />
        </details>
      )),
    [cards, isDark],
  );
  return (
    <section id="detail" tabindex={-1}>
      <h2>All the figures</h2>
      {figures}
      <details class="card">
        <summary>About the run</summary>
        <dl class="notes">
          {Object.entries(factsOf(report)).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </details>
    </section>
  );
}
