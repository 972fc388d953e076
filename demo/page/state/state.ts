/** Everything that the demo knows. Nothing in this folder touches the DOM. */
import { delirium } from "elephant-lwc";
import type { Notice } from "../../ui/controls.js";

/** What every result depends on, besides its card's input. */
export interface Settings {
  readonly secretKind: "passphrase" | "key";
  readonly passphrase: string;
  /** As it was written, so it may be no key at all. */
  readonly key: string;
  readonly algorithm: string;
  readonly associatedData: string;
}

/** A hidden passphrase encrypts only if it was typed twice. */
export interface Confirmation {
  readonly repeated: string;
  readonly isShown: boolean;
}

export interface NewKey {
  readonly source: "typed" | "generated" | "file";
  readonly key: string;
}

/** What keeps the key from being used until the visitor decides. */
export type KeyQuestion = { readonly replacement: NewKey } | { readonly refusal: string };

export type Action = "encrypt" | "decrypt" | "flip";

export interface Job {
  /** Never reused, so that a job which was stopped cannot report as a later one. */
  readonly id: number;
  readonly action: Action;
  /** Missing until there is output, and so during scrypt. */
  readonly percent?: number;
}

/** What the page has made. It holds no input, so it can be dropped whole. */
export interface Card<Output> {
  readonly job?: Job | undefined;
  readonly sealed?: Output | undefined;
  readonly opened?: Output | undefined;
  readonly notice?: Notice | undefined;
}

export interface Outputs {
  readonly text: string;
  readonly file: File;
}

export type CardName = keyof Outputs;
export type Cards = { readonly [Name in CardName]: Card<Outputs[Name]> };
export type Result<Output> = Omit<Card<Output>, "job"> & { readonly notice: Notice };

export interface State {
  readonly settings: Settings;
  readonly confirmation: Confirmation;
  /** An unsaved key has encrypted something, and may exist nowhere else. */
  readonly keyStanding: "unused" | "unsaved" | "saved";
  readonly keyQuestion: KeyQuestion | undefined;
  readonly plain: string;
  /** What the visitor put in the box for encrypted text. */
  readonly pasted: string;
  /** What was pasted before a result needed the box. */
  readonly setAside: string;
  readonly chosen: File | undefined;
  readonly isDragging: boolean;
  readonly cards: Cards;
  readonly jobCount: number;
}

export const NO_RESULTS: Cards = { text: {}, file: {} };

export const INITIAL: State = {
  settings: {
    secretKind: "passphrase",
    passphrase: "",
    key: "",
    algorithm: delirium.name,
    associatedData: "",
  },
  confirmation: { repeated: "", isShown: false },
  keyStanding: "unused",
  keyQuestion: undefined,
  plain: "Meet me at the waterhole.",
  pasted: "",
  setAside: "",
  chosen: undefined,
  isDragging: false,
  cards: NO_RESULTS,
  jobCount: 0,
};

export function withCard<Name extends CardName>(
  state: State,
  name: Name,
  card: Card<Outputs[Name]>,
): State {
  return { ...state, cards: { ...state.cards, [name]: card } };
}

/** The key field may then show another key than the one that made the results. */
export function isPaused({ settings, keyQuestion }: State): boolean {
  return settings.secretKind === "key" && keyQuestion !== undefined;
}
