import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { fileChosen } from "../state/inputs.js";
import { fileHint, offeredFiles } from "../state/shown.js";
import { inBytes, inUnits, LIMITS } from "../work/limits.js";
import { FilePicker } from "./file-picker.js";
import { JobControls } from "./job-controls.js";
import type { Props } from "./props.js";

/** The address lives exactly as long as the link. */
function SaveLink({ file }: { readonly file: File }): JSX.Element {
  const href = useMemo(() => URL.createObjectURL(file), [file]);
  useLayoutEffect(() => () => URL.revokeObjectURL(href), [href]);
  return (
    <a class="save" href={href} download={file.name}>
      Save <bdi>{file.name}</bdi> <small>({inBytes(file.size)})</small>
    </a>
  );
}

export function FileCard({ state, update }: Props): JSX.Element {
  const { chosen, isDragging } = state;
  const { job } = state.cards.file;
  const [latest, earlier] = offeredFiles(state);
  return (
    <section id="file-card" class="card" tabindex={-1} aria-labelledby="file-title">
      <h2 id="file-title">3. Or on a file</h2>
      <div id="drop" class="drop" data-over={isDragging}>
        <FilePicker id="file" onPick={(file) => update((now) => fileChosen(now, file))}>
          Choose a file
        </FilePicker>
        <p id="chosen" aria-live="polite">
          {chosen ? (
            <>
              <bdi>{chosen.name}</bdi> <small>({inBytes(chosen.size)})</small>
            </>
          ) : (
            <small>or drop one here, of up to {inUnits(LIMITS.file)}</small>
          )}
        </p>
      </div>
      <div class="file-work">
        <JobControls
          state={state}
          update={update}
          name="file"
          flipLabel="Decrypt with a flipped byte"
          cancelId="cancel"
        />
        {job && <progress id="progress" aria-label="Progress" max={100} value={job.percent} />}
        <p id="output">{latest && <SaveLink file={latest} />}</p>
        <p id="earlier-output">{earlier && <SaveLink file={earlier} />}</p>
        <small id="file-hint">{fileHint(state)}</small>
      </div>
    </section>
  );
}
