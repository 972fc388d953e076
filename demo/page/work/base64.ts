/** Encrypted bytes from their text. Nothing here is secret. */
import type { Out } from "elephant-lwc";

/** Either alphabet, with or without padding, and wrapped as by base64(1) or a mail program. */
export function fromBase64(text: string): Out {
  const digits = text.replace(/\s+/g, "").replace(/==?$/, "");
  if (/[^\w+/-]/.test(digits))
    throw new Error("The encrypted text has a character that is not base64, such as a quote.");
  const standard = digits.replaceAll("-", "+").replaceAll("_", "/");
  const binary = standard.length % 4 === 1 ? "" : atob(standard);
  // atob ignores the last digit's spare bits, so a changed text could otherwise verify.
  if (!btoa(binary).startsWith(standard))
    throw new Error("Refused. The encrypted text was cut, or changed at its end.");
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
