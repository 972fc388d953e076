import type { JSX } from "preact";
import { Button, Status } from "../../ui/controls.js";
import { canStart, jobCancelled, jobStarted } from "../state/jobs.js";
import { cardNotice } from "../state/shown.js";
import { type Action, type CardName, isPaused } from "../state/state.js";
import type { Props } from "./props.js";

interface JobControlsProps extends Props {
  readonly name: CardName;
  readonly flipLabel: string;
  readonly cancelId: string;
}

/** The actions stay in place during a job. Cancel stands where there is otherwise only the status. */
export function JobControls(props: JobControlsProps): JSX.Element {
  const { state, update, name, flipLabel, cancelId } = props;
  const button = (action: Action, label: string): JSX.Element => (
    <Button
      id={`${action}-${name}`}
      isPrimary={action === "encrypt"}
      isOff={!canStart(state, name)}
      onPress={() => update((now) => jobStarted(now, name, action))}
    >
      {label}
    </Button>
  );
  return (
    <div class="job">
      <div class="row">
        {button("encrypt", `Encrypt ${name}`)}
        {button("decrypt", `Decrypt ${name}`)}
        {button("flip", flipLabel)}
      </div>
      <Status id={`${name}-status`} notice={cardNotice(state, name)} />
      {/* Not a status, which would scroll the page away from the question. */}
      {isPaused(state) && <p id={`${name}-paused`}>Settle the key first, in step 1.</p>}
      {state.cards[name].job && (
        <Button id={cancelId} onPress={() => update((now) => jobCancelled(now, name))}>
          Cancel
        </Button>
      )}
    </div>
  );
}
