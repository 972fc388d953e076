/** What the library asks of its host, besides timers. Any of it may be absent, faked or throwing. */
import { LwcError } from "../../errors.js";

function fromHost<Result>(name: string, use: () => Result): Result {
  try {
    return use();
  } catch (cause) {
    throw new LwcError(
      "BACKEND_UNAVAILABLE",
      `This call needs ${name}, which is missing or failed here (${String(cause)}).`,
      { cause },
    );
  }
}

/** A generator leaves this many bytes as they were with a chance of 2^-96. */
const MARKED_BYTES = 12;
const MARK = 0xa7;

/** `bytes` has 12 or more. A stub that fills nothing must not yield a key or a nonce. */
export function fillRandom(bytes: Uint8Array<ArrayBuffer>): void {
  fromHost("crypto.getRandomValues", () => {
    crypto.getRandomValues(bytes.fill(MARK, 0, MARKED_BYTES));
    let changes = 0;
    for (let i = 0; i < MARKED_BYTES; i++) changes |= (bytes[i] as number) ^ MARK;
    if (changes === 0) throw new Error("it filled nothing");
  });
}

/** Gives a character for each byte. `slice` fails on what a stub returns. */
export function decodeBase64(text: string): string {
  return fromHost("atob", () => atob(text).slice());
}

export function encodeBase64(binary: string): string {
  return fromHost("btoa", () => btoa(binary).slice());
}

export function encodeUtf8(text: string): Uint8Array<ArrayBuffer> {
  return fromHost("TextEncoder", () => new TextEncoder().encode(text));
}

/** The function that it gives throws on bytes that are not such text. */
export function strictDecoder(encoding: string, keepsBom = false): (bytes: Uint8Array) => string {
  return fromHost("TextDecoder", () => {
    const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: keepsBom });
    return decoder.decode.bind(decoder);
  });
}

/** `make` calls the constructors of Web Streams. */
export function withWebStreams<Made>(make: () => Made): Made {
  return fromHost("Web Streams", make);
}

/** Milliseconds. It may stand still, as workerd's does while code runs, or jump. */
export function now(): number {
  try {
    return (globalThis.performance ?? Date).now() || 0;
  } catch {
    return 0;
  }
}

/** React Native's signals have no reason. */
export function reasonOf({ reason }: AbortSignal): unknown {
  return reason !== undefined
    ? reason
    : Object.assign(new Error("This operation was aborted."), { name: "AbortError" });
}
