/** Runs the jobs that the state holds, and stops each as soon as the state no longer does. */
import type { Store } from "../ui/store.js";
import { jobAdvanced, jobEnded } from "./state/jobs.js";
import type { Action, CardName, Job, Outputs, Result, State } from "./state/state.js";
import type { Controls } from "./work/blobs.js";
import { refusalOf } from "./work/refusals.js";

export type Actions<Output> = Readonly<
  Record<Action, (state: State, controls: Controls) => Promise<Result<Output>>>
>;

export function runJobs<Name extends CardName>(
  store: Store<State>,
  name: Name,
  actions: Actions<Outputs[Name]>,
): void {
  async function run({ id, action }: Job, signal: AbortSignal): Promise<void> {
    const onProgress = (share: number): void =>
      store.update((state) => jobAdvanced(state, name, id, share));
    const result = await actions[action](store.state, { signal, onProgress }).catch(
      (error: unknown) => ({ notice: { text: refusalOf(error), tone: "bad" } }) as const,
    );
    store.update((state) => jobEnded(state, name, id, result));
  }

  let running: AbortController | undefined;
  store.subscribe((state, previous) => {
    const { job } = state.cards[name];
    if (job?.id === previous.cards[name].job?.id) return;
    running?.abort();
    running = new AbortController();
    if (job) void run(job, running.signal);
  });
}
