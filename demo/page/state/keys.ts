/** Changes of the key. Typing, pasting, Generate and a key file all pass through `keyOffered`. */
import { readKey } from "../work/key-text.js";
import { type NewKey, NO_RESULTS, type State } from "./state.js";

function withKey(state: State, key: string, keyStanding: State["keyStanding"]): State {
  return { ...state, settings: { ...state.settings, key }, keyStanding, keyQuestion: undefined };
}

function replaced(state: State, { key, source }: NewKey): State {
  return { ...withKey(state, key, source === "file" ? "saved" : "unused"), cards: NO_RESULTS };
}

function isSameKey(first: string, second: string): boolean {
  const { hex } = readKey(first);
  return hex !== undefined && hex === readKey(second).hex;
}

export function keyOffered(state: State, offer: NewKey): State {
  const { settings, keyStanding } = state;
  if (isSameKey(settings.key, offer.key))
    return withKey(state, offer.key, offer.source === "file" ? "saved" : keyStanding);
  if (keyStanding === "unsaved") return { ...state, keyQuestion: { replacement: offer } };
  return replaced(state, offer);
}

/** The old key is neither thrown away nor used as if the file had been loaded. */
export function keyFileRefused(state: State, refusal: string): State {
  return { ...state, keyQuestion: { refusal } };
}

export function keyKept(state: State): State {
  return { ...state, keyQuestion: undefined };
}

export function keyReplaced(state: State): State {
  const { keyQuestion } = state;
  if (keyQuestion === undefined || "refusal" in keyQuestion) return state;
  return replaced(state, keyQuestion.replacement);
}

export function keySaved(state: State): State {
  return { ...state, keyStanding: "saved" };
}
