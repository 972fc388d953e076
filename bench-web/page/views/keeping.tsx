/** Choosing, naming, exporting and removing results. */
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Button, Status, useAfterDrawing, useCopy } from "../../../demo/ui/controls.js";
import type { Device } from "../../reading/comparison.js";
import { toFragment } from "../../results/exchange.js";
import { MAX_TEXT_LENGTH } from "../../results/report.js";
import { save, store } from "../actions.js";
import { type Entry, remove, rename, type State, set, show, undo } from "../state.js";

interface ChooserProps {
  readonly devices: readonly (Entry & Device)[];
  readonly shown: Entry;
}

export function Chooser({ devices, shown }: ChooserProps): JSX.Element {
  return (
    <div class="row">
      <label>
        Result shown
        <select
          id="shown"
          value={shown.id}
          onChange={({ currentTarget }) => store.update(show(currentTarget.value))}
        >
          {devices.map(({ id, name }, i) => (
            <option key={id} value={id}>
              {i + 1}. {name}
            </option>
          ))}
        </select>
      </label>
      <a id="to-comparison" class="onward" href="#compare">
        Compare the {devices.length} results
      </a>
    </div>
  );
}

interface KeepingProps {
  readonly state: State;
  readonly shown: Entry & Device;
}

export function Keeping({ state, shown }: KeepingProps): JSX.Element {
  const { report } = shown;
  const link = useMemo(() => new URL(toFragment(report), location.href).href, [report]);
  const [copy, notice] = useCopy(link, "The link");
  const share = (): Promise<void> => {
    store.update(set({ linked: report }));
    return copy();
  };
  return (
    <div id="keeping" class="card" tabindex={-1}>
      <div class="row">
        <label>
          Name of this result
          <input
            id="label"
            maxlength={MAX_TEXT_LENGTH}
            autocomplete="off"
            value={report.label}
            onInput={({ currentTarget }) => store.update(rename(shown, currentTarget.value))}
          />
        </label>
        <Button id="json" onPress={() => save(shown, "json")}>
          Save JSON
        </Button>
        <Button id="csv" onPress={() => save(shown, "csv")}>
          Save CSV
        </Button>
        <Button id="share" onPress={share}>
          Copy link
        </Button>
        {/* It goes with its result, and takes the focus along, so a second Enter removes no other. */}
        <Button key={shown.id} id="remove" onPress={() => store.update(remove(shown))}>
          Remove
        </Button>
      </div>
      <Status id="export-status" notice={notice} />
      {state.linked === report && (
        <label>
          Link to this result
          <input
            id="link"
            readonly
            value={link}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
        </label>
      )}
    </div>
  );
}

export function Undo({ removed }: { readonly removed: readonly Entry[] }): JSX.Element {
  const bar = useRef<HTMLDivElement>(null);
  const latest = removed.at(-1);
  const earlier = removed.length > 1 ? `, and ${removed.length - 1} before it` : "";
  // The result's going may have moved everything on the page.
  useAfterDrawing(() => latest && bar.current?.scrollIntoView({ block: "nearest" }), latest);
  return (
    <div ref={bar} class="undo" tabindex={-1}>
      <Status
        id="removal-status"
        notice={latest && { text: `Removed “${latest.report.label}”${earlier}.` }}
      />
      {latest && (
        <Button key={latest.id} id="undo" onPress={() => store.update(undo)}>
          Undo
        </Button>
      )}
    </div>
  );
}
