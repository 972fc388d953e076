/** Notices a long silence. It counts ticks, because the clock also runs while a laptop sleeps. */

interface Intervals {
  readonly setInterval: (callback: () => void, milliseconds: number) => unknown;
  readonly clearInterval: (handle: unknown) => void;
}

function snapshot(): Intervals {
  const { setInterval, clearInterval } = globalThis as unknown as Intervals;
  return { setInterval, clearInterval };
}

const atLoad = /* @__PURE__ */ snapshot();

export interface Watchdog {
  /** The silence begins anew. */
  feed(): void;
  stop(): void;
}

/** A host without intervals gets no watchdog, and works on. */
function tolerating(action: () => void): void {
  try {
    action();
  } catch {}
}

/** It runs on the original intervals and on any that replaced them, since either may be fake. */
export function startWatchdog(seconds: number, onSilence: () => void): Watchdog {
  const current = snapshot();
  const sources = current.setInterval === atLoad.setInterval ? [atLoad] : [atLoad, current];
  const watches = sources.map(({ setInterval, clearInterval }) => {
    const watch = { ticks: 0, stop: (): void => {} };
    let isRunning = false;
    tolerating(() => {
      const handle = setInterval(() => {
        if (isRunning && ++watch.ticks === seconds) onSilence();
      }, 1000);
      isRunning = true;
      watch.stop = (): void => {
        isRunning = false;
        clearInterval(handle);
      };
    });
    return watch;
  });
  return {
    feed() {
      for (const watch of watches) watch.ticks = 0;
    },
    stop() {
      for (const watch of watches) tolerating(watch.stop);
    },
  };
}
