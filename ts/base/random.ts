/** Random keys and nonces, from the platform's generator. */

import { LwcError } from "../errors.js";
import type { Out } from "../types.js";
import { allocateSecret, NO_BYTES } from "./bytes.js";

export function randomBytes(length: number): Out {
  if (typeof globalThis.crypto?.getRandomValues !== "function") {
    throw new LwcError("BACKEND_UNAVAILABLE", "This runtime has no crypto.getRandomValues.");
  }
  return crypto.getRandomValues(allocateSecret(length));
}

/** A call of the generator costs more than a short message, so each draw doubles the last. */
const FIRST_DRAW_NONCES = 2;
const MAX_DRAW_BYTES = 4096;

let reserve: Out = NO_BYTES;
let usedBytes = 0;

function dropReserve(): void {
  reserve = NO_BYTES;
  usedBytes = 0;
}

/**
 * A snapshot of the process, restored twice, must not hold nonces that both copies would use.
 * Node can wait until no promise is left to run. Elsewhere the only safe moment is the next one.
 */
function dropBeforeNextTurn(): void {
  const { process } = globalThis as {
    process?: { versions?: { node?: string }; nextTick(callback: () => void): void };
  };
  Promise.resolve().then(
    process?.versions?.node ? () => process.nextTick(dropReserve) : dropReserve,
  );
}

/** Each draw has a new buffer, so a nonce stays what it is for as long as it is held. */
export function randomNonce(length: number): Out {
  if (usedBytes + length > reserve.length) {
    if (reserve === NO_BYTES) dropBeforeNextTurn();
    reserve = randomBytes(
      Math.min(2 * reserve.length || FIRST_DRAW_NONCES * length, MAX_DRAW_BYTES),
    );
    usedBytes = 0;
  }
  usedBytes += length;
  return reserve.subarray(usedBytes - length, usedBytes);
}
