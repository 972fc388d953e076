/** The text card. Its ciphertext is a stream like any file's, in base64. */
import { byId, onClick, say } from "../dom.js";
import { convert, explain, withByteFlipped } from "./convert.js";

const plain = byId("plain", HTMLTextAreaElement);
const sealed = byId("sealed", HTMLTextAreaElement);

function readSealed(): Blob {
  if (sealed.value.trim() === "")
    throw new Error("Encrypt some text first, or paste encrypted text.");
  try {
    return new Blob([Uint8Array.from(atob(sealed.value), (character) => character.charCodeAt(0))]);
  } catch {
    throw new Error("The encrypted text is not base64.");
  }
}

async function showSealed(blob: Blob): Promise<void> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  sealed.value = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

async function encrypt(): Promise<string> {
  const blob = await convert("encrypt", new Blob([plain.value]));
  await showSealed(blob);
  return `Encrypted to ${blob.size} bytes. Now flip a byte, and try to decrypt.`;
}

async function decrypt(): Promise<string> {
  const bytes = await (await convert("decrypt", readSealed())).arrayBuffer();
  try {
    plain.value = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error("It is genuine, but not text. Decrypt it as a file.");
  }
  return "Verified and decrypted.";
}

async function flip(): Promise<string> {
  const { at, damaged } = await withByteFlipped(readSealed());
  await showSealed(damaged);
  return `Byte ${at} is flipped. Now try to decrypt.`;
}

export function setUpText(): void {
  for (const [name, action] of Object.entries({ encrypt, decrypt, flip })) {
    onClick(`${name}-text`, () =>
      action().then(
        (message) => say("text-status", message, "good"),
        (error: unknown) => say("text-status", explain(error), "bad"),
      ),
    );
  }
}
