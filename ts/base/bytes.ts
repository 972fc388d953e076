/** Accepting, allocating and copying bytes. */
import { classOf, describe, invalidArgument, LwcError } from "../errors.js";
import type { Out } from "../types.js";

export const NO_BYTES: Out = /* @__PURE__ */ new Uint8Array(0);

/** For loops over many items: V8 looks `bytes.set` and `bytes.slice` up anew at every call. */
export const { set: setBytes, slice: sliceBytes } = Uint8Array.prototype;

/** `instanceof` is quick, and the tag holds across realms. */
export function isUint8Array(value: unknown): value is Uint8Array {
  return (
    ArrayBuffer.isView(value) &&
    (value instanceof Uint8Array || (value as Uint8Array)[Symbol.toStringTag] === "Uint8Array")
  );
}

/** Views the argument called `name` as bytes, without a copy, or refuses it. */
export function asBytes(value: unknown, name: string): Uint8Array {
  return isUint8Array(value) && value.length > 0 ? value : asUnusualBytes(value, name);
}

function asUnusualBytes(value: unknown, name: string): Uint8Array {
  if (!isUint8Array(value) && classOf(value) !== "ArrayBuffer") {
    const hint = typeof value === "string" ? " Encode it first, as with TextEncoder." : "";
    throw invalidArgument(
      `${name} must be a Uint8Array or an ArrayBuffer, not ${describe(value)}.${hint}`,
    );
  }
  return checkAttached(value, name);
}

/** Of an empty array, or of a buffer, which it views. Lost bytes look like none, except that these throw. */
export function checkAttached(value: unknown, name: string): Uint8Array {
  try {
    if (!ArrayBuffer.isView(value)) return new Uint8Array(value as ArrayBuffer);
    NO_BYTES.set(value as Uint8Array);
    return value as Uint8Array;
  } catch {
    throw invalidArgument(`${name} is detached: its buffer was transferred or shrunk.`);
  }
}

export function outOfMemory(what: string, cause: unknown): LwcError {
  return new LwcError("OUT_OF_MEMORY", `There is no memory for ${what}.`, { cause });
}

export function allocate(length: number, isSecret = false): Out {
  try {
    return isSecret ? new Uint8Array(new ArrayBuffer(length)) : new Uint8Array(length);
  } catch (cause) {
    throw outOfMemory(`${length} more bytes`, cause);
  }
}

/** A copy of part of a plain array. For short results it is quicker than `allocate` and `set`. */
export function sliceOf(bytes: Out, start: number, length: number): Out {
  try {
    return sliceBytes.call(bytes, start, start + length);
  } catch (cause) {
    throw outOfMemory(`${length} more bytes`, cause);
  }
}

/** V8 moves small arrays that were made in any other way, and leaves copies behind. */
export function allocateSecret(length: number): Out {
  return allocate(length, true);
}

export function secretCopyOf(bytes: Uint8Array): Out {
  return copyOf(bytes, true);
}

/** For what may be a key or plaintext, and may be long. */
export function allocateUnmoved(length: number): Out {
  return allocate(length, length <= 64);
}

/** All are allocated before any is filled, so that a lack of memory strands no secret. */
export function secretCopiesOf(arrays: readonly Uint8Array[]): Out[] {
  const copies = arrays.map(({ length }) => allocateSecret(length));
  for (const [i, copy] of copies.entries()) copy.set(arrays[i] as Uint8Array);
  return copies;
}

/** `slice` will not do: on a Node Buffer it makes a view. */
export function copyOf(bytes: Uint8Array, isSecret = false): Out {
  const copy = allocate(bytes.length, isSecret);
  copy.set(bytes);
  return copy;
}

/** Whether another thread could change these bytes while they are being read. */
export function isShared(bytes: Uint8Array): boolean {
  return classOf(bytes.buffer) === "SharedArrayBuffer";
}

/** A plain Uint8Array, whatever subclass `bytes` has. */
export function viewOf(bytes: Uint8Array, start: number, length: number): Out {
  return new Uint8Array(bytes.buffer as ArrayBuffer, bytes.byteOffset + start, length);
}

export function totalLength(parts: readonly Uint8Array[]): number {
  let length = 0;
  for (const part of parts) length += part.length;
  return length;
}
