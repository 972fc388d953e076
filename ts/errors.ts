/** Later releases may add codes, so a `switch` over them needs a default. */
export type LwcErrorCode =
  | "INVALID_ARGUMENT"
  | "AUTHENTICATION_FAILED"
  | "WRONG_KEY"
  | "UNKNOWN_KEY"
  | "TRUNCATED"
  | "UNSUPPORTED_FORMAT"
  | "TOO_LARGE"
  | "KEY_DESTROYED"
  | "BACKEND_UNAVAILABLE"
  | "WORKER_FAILED"
  | "POOL_CLOSED"
  | "OUT_OF_MEMORY"
  | (string & {});

/** Every error of this library. Match on `code`; the message is for people. */
export class LwcError extends Error {
  override readonly name = "LwcError";
  readonly code: LwcErrorCode;

  constructor(code: LwcErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export function invalidArgument(message: string): LwcError {
  return new LwcError("INVALID_ARGUMENT", message);
}

/** One message whatever the cause, so that it tells a forger nothing. */
export function authenticationFailed(): LwcError {
  return new LwcError(
    "AUTHENTICATION_FAILED",
    "Authentication failed: the data was changed or cut, or the key, nonce or associated data is wrong.",
  );
}

/** The name of a value's built-in class, in any realm. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** Says what kind of value arrived, and never what it holds: that may be secret. */
export function describe(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  const kind = typeof value === "object" ? classOf(value) : typeof value;
  return `${/^[aeio]/i.test(kind) ? "an" : "a"} ${kind}`;
}
