/** The page from top to bottom: the run, the answer, the comparison and then the detail. */
import type { JSX } from "preact";
import { devicesOf, type State, shownOf } from "../state.js";
import { Answers } from "./answers.js";
import { Compare } from "./compare.js";
import { Detail } from "./detail.js";
import { Chooser, Keeping, Undo } from "./keeping.js";
import { Running } from "./running.js";

export function Page({ state }: { readonly state: State }): JSX.Element {
  const devices = devicesOf(state.entries);
  const shown = devices.find(({ id }) => id === shownOf(state)?.id);
  const isForeign = shown?.isOwn === false;
  return (
    <>
      <h1>
        {isForeign ? `What was fastest on “${shown.name}”?` : "What is fastest on this device?"}
      </h1>
      <p class="lead">
        {isForeign
          ? "This result came from a link or a file. Measure your own device to compare the two."
          : "Elephant, Ascon and other lightweight ciphers beside WebCrypto, libsodium and noble, measured here in your browser."}
      </p>
      <Running state={state} />
      {shown && (
        <section id="result" tabindex={-1}>
          {devices.length > 1 && <Chooser devices={devices} shown={shown} />}
          <h2>What to use</h2>
          <Answers report={shown.report} />
          <Keeping state={state} shown={shown} />
        </section>
      )}
      <Undo removed={state.removed} />
      <Compare state={state} />
      {shown && <Detail report={shown.report} isDark={state.isDark} />}
    </>
  );
}
