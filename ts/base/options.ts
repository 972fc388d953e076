/** Checking option objects. Nothing is coerced or ignored. */

import { classOf, describe, invalidArgument, LwcError } from "../errors.js";
import { asBytes, isUint8Array } from "./bytes.js";

/** Values as the caller gave them: not yet checked. */
export type Unchecked<T> = { readonly [Name in keyof T]?: unknown };

const NO_OPTIONS = {};

export const isGiven = (value: unknown): boolean => value !== undefined;

/** Refuses anything but an object whose properties are among `known`, and arguments after it. */
export function asOptions<T>(
  value: unknown,
  known: readonly (keyof T & string)[],
  extra: readonly unknown[],
): Unchecked<T> {
  if (extra.length > 0 && extra.some(isGiven)) {
    throw invalidArgument(
      `This call takes no argument after its options, which are { ${known.join(", ")} }.`,
    );
  }
  if (value === undefined) return NO_OPTIONS;
  checkProperties(value, known, "options");
  return value as Unchecked<T>;
}

export function checkProperties(value: unknown, known: readonly string[], name: string): void {
  const isPlain = typeof value === "object" && value?.constructor === Object;
  if (!isPlain && classOf(value) !== "Object") {
    throw invalidArgument(
      `${name} must be an object such as { ${known.join(", ")} }, not ${describe(value)}.`,
    );
  }
  for (const property in value as object) {
    if (!known.some((name) => name === property)) {
      throw invalidArgument(
        `${name} has the unknown property ${JSON.stringify(property)}; this call takes ${known.join(", ")}.`,
      );
    }
  }
}

export function asSignal(value: unknown): AbortSignal | undefined {
  const signal = value as AbortSignal | null | undefined;
  if (signal === undefined) return undefined;
  if (typeof signal?.aborted === "boolean" && typeof signal.addEventListener === "function") {
    return signal;
  }
  throw invalidArgument(`signal must be an AbortSignal, not ${describe(value)}.`);
}

export type ProgressListener = (doneBytes: number, totalBytes: number) => void;

export function asProgressListener(value: unknown): ProgressListener | undefined {
  if (value === undefined || typeof value === "function") {
    return value as ProgressListener | undefined;
  }
  throw invalidArgument(`onProgress must be a function, not ${describe(value)}.`);
}

export function smallOut(neededBytes: number, { length }: Uint8Array): LwcError {
  return invalidArgument(`out needs room for ${neededBytes} bytes; it has ${length}.`);
}

export function asOut(value: unknown, neededBytes: number): Uint8Array | undefined {
  if (value === undefined) return undefined;
  if (!isUint8Array(value)) {
    throw invalidArgument(`out must be a Uint8Array, not ${describe(value)}.`);
  }
  if (asBytes(value, "out").length < neededBytes) throw smallOut(neededBytes, value);
  return value;
}

export function asLength(value: unknown, name = "A length"): number {
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= 0) return value;
  const arrived = typeof value === "number" ? value : describe(value);
  throw invalidArgument(`${name} must be a whole number of bytes, 0 or more, not ${arrived}.`);
}

export function asWholeNumber(value: unknown, name: string, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) {
    return value;
  }
  const arrived = typeof value === "number" ? value : describe(value);
  throw invalidArgument(`${name} must be a whole number from ${least} to ${most}, not ${arrived}.`);
}

/** Data or options where a method takes none must not be dropped in silence. */
export function refuseExtra(method: string, extra: readonly unknown[]): void {
  if (extra.some(isGiven)) throw invalidArgument(`${method} was given one argument too many.`);
}

export const MAX_BYTES = 2 ** 31;

export function checkSize(
  length: number,
  name: string,
  advice = "A stream of Elephant, Xoodyak or Ascon takes more.",
): void {
  if (length > MAX_BYTES) {
    throw new LwcError(
      "TOO_LARGE",
      `One call takes up to 2 GiB of ${name}; this has ${length} bytes. ${advice}`,
    );
  }
}

export function wrongLength(title: string, name: string, needed: number, actual: number): LwcError {
  return invalidArgument(
    `${title} takes ${needed === 8 ? "an" : "a"} ${needed}-byte ${name}; this one has ${actual} bytes.`,
  );
}

/** What arrived in place of a key or a pool, which would have `method`. */
export function describeStranger(value: unknown, kind: string, method: string): string {
  return typeof (value as Record<string, unknown> | undefined)?.[method] === "function"
    ? `a ${kind} from another copy of elephant-lwc, or a proxy or wrapper of one`
    : describe(value);
}
