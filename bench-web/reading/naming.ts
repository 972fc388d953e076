/** The suite's names for candidates and work, in a newcomer's words. Unknown ones stay as they are. */
import type { Named } from "./ranking.js";
import { formatNumber, type Speed } from "./speeds.js";

interface Algorithm {
  readonly title: string;
  /** In `elephant-lwc`. */
  readonly exportName: string;
}

export const ALGORITHMS: ReadonlyMap<string, Algorithm> = new Map([
  ["delirium", { title: "Elephant Delirium", exportName: "delirium" }],
  ["dumbo", { title: "Elephant Dumbo", exportName: "dumbo" }],
  ["jumbo", { title: "Elephant Jumbo", exportName: "jumbo" }],
  ["xoodyak", { title: "Xoodyak", exportName: "xoodyak" }],
  ["ascon-aead128", { title: "Ascon", exportName: "asconAead128" }],
  ["sundae-gift-96", { title: "SUNDAE-GIFT", exportName: "sundaeGift96" }],
  ["sundae-aes", { title: "SUNDAE-AES", exportName: "sundaeAes" }],
  ["colm127", { title: "COLM127", exportName: "colm127" }],
]);

const FORMS: ReadonlyMap<string, string> = new Map([
  ["packed", "packed batch"],
  ["decryptMany", "batch of objects"],
  ["decryptMany, out", "batch of objects, one buffer"],
  ["decryptSync", "one by one"],
  ["encryptMany", "batch"],
]);

/** A candidate's algorithm, and then its back end or its form of call. */
export function partsOf(candidate: string): [algorithm: string, form: string] {
  const [algorithm = "", ...form] = candidate.split(" ");
  return [algorithm, form.join(" ")];
}

function nameOf(candidate: string, defaultBackend?: string): string {
  if (/^pool of \d+$/.test(candidate)) return `P${candidate.slice(1)} workers`;
  if (candidate === "one thread") return "One thread";
  const [algorithm, form] = partsOf(candidate);
  const title = ALGORITHMS.get(algorithm)?.title;
  if (title === undefined) return candidate;
  return form === defaultBackend ? title : `${title} (${FORMS.get(form) ?? form})`;
}

/** Where all run on the default back end, the names leave it out. */
export function named(speeds: readonly Speed[], defaultBackend?: string): Named[] {
  return speeds.map((speed) => ({ ...speed, name: nameOf(speed.candidate, defaultBackend) }));
}

/** Says what a speed is the speed of. */
export type Job = (speed: Speed) => string;

export function messagesOf({ work }: Speed): string {
  return `encrypting messages of ${work}`;
}

export function packetsOf({ work, items }: Speed): string {
  return `decrypting ${formatNumber(items, 7)} packets of ${work} at a time`;
}

export function poolWorkOf({ work }: Speed): string {
  const [, algorithm = "", size] = /^(\S+), encrypt (.+)$/.exec(work) ?? [];
  const title = ALGORITHMS.get(algorithm)?.title;
  return title === undefined ? work : `encrypting ${size} with ${title}`;
}
