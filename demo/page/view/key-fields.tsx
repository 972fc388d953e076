import type { JSX } from "preact";
import { Button, Status, useCopy } from "../../ui/controls.js";
import { saveText } from "../../ui/save.js";
import { keyFileRefused, keyKept, keyOffered, keyReplaced, keySaved } from "../state/keys.js";
import { keyNotice, keyText } from "../state/shown.js";
import type { NewKey } from "../state/state.js";
import { generateKey, readKey, readKeyFile } from "../work/key-text.js";
import { FilePicker } from "./file-picker.js";
import { type Props, VERBATIM } from "./props.js";

function Answers({ state: { keyQuestion, settings }, update }: Props): JSX.Element | null {
  if (keyQuestion === undefined || settings.key === "") return null;
  return (
    <div class="row">
      <Button id="keep-key" isPrimary onPress={() => update(keyKept)}>
        Keep old key
      </Button>
      {"replacement" in keyQuestion && (
        <Button id="replace-key" onPress={() => update(keyReplaced)}>
          Replace it
        </Button>
      )}
    </div>
  );
}

export function KeyFields({ state, update }: Props): JSX.Element {
  const { hex } = readKey(state.settings.key);
  const isAsking = state.keyQuestion !== undefined;
  const [copy, copied] = useCopy(hex ?? "", "The key");
  const offer = (source: NewKey["source"], key: string): void =>
    update((now) => keyOffered(now, { source, key }));

  async function load(file: File): Promise<void> {
    const reading = await readKeyFile(file);
    if (reading.hex !== undefined) offer("file", reading.hex);
    else update((now) => keyFileRefused(now, `Cannot use ${file.name}. ${reading.problem}`));
  }

  function save(): void {
    saveText("elephant-lwc.key", "application/octet-stream", `${hex}\n`);
    update(keySaved);
  }

  return (
    <div data-asking={isAsking}>
      <label>
        Key, as hex, base64 or a C array
        <textarea
          id="key"
          class="code"
          rows={3}
          {...VERBATIM}
          aria-describedby="key-status"
          value={keyText(state)}
          onInput={({ currentTarget }) => offer("typed", currentTarget.value)}
        />
      </label>
      <div class="row">
        <Button id="generate" isPrimary onPress={() => offer("generated", generateKey())}>
          Generate
        </Button>
        <FilePicker id="key-file" onPick={load}>
          Load key file
        </FilePicker>
        <Button id="save-key" isOff={hex === undefined} onPress={save}>
          Save key
        </Button>
        <Button id="copy-key" isOff={hex === undefined || isAsking} onPress={copy}>
          Copy key
        </Button>
      </div>
      <Status id="key-status" notice={(isAsking ? undefined : copied) ?? keyNotice(state)} />
      <Answers state={state} update={update} />
    </div>
  );
}
