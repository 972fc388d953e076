/** A passphrase's secret for one header. No other file imports @noble/hashes. */
import { scryptAsync } from "@noble/hashes/scrypt.js";
import { copyOf, outOfMemory } from "../base/bytes.js";
import { fairly } from "../base/host/priority.js";
import { hasRequestContexts } from "../base/host/timers.js";
import { startWatchdog, type Watchdog } from "../base/host/watchdog.js";
import { type Work, waitFor } from "../base/work.js";
import type { Out } from "../types.js";
import { COMMITMENT_AT } from "./header.js";

/** Between two turns of the event loop. Browsers may add 4 ms to each. */
const SLICE_MILLISECONDS = 10;

/** A run that waits for a fake timer must not hold up the others for good. */
const MAX_STALLED_SECONDS = 2;

/** Runs take turns: side by side on one thread they are no faster, and their memory adds up. */
let earlierRuns: Promise<unknown> | undefined;

export function mebibytesOf(cost: number): number {
  return 2 ** (cost - 10);
}

/** The header's cost has been accepted. The result joins `secrets`. */
export function* stretch(passphrase: Out, header: Uint8Array, secrets: Out[]): Work<Out> {
  const cost = header[4] as number;
  const salt = copyOf(header.subarray(0, COMMITMENT_AT));
  let isAbandoned = false;
  let release!: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  // In workerd, no request may wait for a promise of another.
  const earlier = hasRequestContexts() ? undefined : earlierRuns;
  earlierRuns = earlier ? earlier.then(() => released) : released;
  let watchdog: Watchdog | undefined;
  const giveUpTurn = (): void => {
    watchdog?.stop();
    release();
  };
  try {
    if (earlier) yield* waitFor(earlier);
    watchdog = startWatchdog(MAX_STALLED_SECONDS, giveUpTurn);
    // noble pauses with `scheduler.yield`, where there is one.
    const running = fairly((giveWay) =>
      scryptAsync(passphrase, salt, {
        N: 2 ** cost,
        r: 8,
        p: 1,
        dkLen: 32,
        maxmem: 2 ** (cost + 11),
        asyncTick: SLICE_MILLISECONDS,
        // A throw makes it wipe its memory and stop.
        onProgress() {
          if (isAbandoned) throw new Error("abandoned");
          watchdog?.feed();
          giveWay?.();
        },
      }),
    ).then((result) => {
      const secret = result as Out;
      secrets.push(isAbandoned ? secret.fill(0) : secret);
      return secret;
    });
    return yield* waitFor(running);
  } catch (cause) {
    throw cause instanceof RangeError
      ? outOfMemory(`scrypt's ${mebibytesOf(cost)} MiB`, cause)
      : cause;
  } finally {
    isAbandoned = true;
    giveUpTurn();
  }
}
