/** The demo page, and its key card. */
import { delirium, parseKey } from "elephant-lwc";
import { byId, element, messageOf, onClick, saveText, say } from "../dom.js";
import { AEADS, importKey } from "./convert.js";
import { setUpFile } from "./file.js";
import { setUpText } from "./text.js";

const field = byId("key", HTMLInputElement);

function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function checkKey(): Promise<boolean> {
  try {
    const key = await importKey();
    key.destroy();
    say(
      "key-status",
      `Ready, on the ${key.backend} back end. Keep the key: the page does not.`,
      "good",
    );
    return true;
  } catch (error) {
    say("key-status", messageOf(error), "bad");
    return false;
  }
}

byId("algorithm", HTMLSelectElement).append(
  ...AEADS.map(({ name }) => element("option", {}, name)),
);
field.addEventListener("input", checkKey);
// A field of one line would join the lines of a C array to its comments.
field.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!/[\r\n]/.test(text.trim())) return;
  event.preventDefault();
  try {
    field.value = toHex(parseKey(text));
    void checkKey();
  } catch (error) {
    say("key-status", messageOf(error), "bad");
  }
});
onClick("generate", () => {
  field.value = toHex(delirium.generateKey());
  return checkKey();
});
onClick("save-key", async () => {
  if (await checkKey())
    saveText("elephant-lwc.key", "application/octet-stream", `${toHex(parseKey(field.value))}\n`);
});
setUpText();
setUpFile();
