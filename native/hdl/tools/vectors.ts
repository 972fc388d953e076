/** The words of the three channels, and the files of the LWC Hardware API that hold them. */
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HdlError } from "./errors.js";

export const CHANNELS = ["pdi", "sdi", "do"] as const;
export type Channel = (typeof CHANNELS)[number];

/** A masked core also has rdi, whose words the bench makes up. */
export const STALLABLE = [...CHANNELS, "rdi"] as const;
export type Stallable = (typeof STALLABLE)[number];

export interface Word {
  /** do_last is 1 on STT, and only there. */
  readonly kind: "INS" | "HDR" | "DAT" | "STT";
  /** Unsigned. */
  readonly value: number;
  /** The name of the word's case, and its line in a file, for messages. */
  readonly label?: string | undefined;
  readonly line?: number;
}

export type Vectors = Readonly<Record<Channel, readonly Word[]>>;

const MAX_FILE_MIB = 16;

export const hex = (value: number): string => value.toString(16).toUpperCase().padStart(8, "0");

/** One after another, with no reset between. */
export function concatenate(parts: readonly Vectors[]): Vectors {
  const all = (channel: Channel): Word[] => parts.flatMap((part) => part[channel]);
  return { pdi: all("pdi"), sdi: all("sdi"), do: all("do") };
}

function readText(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new HdlError(`${path} is missing. A replay needs pdi.txt, sdi.txt and do.txt.`);
  if (!stats.isFile()) throw new HdlError(`${path} is not a file.`);
  if (stats.size > MAX_FILE_MIB * 2 ** 20) {
    throw new HdlError(`${path} has ${stats.size} bytes; the limit is ${MAX_FILE_MIB} MiB a file.`);
  }
  const bytes = readFileSync(path);
  // Windows PowerShell writes UTF-16, always with a byte order mark.
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  return new TextDecoder(encoding).decode(bytes);
}

function parse(path: string, channel: Channel): Word[] {
  const kinds: readonly Word["kind"][] = [channel === "do" ? "STT" : "INS", "HDR", "DAT"];
  const words: Word[] = [];
  let label: string | undefined;
  let endLine: number | undefined;

  for (const [index, raw] of readText(path)
    .split(/\r\n|\r|\n/)
    .entries()) {
    const line = index + 1;
    const text = raw.trim();
    const refuse = (cause: string): HdlError => new HdlError(`${path}, line ${line}: ${cause}.`);
    if (/^###EOF$/i.test(text)) endLine ??= line;
    if (text === "" || text.startsWith("#")) {
      const tag = /^#\s*TB\s*:\s*(\w+)/i.exec(text)?.[1];
      const title = /^#+\s*(MsgID.{0,80})/i.exec(text)?.[1];
      label = title ?? (tag && !/^MsgID/i.test(label ?? "") ? `TB :${tag}` : label);
      continue;
    }
    // Ignoring it would pass two files joined into one on the strength of the first.
    if (endLine) throw refuse(`this follows the ###EOF of line ${endLine}; remove one of them`);

    const [, prefix, rest = ""] = /^(\w+)\s*=([^#]*)/.exec(text) ?? [];
    const kind = kinds.find((each) => each === prefix?.toUpperCase());
    if (!kind) {
      const starts = kinds.map((each) => `"${each} = "`).join(", ");
      throw refuse(`expected ${starts} or "#", found ${JSON.stringify(text.slice(0, 40))}`);
    }
    const digits = rest.replace(/\s/g, "");
    const stray = /[^\da-f]/iu.exec(digits)?.[0];
    if (stray) throw refuse(`${JSON.stringify(stray)} is not a hex digit`);
    if (kind !== "DAT" && /^.{8}(0{8})+$/.test(digits)) {
      throw refuse(
        `${kind} has ${digits.length} hex digits, as in a file that is already split into shares. ` +
          "Name the unshared folder, with 8 digits a word: the bench shares it for a masked core",
      );
    }
    if (kind === "DAT" ? digits.length % 8 !== 0 : digits.length !== 8) {
      const wanted = kind === "DAT" ? "8 hex digits a word" : "one word of 8 hex digits";
      throw refuse(`${kind} takes ${wanted}; this line has ${digits.length}`);
    }
    for (const word of digits.match(/.{8}/g) ?? []) {
      words.push({ kind, value: Number.parseInt(word, 16), label, line });
    }
    if (kind === "STT") label = undefined;
  }
  // Hashing takes no key, so only sdi.txt may be empty.
  if (words.length === 0 && channel !== "sdi") throw new HdlError(`${path} has no words.`);
  return words;
}

export function readVectors(folder: string): Vectors {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) {
    const cause = stats ? "is not a folder" : "does not exist";
    throw new HdlError(`${folder} ${cause}. Name the folder of pdi.txt, sdi.txt and do.txt.`);
  }
  const read = (channel: Channel): Word[] => parse(join(folder, `${channel}.txt`), channel);
  return { pdi: read("pdi"), sdi: read("sdi"), do: read("do") };
}

export function writeVectors(folder: string, vectors: Vectors): void {
  mkdirSync(folder, { recursive: true });
  for (const channel of CHANNELS) {
    const lines = vectors[channel].map(({ kind, value }) => `${kind} = ${hex(value)}\n`);
    writeFileSync(join(folder, `${channel}.txt`), `${lines.join("")}###EOF\n`);
  }
}
