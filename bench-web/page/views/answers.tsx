/** The warnings and the advice of one result. */
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Button, Status, useCopy } from "../../../demo/ui/controls.js";
import { type Advice, adviceOf } from "../../reading/advice.js";
import { TIE_RULE } from "../../reading/ranking.js";
import type { Report } from "../../results/report.js";
import { warningsOf } from "../../results/warnings.js";
import { TableView } from "./table.js";

interface CodeProps {
  readonly id: string;
  readonly code: string;
}

function Code({ id, code }: CodeProps): JSX.Element {
  const [copy, notice] = useCopy(code, "The code");
  return (
    <>
      <pre class="code">{code}</pre>
      <Button id={`copy-${id}`} onPress={copy}>
        Copy code
      </Button>
      <Status id={`copy-${id}-status`} notice={notice} />
    </>
  );
}

interface AnswerProps {
  readonly advice: Advice;
  readonly isHeadline: boolean;
  readonly children: ComponentChildren;
}

function Answer({ advice, isHeadline, children }: AnswerProps): JSX.Element {
  const { id, title, answer, remarks, code, table } = advice;
  return (
    <article id={`advice-${id}`} class={isHeadline ? "card headline" : "card"} tabindex={-1}>
      <h3>{title}</h3>
      <p class="answer">
        <strong>{answer[0]}</strong>
        {answer[1]}
      </p>
      {children}
      <p class="remarks">{remarks.join(" ")}</p>
      {code && (
        <details open={isHeadline}>
          <summary>The code: {table.rows[0]?.name}</summary>
          <Code id={id} code={code} />
        </details>
      )}
      <details>
        <summary>The figures behind it</summary>
        <TableView table={table} />
      </details>
    </article>
  );
}

export function Answers({ report }: { readonly report: Report }): JSX.Element {
  return useMemo(() => {
    const advice = adviceOf(report);
    const warnings = warningsOf(report).map((warning) => (
      <p key={warning} class="warning">
        {warning}
      </p>
    ));
    return (
      <div id="advice">
        {advice.length === 0 && (
          <>
            <p>This result has none of the figures that advice needs.</p>
            {warnings}
          </>
        )}
        <div class="columns">
          {advice.map((each, i) => (
            <Answer key={each.id} advice={each} isHeadline={i === 0}>
              {i === 0 && warnings}
            </Answer>
          ))}
        </div>
        <p>
          <small>
            Delirium, Dumbo and Jumbo are the three sizes of Elephant, a NIST finalist; the last two
            have 64-bit tags. Ascon is the NIST standard. {TIE_RULE}
          </small>
        </p>
      </div>
    );
  }, [report]);
}
