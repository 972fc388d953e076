/** The file card. A result is offered only once it is complete. */
import { byId, element, onClick, say } from "../dom.js";
import { type Controls, convert, explain, withByteFlipped } from "./convert.js";

const picker = byId("file", HTMLInputElement);
const output = byId("output", HTMLElement);

/** What was last encrypted from the chosen file, to flip a byte in. */
let encrypted: Blob | undefined;
let running: AbortController | undefined;

function sizeOf({ size }: Blob): string {
  return `${size.toLocaleString("en")} bytes`;
}

function offer(...links: HTMLElement[]): void {
  const previous = output.querySelector("a");
  if (previous) URL.revokeObjectURL(previous.href);
  output.replaceChildren(...links);
}

function offerBlob(blob: Blob, name: string): void {
  offer(
    element(
      "a",
      { href: URL.createObjectURL(blob), download: name },
      `Save ${name} (${sizeOf(blob)})`,
    ),
  );
}

async function encrypt(file: File, controls: Controls): Promise<string> {
  encrypted = await convert("encrypt", file, controls);
  offerBlob(encrypted, `${file.name}.lwc`);
  return "Encrypted";
}

async function decrypt(file: File, controls: Controls): Promise<string> {
  offer();
  offerBlob(
    await convert("decrypt", file, controls),
    /^(.+)\.lwc$/i.exec(file.name)?.[1] ?? `${file.name}.decrypted`,
  );
  return "Verified and decrypted";
}

async function flip(file: File, controls: Controls): Promise<string> {
  await convert("decrypt", (await withByteFlipped(encrypted ?? file)).damaged, controls);
  throw new Error(
    "The damaged copy was accepted. That is a bug, unless the flip undid earlier damage.",
  );
}

function setRunning(controller: AbortController | undefined, focusId: string): void {
  running = controller;
  byId("idle", HTMLElement).hidden = controller !== undefined;
  byId("busy", HTMLElement).hidden = controller === undefined;
  byId(focusId, HTMLElement).focus();
}

async function run(buttonId: string, action: typeof encrypt): Promise<void> {
  const file = picker.files?.[0];
  if (file === undefined) return say("file-status", "Choose a file first.", "bad");
  const controller = new AbortController();
  const onProgress = (share: number): void => {
    byId("progress", HTMLProgressElement).value = share;
  };
  const start = performance.now();
  setRunning(controller, "cancel");
  onProgress(0);
  say("file-status", "Working…");
  try {
    const done = await action(file, { signal: controller.signal, onProgress });
    say("file-status", `${done} in ${((performance.now() - start) / 1000).toFixed(2)} s.`, "good");
  } catch (error) {
    if (controller.signal.aborted) say("file-status", "Cancelled.");
    else say("file-status", explain(error), "bad");
  } finally {
    setRunning(undefined, buttonId);
  }
}

function onChosen(): void {
  const file = picker.files?.[0];
  running?.abort();
  encrypted = undefined;
  offer();
  say("file-status", file ? `${file.name}: ${sizeOf(file)}.` : "");
}

/** Anywhere on the page: a file that missed the box would replace the page, and its key. */
function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  byId("drop", HTMLElement).dataset.over = String(event.type === "dragover");
  if (event.type !== "drop") return;
  if (event.dataTransfer.files.length === 1) {
    picker.files = event.dataTransfer.files;
    onChosen();
  } else {
    say("file-status", "Drop one file at a time.", "bad");
  }
}

export function setUpFile(): void {
  for (const [name, action] of Object.entries({ encrypt, decrypt, flip }))
    onClick(`${name}-file`, () => run(`${name}-file`, action));
  onClick("cancel", () => running?.abort());
  picker.addEventListener("change", onChosen);
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag);
}
