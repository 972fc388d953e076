import type { JSX } from "preact";
import { Button, Status, useCopy } from "../../ui/controls.js";
import { pastedRestored, plainEdited, sealedEdited } from "../state/inputs.js";
import { shownTexts } from "../state/shown.js";
import { JobControls } from "./job-controls.js";
import { type Props, VERBATIM } from "./props.js";

interface CopyProps {
  readonly box: string;
  readonly subject: string;
  readonly text: string;
}

function Copy({ box, subject, text }: CopyProps): JSX.Element {
  const [copy, notice] = useCopy(text, "It");
  return (
    <div class="copy">
      <Button id={`copy-${box}`} isOff={text === ""} onPress={copy}>
        Copy {subject}
      </Button>
      <Status id={`copy-${box}-status`} notice={notice} />
    </div>
  );
}

/** The page never writes into the first box, and only the page writes into the last. */
export function TextCard({ state, update }: Props): JSX.Element {
  const { sealed, opened } = shownTexts(state);
  return (
    <section id="text-card" class="card" tabindex={-1} aria-labelledby="text-title">
      <h2 id="text-title">2. Try it on text</h2>
      <label>
        Text to encrypt
        <textarea
          id="plain"
          rows={2}
          {...VERBATIM}
          value={state.plain}
          onInput={({ currentTarget: { value } }) => update((now) => plainEdited(now, value))}
        />
      </label>
      <JobControls
        state={state}
        update={update}
        name="text"
        flipLabel="Flip a byte"
        cancelId="cancel-text"
      />
      <label>
        {state.pasted === "" ? "Encrypted text" : "Encrypted text, as you entered it"}
        <textarea
          id="sealed"
          class="code"
          rows={5}
          {...VERBATIM}
          placeholder="It appears here. Or paste some to decrypt."
          value={sealed}
          onInput={({ currentTarget: { value } }) => update((now) => sealedEdited(now, value))}
        />
      </label>
      <Copy box="sealed" subject="encrypted" text={sealed} />
      {state.setAside !== "" && (
        <div class="row">
          <Button id="restore-pasted" onPress={() => update(pastedRestored)}>
            Bring back what I entered
          </Button>
        </div>
      )}
      <label>
        Decrypted text
        <textarea
          id="opened"
          rows={2}
          readOnly
          {...VERBATIM}
          placeholder="It appears only once it is verified."
          value={opened}
        />
      </label>
      <Copy box="opened" subject="decrypted" text={opened} />
    </section>
  );
}
