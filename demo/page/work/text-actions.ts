/** What the text card's buttons do. */

import { toBase64Url } from "../../ui/base64url.js";
import { shownTexts } from "../state/shown.js";
import type { Result, State } from "../state/state.js";
import { algorithmNamed } from "./algorithms.js";
import { bytesOf, type Controls } from "./blobs.js";
import { decrypt } from "./decrypt.js";
import { encryptText } from "./encrypt.js";
import { checkSize, LIMITS } from "./limits.js";
import { recognise, type Sealed, withByteFlipped } from "./sealed.js";
import { checkConfirmed } from "./secrets.js";

const USE_A_FILE = "Save it as a file, and use step 3.";

function sealedIn(state: State): Promise<Sealed> {
  const text = shownTexts(state).sealed.trim();
  if (text === "") throw new Error("Encrypt some text first, or paste encrypted text below.");
  const blob = new Blob([text]);
  checkSize(blob.size, LIMITS.sealedText, "Encrypted text", USE_A_FILE);
  return recognise(blob);
}

function textOf(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error(`It is genuine, but what it holds is not text. ${USE_A_FILE}`);
  }
}

export const TEXT_ACTIONS = {
  async encrypt(state: State, controls: Controls): Promise<Result<string>> {
    const { plain, settings, confirmation } = state;
    checkConfirmed(settings, confirmation);
    checkSize(new Blob([plain]).size, LIMITS.plainText, "A text", USE_A_FILE);
    const sealed = await encryptText(plain, settings, controls);
    const text = `Encrypted with ${algorithmNamed(settings.algorithm).title}. Decrypt it, or flip a byte first.`;
    return { sealed, notice: { text, tone: "good" } };
  },

  async decrypt(state: State, controls: Controls): Promise<Result<string>> {
    const sealed = await sealedIn(state);
    const opened = textOf(await bytesOf(await decrypt(sealed, state.settings, controls)));
    const text = `Verified and decrypted with ${sealed.algorithm.title}.`;
    return { opened, notice: { text: opened ? text : `${text} The text is empty.`, tone: "good" } };
  },

  async flip(state: State): Promise<Result<string>> {
    const [{ data }, at] = await withByteFlipped(await sealedIn(state));
    const sealed = toBase64Url(await bytesOf(data));
    return { sealed, notice: { text: `Byte ${at} is flipped. Now try to decrypt.` } };
  },
};
