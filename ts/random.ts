/** Random keys and nonces, from the platform's generator. */
import { allocateSecret } from "./bytes.js";
import { LwcError } from "./errors.js";
import type { Out } from "./types.js";

export function randomBytes(length: number): Out {
  if (typeof globalThis.crypto?.getRandomValues !== "function") {
    throw new LwcError("BACKEND_UNAVAILABLE", "This runtime has no crypto.getRandomValues.");
  }
  return crypto.getRandomValues(allocateSecret(length));
}
