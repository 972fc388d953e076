/** Draws a page from its state, under the rules for focus and presses that both pages keep. */
import { type ComponentChild, render } from "preact";
import type { Store } from "./store.js";

/** How close two presses are when they count as one double click or double tap. */
const DOUBLE_PRESS = { milliseconds: 500, pixels: 24 };
const ACTIONS = "a, button, summary, input[type=file]";

/** The first press may have changed what lies under the pointer, so the second does nothing. */
function dropSecondPresses(): void {
  let last: MouseEvent | undefined;
  const isOnAction = ({ target }: Event): boolean =>
    target instanceof Element && target.closest(ACTIONS) !== null;
  const isSecond = (event: MouseEvent): boolean =>
    last !== undefined &&
    event.timeStamp - last.timeStamp < DOUBLE_PRESS.milliseconds &&
    Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_PRESS.pixels;
  const drop = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onClick = (event: MouseEvent): void => {
    // A click from the keyboard or a script has no count, and no place.
    if (event.detail === 0) return;
    if (isSecond(event)) drop(event);
    else if (!isOnAction(event)) return;
    last = event;
  };
  addEventListener("click", onClick, true);
  // It is the button's going down that moves the focus.
  addEventListener("mousedown", (event) => isSecond(event) && drop(event), true);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && isOnAction(event) && drop(event),
    true,
  );
}

/** The element and then its ancestors that have `tabindex="-1"`. None of those is an action. */
function havensOf(focused: Element | null): Element[] {
  return focused
    ? [focused, ...havensOf(focused.parentElement?.closest('[tabindex="-1"]') ?? null)]
    : [];
}

/** Focus stays where it is. If its element goes, the nearest section takes it, where Enter does nothing. */
export function mount<State>(store: Store<State>, view: (state: State) => ComponentChild): void {
  const root = document.querySelector("main") as HTMLElement;
  const draw = (): void => {
    const [focused, ...havens] = havensOf(document.activeElement);
    render(view(store.state), root);
    if (focused?.isConnected !== false) return;
    const haven = havens.find(({ isConnected }) => isConnected) as HTMLElement | undefined;
    haven?.focus({ preventScroll: true });
  };
  // What the HTML holds is for a visitor whose script does not load.
  root.replaceChildren();
  dropSecondPresses();
  store.subscribe(draw);
  draw();
}
