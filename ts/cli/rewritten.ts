/** Recognising ciphertext that a shell or an editor has taken for text, and saved again. */
import { LwcError } from "elephant-lwc";

const STREAM_MAGIC = "lwc-strm";
/** Whatever has become of the magic byte, and then the version, an algorithm and a kind. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are the header's small numbers
const ENVELOPE_START = /^[?\x80-\uffff]\x01[\x01-\x08][\0-\x03]/;
/** What the random bytes above 127 become: other characters, or in ASCII question marks. */
const REPLACEMENTS = /[\x80-\uffff]|(\?[^?]*){12}/;
const MIN_EVIDENCE_BYTES = 64;

/** The 72 random bytes of an intact stream's start pass with a chance below 2^-55. */
function isRecoded(start: Uint8Array): boolean {
  // The few bytes of a stream that was cut could well be valid.
  if (start.length < MIN_EVIDENCE_BYTES) return false;
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    // The start may end inside a character.
    return REPLACEMENTS.test(decoder.decode(start, { stream: true }));
  } catch {
    return false;
  }
}

function kindIn(start: Uint8Array, encoding: string): string | undefined {
  const text = new TextDecoder(encoding).decode(start);
  if (text.startsWith(STREAM_MAGIC)) return "a stream";
  return ENVELOPE_START.test(text) ? "an envelope" : undefined;
}

function rewritten(kind: string, form: string): LwcError {
  return new LwcError(
    "UNSUPPORTED_FORMAT",
    `This is ${kind} that was rewritten as ${form}, as by PowerShell's > or | before version 7.4, or by an editor. That damages binary data. Use the original, or encrypt again with -o FILE.`,
  );
}

/** `start` is an input's first 84 bytes, or all of a shorter one. */
export function checkNotRewritten(start: Uint8Array): void {
  const wide = kindIn(start, "utf-16le") ?? kindIn(start, "utf-16be");
  if (wide !== undefined) throw rewritten(wide, "UTF-16 text");
  const kind = kindIn(start, "utf-8");
  if (kind === undefined) return;
  if (start[0] === 0xef && start[1] === 0xbb && start[2] === 0xbf)
    throw rewritten(kind, "UTF-8 text with a byte order mark");
  if (start[0] === "?".charCodeAt(0) || isRecoded(start))
    throw rewritten(kind, "UTF-8 or ASCII text");
}
