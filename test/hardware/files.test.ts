/** Reading pdi.txt, sdi.txt and do.txt. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { HdlError } from "../../native/hdl/tools/errors.js";
import { CHANNELS, type Channel, readVectors } from "../../native/hdl/tools/vectors.js";
import { scratchFolder } from "./bench.js";

const CLEAN: Readonly<Record<Channel, string>> = {
  pdi: "# A comment\n\nINS = 80000000\nHDR = 77000008\nDAT = 00A1B2C3D4E5F607\n###EOF\n",
  sdi: "INS = 40000000\n###EOF\n",
  do: "# TB :80001\nHDR = 93000004\nDAT = FEDCBA98\nSTT = E0000000\n\n###EOF\n",
};

function folderOf(edit: (text: string, channel: Channel) => string | Buffer): string {
  const folder = scratchFolder();
  for (const channel of CHANNELS) {
    writeFileSync(join(folder, `${channel}.txt`), edit(CLEAN[channel], channel));
  }
  return folder;
}

const clean = (): string => folderOf((text) => text);

function expectRefused(folder: string, message: RegExp): void {
  expect(() => readVectors(folder)).toThrow(HdlError);
  expect(() => readVectors(folder)).toThrow(message);
}

test("words are read leftmost first, each with its line and its case", () => {
  const { pdi, do: output } = readVectors(clean());
  expect(pdi.map(({ value }) => value)).toEqual([0x80000000, 0x77000008, 0x00a1b2c3, 0xd4e5f607]);
  expect(output.at(-1)).toEqual({ kind: "STT", value: 0xe0000000, line: 4, label: "TB :80001" });
});

test.for<[string, (text: string) => string | Buffer]>([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte order mark", (text) => `\ufeff${text}`],
  ["lower case", (text) => text.toLowerCase()],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["spaces around their lines", (text) => text.replaceAll("\n", " \n\t")],
  ["no ###EOF and no last newline", (text) => text.replace(/\s*###EOF\n/, "")],
])("files with %s give the same words", ([, edit]) => {
  expect(readVectors(folderOf(edit))).toEqual(readVectors(clean()));
});

test.for<[string, Channel, string, string, RegExp]>([
  ["a stray letter", "pdi", "A1B2", "A1G2", /pdi\.txt, line 5: "G" is not a hex digit/],
  ["half a word", "pdi", "F607", "", /pdi\.txt, line 5: DAT takes 8 .* has 12/],
  [
    "two words in a header",
    "pdi",
    "77000008",
    "7700000800A1B2C3",
    /line 4: HDR takes one .* has 16/,
  ],
  [
    "words in shares",
    "sdi",
    "= 4",
    "= 400000000",
    /sdi\.txt, line 1: INS has 16 .* split into shares/,
  ],
  ["an unknown prefix", "do", "DAT", "DATA", /do\.txt, line 3: expected .* found "DATA = /],
  ["a status among the input", "pdi", "INS", "STT", /pdi\.txt, line 3: expected "INS = "/],
  ["words after its end", "do", "EOF\n", "EOF\nSTT = E0000000", /line 7: .*###EOF of line 6/],
  ["no words", "do", CLEAN.do, "# Nothing\n", /do\.txt has no words/],
])("a file with %s is refused, with the place", ([, edited, from, to, message]) => {
  const folder = folderOf((text, channel) => (channel === edited ? text.replace(from, to) : text));
  expectRefused(folder, message);
});

test.for(CHANNELS)("a folder without the file %s.txt is refused, with that name", (channel) => {
  const folder = clean();
  const file = join(folder, `${channel}.txt`);
  rmSync(file);
  expectRefused(folder, new RegExp(`${channel}\\.txt is missing`));
  mkdirSync(file);
  expectRefused(folder, new RegExp(`${channel}\\.txt is not a file`));
});

test("a file in the place of the folder is refused", () => {
  expectRefused(join(clean(), "pdi.txt"), /pdi\.txt is not a folder/);
});
