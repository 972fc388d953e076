import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "../../ui/controls.js";

interface FilePickerProps {
  /** Of the input. The button's has "choose-" in front. */
  readonly id: string;
  readonly onPick: (file: File) => unknown;
  readonly children: string;
}

/** The input is hidden and emptied: it would show a name of its own, and ignore a second pick. */
export function FilePicker({ id, onPick, children }: FilePickerProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button id={`choose-${id}`} onPress={() => input.current?.click()}>
        {children}
      </Button>
      <input
        ref={input}
        id={id}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          currentTarget.value = "";
          if (file) onPick(file);
        }}
      />
    </>
  );
}
