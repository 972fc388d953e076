/** The controls that both pages use. Preact writes strings as text, never as markup. */
import copy from "copy-to-clipboard";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Notice {
  readonly text: string;
  readonly tone?: "good" | "bad";
}

interface ButtonProps {
  readonly id: string;
  readonly onPress: () => unknown;
  readonly isPrimary?: boolean;
  /** It does nothing, but keeps its place and the focus, which `disabled` would drop. */
  readonly isOff?: boolean;
  readonly children: ComponentChildren;
}

export function Button({ id, onPress, isPrimary, isOff, children }: ButtonProps): JSX.Element {
  // The key keeps a focused element from being reused for another action.
  return (
    <button
      key={id}
      id={id}
      type="button"
      class={isPrimary ? "primary" : undefined}
      aria-disabled={isOff ? true : undefined}
      onClick={() => isOff || onPress()}
    >
      {children}
    </button>
  );
}

/** When `cause` has changed, and `mount` has put the focused element back in its place. */
export function useAfterDrawing(effect: () => void, cause: unknown): void {
  useLayoutEffect(() => queueMicrotask(effect), [cause]);
}

interface StatusProps {
  readonly id: string;
  readonly notice: Notice | undefined;
}

/** Always in the page, so that screen readers hear it change. Put it right after its buttons. */
export function Status({ id, notice }: StatusProps): JSX.Element {
  const line = useRef<HTMLParagraphElement>(null);
  const text = notice?.text;
  useAfterDrawing(() => {
    // Only while its own controls are in sight: a visitor who has scrolled away is left there.
    const controls = line.current?.previousElementSibling?.getBoundingClientRect();
    const isInSight = controls !== undefined && controls.bottom > 0 && controls.top < innerHeight;
    if (text && isInSight) line.current?.scrollIntoView({ block: "nearest" });
  }, text);
  return (
    <p ref={line} id={id} role="status" data-tone={notice?.tone}>
      {text}
    </p>
  );
}

/** After any of these the clipboard may hold something else. The last is a copy by `useCopy`. */
const CLIPBOARD_EVENTS = ["copy", "cut", "blur", "clipboard-taken"];

/** Copies `text`. The notice lasts only while the clipboard is known to hold that very text. */
export function useCopy(text: string, subject: string): [() => Promise<void>, Notice | undefined] {
  const [attempt, setAttempt] = useState<{ text: string; isCopied: boolean }>();
  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const type of CLIPBOARD_EVENTS)
      addEventListener(type, () => setAttempt(undefined), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  const press = async (): Promise<void> => {
    dispatchEvent(new Event("clipboard-taken"));
    setAttempt({ text, isCopied: await copy(text) });
  };
  if (attempt?.text !== text) return [press, undefined];
  return attempt.isCopied
    ? [press, { text: `${subject} is on the clipboard.`, tone: "good" }]
    : [press, { text: "The browser refused to copy. Select the text and copy it.", tone: "bad" }];
}
