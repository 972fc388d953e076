/** Bringing in other devices' results, and all of them side by side. */
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Button, Status } from "../../../demo/ui/controls.js";
import { type Choice, compare } from "../../reading/comparison.js";
import { warningsOf } from "../../results/warnings.js";
import { loadFiles, loadPasted, store } from "../actions.js";
import { devicesOf, type State, set } from "../state.js";
import { ChartView } from "./chart.js";
import { Phone } from "./phone.js";
import { TableView } from "./table.js";

interface PickerProps {
  readonly field: keyof Choice;
  readonly label: string;
  readonly value: string;
  readonly options: readonly string[];
}

function Picker({ field, label, value, options }: PickerProps): JSX.Element {
  const pick = (picked: string): void =>
    store.update((state) => ({ ...state, choice: { ...state.choice, [field]: picked } }));
  return (
    <label>
      {label}
      <select id={field} value={value} onChange={({ currentTarget }) => pick(currentTarget.value)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
    </label>
  );
}

function sideBySide({ entries, choice, isDark }: State): JSX.Element {
  const devices = devicesOf(entries);
  const comparison = compare(devices, choice);
  return (
    <div id="comparison" class="card" tabindex={-1}>
      {comparison ? (
        <>
          <div class="row">
            <Picker field="job" label="Job" value={comparison.job} options={comparison.jobs} />
            <Picker
              field="candidate"
              label="With"
              value={comparison.candidate}
              options={comparison.candidates}
            />
          </div>
          <ul id="findings">
            {comparison.findings.map((finding) => (
              <li key={finding}>{finding}</li>
            ))}
          </ul>
          <ChartView title="Devices side by side" plot={comparison.plot} isDark={isDark} />
          <TableView table={comparison.table} />
        </>
      ) : (
        <p>These results have no figures on messages, packets or workers to compare.</p>
      )}
      <dl class="notes">
        {devices.map(({ id, name, report, isOwn }) => (
          <div key={id}>
            <dt>{name}</dt>
            <dd>
              {isOwn ? "From this browser" : "Loaded"}; back end {report.backend}, build{" "}
              {report.build}.
            </dd>
            {warningsOf(report).map((warning) => (
              <dd key={warning} class="warning">
                {warning}
              </dd>
            ))}
          </div>
        ))}
      </dl>
    </div>
  );
}

function takeFiles({ currentTarget: picker }: { readonly currentTarget: HTMLInputElement }): void {
  void loadFiles(Array.from(picker.files ?? []));
  // So that the same file can be chosen again.
  picker.value = "";
}

export function Compare({ state }: { readonly state: State }): JSX.Element {
  const { entries, choice, isDark, notice, pasted, addresses } = state;
  const comparison = useMemo(
    () => entries.length > 1 && sideBySide(state),
    [entries, choice, isDark],
  );
  return (
    <section id="compare" tabindex={-1}>
      <h2>Compare devices</h2>
      {comparison}
      <div class="card bring" tabindex={-1}>
        <div>
          <h3>Add another device</h3>
          <p>
            Run this page there, and bring its result back as a link or a JSON file. A link holds
            the whole result; no server sees it.
          </p>
          <div class="row">
            <label>
              Load JSON results
              <input
                id="files"
                type="file"
                accept=".json,application/json"
                multiple
                onChange={takeFiles}
              />
            </label>
            <label>
              Or paste a link
              <input
                id="pasted"
                autocomplete="off"
                spellcheck={false}
                enterkeyhint="go"
                value={pasted}
                onInput={({ currentTarget }) =>
                  store.update(set({ pasted: currentTarget.value, notice: undefined }))
                }
                onKeyDown={({ key }) => key === "Enter" && loadPasted()}
              />
            </label>
            <Button id="add-link" onPress={loadPasted}>
              Add link
            </Button>
          </div>
          <Status id="import-status" notice={notice?.place === "import" ? notice : undefined} />
        </div>
        <Phone addresses={addresses} />
      </div>
    </section>
  );
}
