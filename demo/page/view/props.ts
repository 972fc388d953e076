import type { Store } from "../../ui/store.js";
import type { State } from "../state/state.js";

export interface Props {
  readonly state: State;
  readonly update: Store<State>["update"];
}

/** For every field: the browser must not correct it, store it, or send it to a spelling service. */
export const VERBATIM = {
  autocomplete: "off",
  autocapitalize: "off",
  // In lower case, Preact would set the property of that name, for which "off" is true.
  autoCorrect: "off",
  spellcheck: false,
} as const;
