/** Draws a page from its state, under the rules for focus and presses that both pages keep. */
import { type ComponentChild, render } from "preact";
import { dropSecondPresses } from "./presses.js";
import type { Store } from "./store.js";

/** The ancestors that have `tabindex="-1"`, nearest first. None of those is an action. */
function havensOf(element: Element): HTMLElement[] {
  const haven = element.parentElement?.closest<HTMLElement>('[tabindex="-1"]');
  return haven ? [haven, ...havensOf(haven)] : [];
}

/**
 * The focus stays on its element, and that at its place on the screen, whatever appears above it.
 * If the element goes, the nearest section takes the focus, and Enter does nothing there.
 */
function keepingFocus(draw: () => void): void {
  const focused = document.activeElement ?? document.body;
  const havens = havensOf(focused);
  const { top } = focused.getBoundingClientRect();
  draw();
  if (!focused.isConnected)
    havens.find(({ isConnected }) => isConnected)?.focus({ preventScroll: true });
  else if (top >= 0 && top < innerHeight) {
    const shift = focused.getBoundingClientRect().top - top;
    // Any call would interrupt a scroll of the visitor's.
    if (shift !== 0) scrollBy(0, shift);
  }
}

export function mount<State>(store: Store<State>, view: (state: State) => ComponentChild): void {
  const root = document.querySelector("main") as HTMLElement;
  const draw = (): void => keepingFocus(() => render(view(store.state), root));
  // What the HTML holds is for a visitor whose script does not load.
  root.replaceChildren();
  dropSecondPresses();
  store.subscribe(draw);
  draw();
}
