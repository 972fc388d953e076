/** Random keys and nonces, from the host's generator. */
import type { Out } from "../types.js";
import { allocateSecret, NO_BYTES } from "./bytes.js";
import { beforeEventLoop } from "./host/node.js";
import { fillRandom } from "./host/services.js";

export function randomBytes(length: number): Out {
  const bytes = allocateSecret(length);
  fillRandom(bytes);
  return bytes;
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

/** Each draw has a new buffer, so a nonce stays what it is for as long as it is held. */
export function randomNonce(length: number): Out {
  if (usedBytes + length > reserve.length) {
    // A snapshot of the process, restored twice, must not hold nonces that both copies would use.
    beforeEventLoop(dropReserve);
    reserve = randomBytes(
      Math.min(2 * reserve.length || FIRST_DRAW_NONCES * length, MAX_DRAW_BYTES),
    );
    usedBytes = 0;
  }
  usedBytes += length;
  return reserve.subarray(usedBytes - length, usedBytes);
}
