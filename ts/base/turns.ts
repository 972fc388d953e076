/**
 * All work in progress shares one budget for each turn of the event loop, so a thousand calls
 * block it no longer than one. The budget is plain numbers: it belongs to no request or timer.
 */
import { now } from "./host/services.js";
import { afterEventLoop, hasRequestContexts } from "./host/timers.js";

const TURN_MILLISECONDS = 3;
/** For hosts whose clock stands still while code runs. */
const TURN_SLICES = 64;

let turnNumber = 0;
let spentMilliseconds = 0;
let spentSlices = 0;

function beginTurn(): void {
  turnNumber++;
  spentMilliseconds = 0;
  spentSlices = 0;
}

export function hasBudget(): boolean {
  return spentSlices < TURN_SLICES && spentMilliseconds < TURN_MILLISECONDS;
}

/** Pays for a slice that began at `start`, and returns the time. */
export function spendSince(start: number): number {
  const end = now();
  spentSlices++;
  if (end > start) spentMilliseconds += end - start;
  return end;
}

interface Waiter {
  readonly wake: () => void;
  next?: Waiter;
}

/** First come, first served. A turn wakes only as many as it has budget for. */
let first: Waiter | undefined;
let last: Waiter | undefined;
/** Undefined while no turn is planned. */
let mayBeLost: (() => boolean) | undefined;

function planTurn(): void {
  if (mayBeLost && !mayBeLost()) return;
  const plannedIn = turnNumber;
  mayBeLost = afterEventLoop(() => {
    if (turnNumber !== plannedIn) return;
    mayBeLost = undefined;
    beginTurn();
    wakeNext();
  });
}

function wakeNext(): void {
  const waiter = first;
  if (!waiter) return;
  if (!hasBudget()) {
    planTurn();
    return;
  }
  first = waiter.next;
  if (!first) last = undefined;
  waiter.wake();
  // This runs after the waiter has had its share.
  Promise.resolve().then(wakeNext);
}

function waitInLine(wake: () => void): void {
  const waiter: Waiter = { wake };
  if (last) last.next = waiter;
  else first = waiter;
  last = waiter;
  planTurn();
}

/** Those who found the budget spent come back one by one, so that waiting stays linear. */
const RETRY_SPACING_MILLISECONDS = 0.25;
const MAX_RETRY_MILLISECONDS = 1000;

let lastRetryAt = 0;
/** The last turn in which a waiter went without. */
let contestedTurn = -1;

/** Where no line can be shared, each waiter sleeps on a timer of its own request. */
function waitAlone(wake: () => void, delay = 0): void {
  const sleptIn = turnNumber;
  afterEventLoop(() => {
    const givesWay = delay === 0 && contestedTurn === turnNumber;
    if (turnNumber === sleptIn && !givesWay) beginTurn();
    if (hasBudget()) return wake();
    contestedTurn = turnNumber;
    const time = now();
    const backlog = Math.min(Math.max(lastRetryAt - time, 0), MAX_RETRY_MILLISECONDS);
    lastRetryAt = time + backlog + RETRY_SPACING_MILLISECONDS;
    waitAlone(wake, backlog + RETRY_SPACING_MILLISECONDS);
  }, delay);
}

/** Resolves when there is budget. Use it at once, in a `then`: that keeps the caller's context. */
export function nextTurn(): Promise<void> {
  return new Promise((wake) => (hasRequestContexts() ? waitAlone(wake) : waitInLine(wake)));
}
