/** A job's life. It counts only while its card holds it, so a late report changes nothing. */
import type { Action, CardName, Outputs, Result, State } from "./state.js";
import { isPaused, withCard } from "./state.js";

export function canStart(state: State, name: CardName): boolean {
  return state.cards[name].job === undefined && !isPaused(state);
}

export function jobStarted(state: State, name: CardName, action: Action): State {
  if (!canStart(state, name)) return state;
  const id = state.jobCount + 1;
  // It is the input of the other two actions.
  const sealed = action === "encrypt" ? undefined : state.cards[name].sealed;
  return withCard({ ...state, jobCount: id }, name, { job: { id, action }, sealed });
}

export function jobAdvanced(state: State, name: CardName, id: number, share: number): State {
  const { job, sealed } = state.cards[name];
  const percent = Math.min(Math.floor(100 * share), 100);
  if (job?.id !== id || job.percent === percent) return state;
  return withCard(state, name, { job: { ...job, percent }, sealed });
}

export function jobCancelled(state: State, name: CardName): State {
  const { job, sealed } = state.cards[name];
  return job ? withCard(state, name, { sealed, notice: { text: "Cancelled." } }) : state;
}

function afterEncrypting(state: State): State {
  const isFirstUse = state.settings.secretKind === "key" && state.keyStanding === "unused";
  return isFirstUse ? { ...state, keyStanding: "unsaved" } : state;
}

function withPastedSetAside(state: State): State {
  return state.pasted === "" ? state : { ...state, pasted: "", setAside: state.pasted };
}

export function jobEnded<Name extends CardName>(
  state: State,
  name: Name,
  id: number,
  result: Result<Outputs[Name]>,
): State {
  const { job, sealed } = state.cards[name];
  if (job?.id !== id) return state;
  const ended = withCard(state, name, { sealed, ...result });
  if (result.sealed === undefined) return ended;
  const shown = name === "text" ? withPastedSetAside(ended) : ended;
  return job.action === "encrypt" ? afterEncrypting(shown) : shown;
}
