/** Starting, following and cancelling a run. No button ever takes another's place. */
import type { JSX } from "preact";
import { Button, type Notice, Status } from "../../../demo/ui/controls.js";
import { cancelRun, run as start } from "../actions.js";
import type { Run, State } from "../state.js";

const UNKEPT =
  "This browser's storage is full or switched off, so some results will be lost when you leave or reload this page. Save those that you need.";

function timeLeft(seconds: number): string {
  if (seconds <= 60) return `${Math.max(Math.ceil(seconds), 1)} s left`;
  const tens = Math.ceil(seconds / 10);
  return `${Math.floor(tens / 6)} min ${10 * (tens % 6)} s left`;
}

function stepOf({ description, progress }: Run): Notice {
  return {
    text: `${progress ? `Step ${progress.step} of ${progress.steps}. ` : ""}${description}`,
  };
}

export function Running({ state }: { readonly state: State }): JSX.Element {
  const { run, notice, entries, unkeptIds } = state;
  const progress = run?.progress;
  const said = notice?.place === "run" ? notice : undefined;
  return (
    <section id="running" tabindex={-1}>
      <div class="row">
        <Button id="quick" isPrimary isOff={run !== undefined} onPress={() => start("quick")}>
          Measure this device
        </Button>
        <Button id="full" isOff={run !== undefined} onPress={() => start("full")}>
          Full run
        </Button>
      </div>
      <div class="row meter">
        {run ? (
          <>
            <progress id="progress" aria-label="Progress" value={progress?.share} />
            <span id="time-left">{progress && timeLeft(progress.secondsLeft)}</span>
            <Button id="cancel" onPress={cancelRun}>
              Cancel
            </Button>
          </>
        ) : (
          <small>About 20 seconds, or three minutes in full. Keep this tab in front.</small>
        )}
      </div>
      <Status id="status" notice={said ?? (run && stepOf(run))} />
      {entries.some(({ id }) => unkeptIds.includes(id)) && (
        <p id="unkept" class="warning" role="alert">
          {UNKEPT}
        </p>
      )}
    </section>
  );
}
