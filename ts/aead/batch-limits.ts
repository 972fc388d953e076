/** Refusing a batch that is too large, before it is copied. */
import { allocate, outOfMemory } from "../base/bytes.js";
import { heapLimit } from "../base/host/node.js";
import { LwcError } from "../errors.js";

const MAX_ITEMS = 2 ** 24;
const MAX_BYTES = 2 ** 34;

/** The least that V8's heap holds for a result: a view, or a view and a buffer. */
const HEAP_BYTES_WITH_OUT = 104;
const HEAP_BYTES = 192;
/** Fewer fit any heap, so the host need not be asked. */
const FEW_ITEMS = 2 ** 15;

/** A survey costs about as much as sealing a short item, so only this many bytes earn one. */
export const SURVEYED_BYTES = 2 ** 24;

/** Room for the engine itself, which dies if it is the one to find memory gone. */
const HEADROOM_BYTES = 2 ** 27;
const PROBE_BYTES = 2 ** 30;

function tooLarge(limit: string, actual: number | string): LwcError {
  return new LwcError("TOO_LARGE", `A batch takes up to ${limit}; this has ${actual}. Split it.`);
}

export function checkCount(count: number): void {
  if (count > MAX_ITEMS) throw tooLarge("2^24 items", count);
}

/** A full heap ends the process, with no error to catch. */
export function checkHeap(count: number, hasOut: boolean): void {
  if (count > FEW_ITEMS && count * (hasOut ? HEAP_BYTES_WITH_OUT : HEAP_BYTES) > heapLimit()) {
    throw outOfMemory(`${count} results on the JavaScript heap`, undefined);
  }
}

export function checkBytes(total: number): void {
  if (total > MAX_BYTES) throw tooLarge("16 GiB of data and associated data", "more");
}

/** A getter may make or reuse its buffer, so it is left for the one reading that counts. */
function plainValue(holder: unknown, name: string | number): unknown {
  return Object.getOwnPropertyDescriptor(holder ?? 0, name)?.value;
}

function plainLength(item: unknown, name: string): number {
  const length = (plainValue(item, name) as Partial<ArrayBuffer> | undefined)?.byteLength;
  return typeof length === "number" ? length : 0;
}

/** The bytes of the items from `start` to `end`, as far as they can be seen without running code. */
export function surveyBytes(items: readonly unknown[], start: number, end: number): number {
  let total = 0;
  for (let index = start; index < end; index++) {
    const item = plainValue(items, index);
    total += plainLength(item, "data") + plainLength(item, "associatedData");
  }
  return total;
}

/** Asks for all the memory at once and touches none of it, so that a lack of it is an error. */
export function probeMemory(length: number): void {
  if (length < HEADROOM_BYTES) return;
  const held: Uint8Array[] = [];
  for (let left = length + HEADROOM_BYTES; left > 0; left -= PROBE_BYTES) {
    held.push(allocate(Math.min(left, PROBE_BYTES)));
  }
}
