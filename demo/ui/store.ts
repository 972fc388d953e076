/** A page's one state. It is replaced, never edited, and everything on the page is drawn from it. */
export interface Store<State> {
  readonly state: State;
  update(change: (state: State) => State): void;
  /** The listener runs before `update` returns. */
  subscribe(listener: (state: State, previous: State) => void): void;
}

export function createStore<State>(initial: State): Store<State> {
  let state = initial;
  const listeners: ((state: State, previous: State) => void)[] = [];
  return {
    get state() {
      return state;
    },
    update(change) {
      const previous = state;
      state = change(previous);
      if (state !== previous) for (const listener of listeners) listener(state, previous);
    },
    subscribe: (listener) => void listeners.push(listener),
  };
}
