/** For long work that another library paces. */
import { afterEventLoop } from "./timers.js";

interface PrioritizedHost {
  readonly TaskController?: new () => {
    readonly signal: { readonly priority: string };
    setPriority(priority: string): void;
  };
  readonly scheduler: {
    postTask<Result>(task: () => Result, options?: { signal: object }): Promise<Awaited<Result>>;
  };
}

/**
 * `scheduler.yield` resumes ahead of every timer and message. It inherits the priority of `run`'s
 * task, and `giveWay` lowers that for one turn of the event loop. Lowered for good, the work would
 * never end on a busy page.
 */
export function fairly<Result>(run: (giveWay?: () => void) => Promise<Result>): Promise<Result> {
  const host = globalThis as unknown as PrioritizedHost;
  if (!host.TaskController) return run();
  const controller = new host.TaskController();
  const { signal } = controller;
  function giveWay(): void {
    if (signal.priority === "background") return;
    controller.setPriority("background");
    afterEventLoop(() => {
      controller.setPriority("user-visible");
      // Firefox looks at the new priority only when it has another task to run.
      host.scheduler.postTask(() => {});
    });
  }
  return host.scheduler.postTask(() => run(giveWay), { signal });
}
