import type { JSX } from "preact";
import { settingsChanged } from "../state/inputs.js";
import { ALGORITHMS } from "../work/algorithms.js";
import { KeyFields } from "./key-fields.js";
import { PassphraseFields } from "./passphrase-fields.js";
import { type Props, VERBATIM } from "./props.js";

const SECRET_KINDS = ["passphrase", "key"] as const;

export function SecretCard(props: Props): JSX.Element {
  const { settings } = props.state;
  const set = (change: Parameters<typeof settingsChanged>[1]): void =>
    props.update((state) => settingsChanged(state, change));
  return (
    <section id="secret-card" class="card" tabindex={-1} aria-labelledby="secret-title">
      <h2 id="secret-title">1. Choose a secret</h2>
      <div class="halves">
        <div>
          <div class="choices" role="radiogroup" aria-label="Kind of secret">
            {SECRET_KINDS.map((secretKind) => (
              <label key={secretKind} class="choice">
                <input
                  id={`use-${secretKind}`}
                  type="radio"
                  name="secret-kind"
                  checked={secretKind === settings.secretKind}
                  onChange={() => set({ secretKind })}
                />
                A {secretKind}
              </label>
            ))}
          </div>
          {settings.secretKind === "key" ? (
            <KeyFields {...props} />
          ) : (
            <PassphraseFields {...props} />
          )}
        </div>
        <div class="options">
          <label>
            Associated data (optional)
            <input
              id="associated-data"
              type="text"
              {...VERBATIM}
              aria-describedby="associated-data-hint"
              value={settings.associatedData}
              onInput={({ currentTarget }) => set({ associatedData: currentTarget.value })}
            />
          </label>
          <small id="associated-data-hint">
            A label, such as “invoice 17”. It is not stored, and decrypting needs the same one.
          </small>
          <label>
            Algorithm, for encrypting
            <select
              id="algorithm"
              value={settings.algorithm}
              onChange={({ currentTarget }) => set({ algorithm: currentTarget.value })}
            >
              {ALGORITHMS.map(({ aead, title, remark }) => (
                <option key={aead.name} value={aead.name}>
                  {title} ({remark})
                </option>
              ))}
            </select>
          </label>
        </div>
      </div>
    </section>
  );
}
