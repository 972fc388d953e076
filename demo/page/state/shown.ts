/** What the page shows of its state. */
import type { Notice } from "../../ui/controls.js";
import { algorithmNamed } from "../work/algorithms.js";
import { readKey } from "../work/key-text.js";
import { isRepeated } from "../work/secrets.js";
import { type Action, type CardName, isPaused, type State } from "./state.js";

const UNDER_WAY: Record<Action, string> = {
  encrypt: "Encrypting…",
  decrypt: "Decrypting…",
  flip: "Flipping a byte…",
};

const STANDINGS: Record<State["keyStanding"], Notice> = {
  unused: { text: "Ready. Save the key: the page does not keep it.", tone: "good" },
  unsaved: { text: "This key has encrypted something. Save it, or that data is lost." },
  saved: { text: "Ready. Keep the key's file safe.", tone: "good" },
};

const LONG_KEY = "It has 32 bytes, so it encrypts texts but no files.";

export function passphraseNotice({ settings, confirmation }: State): Notice {
  const { passphrase } = settings;
  const { repeated, isShown } = confirmation;
  // Not while the second is still being typed.
  if (!isShown && !passphrase.normalize("NFD").startsWith(repeated.normalize("NFD")))
    return { text: "The two passphrases differ.", tone: "bad" };
  if (!isShown && passphrase !== "" && isRepeated(settings, confirmation))
    return { text: "They match. Nobody can recover it for you.", tone: "good" };
  return { text: "Use several random words. Capitals and spaces count." };
}

/** Typing goes on in the field while the page asks whether to replace the key. */
export function keyText({ settings, keyQuestion }: State): string {
  const offer = keyQuestion && "replacement" in keyQuestion ? keyQuestion.replacement : undefined;
  return offer?.source === "typed" ? offer.key : settings.key;
}

export function keyNotice({ settings, keyQuestion, keyStanding }: State): Notice | undefined {
  if (keyQuestion && "refusal" in keyQuestion) return { text: keyQuestion.refusal, tone: "bad" };
  if (keyQuestion && keyStanding === "saved") return { text: "The old key is saved. Replace it?" };
  if (keyQuestion) {
    return {
      text: "The old key has encrypted something and was never saved. Without it, that data is lost. Replace it?",
    };
  }
  if (settings.key.trim() === "") return undefined;
  const { hex, problem } = readKey(settings.key);
  if (hex === undefined) return { text: problem, tone: "bad" };
  const standing = STANDINGS[keyStanding];
  const isForFiles = hex.length === 2 * algorithmNamed(settings.algorithm).aead.keyLength;
  return isForFiles ? standing : { ...standing, text: `${standing.text} ${LONG_KEY}` };
}

export function cardNotice(state: State, name: CardName): Notice | undefined {
  const { job, notice } = state.cards[name];
  if (isPaused(state)) return undefined;
  return job ? { text: UNDER_WAY[job.action] } : notice;
}

export function shownTexts(state: State): { readonly sealed: string; readonly opened: string } {
  const { sealed = state.pasted, opened = "" } = isPaused(state) ? {} : state.cards.text;
  return { sealed, opened };
}

/** The latest first. Nothing is offered under a refusal, a cancellation or a job. */
export function offeredFiles(state: State): File[] {
  const { opened, sealed, notice } = state.cards.file;
  if (isPaused(state) || notice?.tone !== "good") return [];
  return [opened, sealed].filter((file) => file !== undefined);
}

export function fileHint(state: State): string | undefined {
  const { job, sealed } = state.cards.file;
  if (job !== undefined || isPaused(state)) return undefined;
  if (offeredFiles(state).length === 0) {
    return sealed
      ? "The encrypted file is intact. “Decrypt file” opens it, and offers it again."
      : "A result appears here, for you to save.";
  }
  const isKeyUnsaved = state.settings.secretKind === "key" && state.keyStanding === "unsaved";
  return sealed && isKeyUnsaved
    ? "Save the key too, in step 1. Nothing else opens this file."
    : undefined;
}
