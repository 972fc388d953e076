/** Why something does not open, in the page's terms and as exactly as can be known. */
import { LwcError } from "elephant-lwc";
import { messageOf } from "../../ui/errors.js";
import type { Settings } from "../state/state.js";
import { inUnits, MAX_COST } from "./limits.js";
import type { Sealed } from "./sealed.js";

/** What a wrong tag means, by the part that it covers. */
const WRONG_TAG = {
  header: "The associated data is wrong or missing, or the header was changed.",
  end: "It was cut short or extended, or changed in its last chunk, which is all of a small file.",
  middle: "It was changed, not cut.",
  message: "It was changed or cut, or the associated data is wrong or missing.",
};

export type Part = keyof typeof WRONG_TAG;

export function checkSecretFits({ envelope, algorithm }: Sealed, { secretKind }: Settings): void {
  const cost = envelope?.cost;
  const needed = cost === undefined ? "key" : "passphrase";
  const origin = `It was encrypted with ${algorithm.title} under a ${needed}`;
  if (needed !== secretKind)
    throw new Error(`${origin}, not a ${secretKind}. Choose “A ${needed}” in step 1.`);
  if (cost === undefined || cost <= MAX_COST) return;
  throw new Error(
    `${origin} that takes ${inUnits(2 ** (cost + 10))} of memory to check, which is more than this page allows. Use the command line, with --max-cost ${cost}.`,
  );
}

function wrongSecret({ envelope }: Sealed): string {
  if (envelope?.cost !== undefined)
    return "The passphrase is wrong, or the header was changed. Capitals and spaces count.";
  const cause = "The key is wrong, or the header was changed.";
  // The id of what this page encrypts says nothing.
  if (envelope === undefined || envelope.keyId === 1) return cause;
  return `${cause} It needs key id ${envelope.keyId}; for a derived keyring, use the command line with --context.`;
}

function causeOf({ code }: LwcError, sealed: Sealed, part: Part): string | undefined {
  if (code === "WRONG_KEY") return wrongSecret(sealed);
  if (code === "TRUNCATED") return "It was cut short: its end is missing.";
  return code === "AUTHENTICATION_FAILED" ? WRONG_TAG[part] : undefined;
}

export function explained(error: unknown, sealed: Sealed, part: Part): unknown {
  if (!(error instanceof LwcError)) return error;
  const cause = causeOf(error, sealed, part);
  if (cause === undefined) return error;
  return new LwcError(error.code, `${cause} Its header names ${sealed.algorithm.title}.`);
}

export function refusalOf(error: unknown): string {
  return error instanceof LwcError && error.code !== "INVALID_ARGUMENT"
    ? `Refused. ${error.message} (${error.code})`
    : messageOf(error);
}
