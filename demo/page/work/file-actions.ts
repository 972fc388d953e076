/** What the file card's buttons do. Once it has encrypted a file, the other two work on that copy. */
import { LwcError } from "elephant-lwc";
import type { Notice } from "../../ui/controls.js";
import type { Result, State } from "../state/state.js";
import { algorithmNamed } from "./algorithms.js";
import type { Controls } from "./blobs.js";
import { decrypt } from "./decrypt.js";
import { encryptFile } from "./encrypt.js";
import { checkSize, LIMITS, USE_COMMAND_LINE } from "./limits.js";
import { openedName, sealedName } from "./names.js";
import { recognise, type Sealed, withByteFlipped } from "./sealed.js";
import { checkConfirmed } from "./secrets.js";

function chosenIn({ chosen }: State): File {
  if (chosen === undefined) throw new Error("Choose a file first.");
  return chosen;
}

function sealedIn(state: State): Promise<Sealed> {
  return recognise(state.cards.file.sealed ?? chosenIn(state));
}

/** With this type, a browser neither displays the file nor changes its extension. */
function download(content: Blob, name: string): File {
  return new File([content], name, { type: "application/octet-stream" });
}

function doneSince(start: number, deed: string): Notice {
  return { text: `${deed} in ${((performance.now() - start) / 1000).toFixed(2)} s.`, tone: "good" };
}

export const FILE_ACTIONS = {
  async encrypt(state: State, controls: Controls): Promise<Result<File>> {
    const { settings, confirmation } = state;
    const start = performance.now();
    const file = chosenIn(state);
    checkSize(file.size, LIMITS.file, "A file", USE_COMMAND_LINE);
    checkConfirmed(settings, confirmation);
    const sealed = download(await encryptFile(file, settings, controls), sealedName(file.name));
    const { title } = algorithmNamed(settings.algorithm);
    return { sealed, notice: doneSince(start, `Encrypted with ${title}`) };
  },

  async decrypt(state: State, controls: Controls): Promise<Result<File>> {
    const start = performance.now();
    const { name } = chosenIn(state);
    const sealed = await sealedIn(state);
    const content = await decrypt(sealed, state.settings, controls);
    return {
      opened: download(content, state.cards.file.sealed ? name : openedName(name)),
      notice: doneSince(start, `Verified and decrypted with ${sealed.algorithm.title}`),
    };
  },

  async flip(state: State, controls: Controls): Promise<Result<File>> {
    const [damaged, at] = await withByteFlipped(await sealedIn(state));
    try {
      await decrypt(damaged, state.settings, controls);
    } catch (error) {
      if (!(error instanceof LwcError) || error.code !== "AUTHENTICATION_FAILED") throw error;
      const damage = `A copy had byte ${at.toLocaleString("en")} flipped`;
      throw new LwcError(error.code, `${damage}, and its tags do not match.`);
    }
    throw new Error("The copy was accepted. That is a bug, unless the flip undid earlier damage.");
  },
};
