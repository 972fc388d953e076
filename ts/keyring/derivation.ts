/** Keys from a secret and a context, on a small module of their own. */
import { allocateSecret, asBytes, NO_BYTES } from "../base/bytes.js";
import { asOptions, asWholeNumber } from "../base/options.js";
import { load, routesTo } from "../core/loading.js";
import { type Build, type Core, check } from "../core/seam.js";
import { invalidArgument } from "../errors.js";
import type { Out } from "../types.js";
import { asTextOrBytes, checkLength } from "./text.js";
import type { DeriveOptions } from "./types.js";

const MIN_SECRET_LENGTH = 16;
const MAX_SECRET_LENGTH = 64;
const MAX_CONTEXT_BYTES = 2 ** 16;

/** The module's core on a back end, or else on the first that loads. */
export type Derivation = (backend: unknown) => Core;

/** It never waits: the module is smaller than any engine's limit on compiling at once. */
export function derivationOn(builds: readonly Build[]): Derivation {
  const subject = { title: "Key derivation", routes: routesTo(0, builds) };
  // A fall back is remembered, so that a page's policy is asked only once.
  const cores = new Map<unknown, Core>();
  return (backend) => {
    if (!cores.has(backend)) cores.set(backend, load(subject, backend, true).engine(0));
    return cores.get(backend) as Core;
  };
}

export function asSecret(value: unknown, name: string): Uint8Array {
  if (typeof value === "string") {
    throw invalidArgument(
      `${name} is a string. Use parseKey for a written key, or elephant-lwc/passphrase.`,
    );
  }
  const secret = asBytes(value, name);
  const { length } = secret;
  if (length >= MIN_SECRET_LENGTH && length <= MAX_SECRET_LENGTH) return secret;
  throw invalidArgument(`${name} must have 16 to 64 bytes; it has ${length}.`);
}

export function asContext(value: unknown): Uint8Array {
  const context = asTextOrBytes(value, "context", MAX_CONTEXT_BYTES);
  checkLength(context, "context", MAX_CONTEXT_BYTES);
  return context;
}

export function deriveInto(key: Out, core: Core, secret: Uint8Array, context: Uint8Array): Out {
  check(core.step("derive_key", NO_BYTES, [secret, context], key, 0, secret.length));
  return key;
}

export function deriveWith(
  derivation: Derivation,
  secret: unknown,
  context: unknown,
  options?: unknown,
  ...extra: unknown[]
): Out {
  const { length = 16, backend } = asOptions<DeriveOptions>(options, ["length", "backend"], extra);
  const key = allocateSecret(asWholeNumber(length, "length", MIN_SECRET_LENGTH, MAX_SECRET_LENGTH));
  return deriveInto(key, derivation(backend), asSecret(secret, "secret"), asContext(context));
}
