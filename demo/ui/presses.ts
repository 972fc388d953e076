/** A second press never lands on another action, whatever the first did to the page. */
const ACTIONS = "a, button, summary, input[type=file]";

/** Two presses this close are at the same place. */
const PIXELS = 24;
/** A double click, and a slow repeat, which is dropped only if its action has gone from there. */
const MILLISECONDS = { double: 500, repeat: 1500 };

function actionOf(target: EventTarget | null): Element | null {
  return target instanceof Element ? target.closest(ACTIONS) : null;
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export function dropSecondPresses(): void {
  let first: MouseEvent | undefined;
  let firstAction: Element | null = null;

  function isSecond({ timeStamp, clientX, clientY, target }: MouseEvent): boolean {
    if (!first || Math.hypot(clientX - first.clientX, clientY - first.clientY) >= PIXELS)
      return false;
    const elapsed = timeStamp - first.timeStamp;
    if (elapsed < MILLISECONDS.double) return true;
    const nowThere = actionOf(document.elementFromPoint(first.clientX, first.clientY));
    return elapsed < MILLISECONDS.repeat && nowThere !== firstAction && actionOf(target) !== null;
  }
  function onClick(event: MouseEvent): void {
    // A click from the keyboard or a script has no count, and no place.
    if (event.detail === 0) return;
    if (isSecond(event)) drop(event);
    else if (actionOf(event.target)) [first, firstAction] = [event, actionOf(event.target)];
  }
  function onKey(event: KeyboardEvent): void {
    if (event.repeat && event.key === "Enter" && actionOf(event.target)) drop(event);
  }

  addEventListener("click", onClick, true);
  // It is the button's going down that moves the focus.
  addEventListener("mousedown", (event) => isSecond(event) && drop(event), true);
  addEventListener("keydown", onKey, true);
}
