/** Changes of input. Each drops what was made from the old input, and with that its job. */
import type { Card, Confirmation, Settings, State } from "./state.js";
import { NO_RESULTS, withCard } from "./state.js";

/** The key has rules of its own, in keys.ts. */
export function settingsChanged(state: State, change: Partial<Omit<Settings, "key">>): State {
  return { ...state, settings: { ...state.settings, ...change }, cards: NO_RESULTS };
}

function withoutRefusal<Output>(card: Card<Output>): Card<Output> {
  return card.notice?.tone === "bad" ? { ...card, notice: undefined } : card;
}

/** No result depends on it, but a refusal may. */
export function confirmationChanged(state: State, change: Partial<Confirmation>): State {
  const { text, file } = state.cards;
  return {
    ...state,
    confirmation: { ...state.confirmation, ...change },
    cards: { text: withoutRefusal(text), file: withoutRefusal(file) },
  };
}

export function plainEdited(state: State, plain: string): State {
  return withCard({ ...state, plain }, "text", {});
}

export function sealedEdited(state: State, pasted: string): State {
  return withCard({ ...state, pasted }, "text", {});
}

export function pastedRestored(state: State): State {
  return sealedEdited({ ...state, setAside: state.pasted }, state.setAside);
}

export function fileChosen(state: State, chosen: File): State {
  return withCard({ ...state, chosen }, "file", {});
}

export function fileRefused(state: State, text: string): State {
  return withCard({ ...state, chosen: undefined }, "file", { notice: { text, tone: "bad" } });
}

export function dragged(state: State, isDragging: boolean): State {
  return isDragging === state.isDragging ? state : { ...state, isDragging };
}
