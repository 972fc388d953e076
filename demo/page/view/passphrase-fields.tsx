import type { JSX } from "preact";
import { Status } from "../../ui/controls.js";
import { confirmationChanged, settingsChanged } from "../state/inputs.js";
import { passphraseNotice } from "../state/shown.js";
import { type Props, VERBATIM } from "./props.js";

export function PassphraseFields({ state, update }: Props): JSX.Element {
  const { repeated, isShown } = state.confirmation;
  const field = { ...VERBATIM, "aria-describedby": "passphrase-status" };
  return (
    <>
      <div class="row passphrases">
        <label>
          Passphrase
          <input
            id="passphrase"
            {...field}
            {...(isShown ? { type: "text" } : { type: "password" })}
            value={state.settings.passphrase}
            onInput={({ currentTarget: { value } }) =>
              update((now) => settingsChanged(now, { passphrase: value }))
            }
          />
        </label>
        <label>
          The same again, to encrypt
          <input
            id="passphrase-again"
            {...field}
            type="password"
            disabled={isShown}
            placeholder={isShown ? "Not needed while shown" : ""}
            value={isShown ? "" : repeated}
            onInput={({ currentTarget: { value } }) =>
              update((now) => confirmationChanged(now, { repeated: value }))
            }
          />
        </label>
      </div>
      <label class="choice">
        <input
          id="show-passphrase"
          type="checkbox"
          checked={isShown}
          onChange={() => update((now) => confirmationChanged(now, { isShown: !isShown }))}
        />
        Show the passphrase
      </label>
      <Status id="passphrase-status" notice={passphraseNotice(state)} />
      {state.keyStanding === "unsaved" && (
        <p class="warning">Your key is still unsaved. Choose “A key” to save it.</p>
      )}
    </>
  );
}
