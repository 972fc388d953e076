/** Reading the data and the key. */
import { createReadStream, fstatSync, openSync, type Stats } from "node:fs";
import { Socket } from "node:net";
import { isatty } from "node:tty";
import { type Out, parseKey } from "elephant-lwc";
import { type Flags, KEY_VARIABLE } from "./arguments.js";
import { codeOf, failedTo, looksLikeKey, messageOf, quote, UsageError } from "./failures.js";

/** More than parseKey takes, so that it is the one to refuse a long file. */
const MAX_KEY_FILE_BYTES = 16384;
const READ_BYTES = 2 ** 18;

/** Where it can, it avoids blocking reads: Node cannot exit while one waits. */
function sourceOf(fd: number, stats: Stats): AsyncIterable<Uint8Array> {
  if (fd === 0 && !stats.isFile() && process.stdin instanceof Socket) return process.stdin;
  if (stats.isFIFO()) return new Socket({ fd, writable: false });
  return createReadStream("", { fd, highWaterMark: READ_BYTES });
}

export class Input {
  /** Undefined for a pipe or a device. */
  readonly size: number | undefined;
  readonly isTerminal: boolean;
  readonly #name: string;
  readonly #source: AsyncIterator<Uint8Array>;
  #peeked: Uint8Array = new Uint8Array();

  constructor(
    path: string | undefined,
    name = path === undefined ? "standard input" : quote(path),
  ) {
    this.#name = name;
    try {
      const fd = path === undefined ? 0 : openSync(path, "r");
      const stats = fstatSync(fd);
      // As standard input, Node would read a folder as an empty file.
      if (stats.isDirectory()) throw new Error(`Cannot read ${name}: it is a folder.`);
      this.size = stats.isFile() ? stats.size : undefined;
      this.isTerminal = isatty(fd);
      this.#source = sourceOf(fd, stats)[Symbol.asyncIterator]();
    } catch (error) {
      throw failedTo(`read ${name}`, error);
    }
  }

  /** At least the first `length` bytes, unless the input is shorter. They stay to be read. */
  async peek(length: number): Promise<Uint8Array> {
    while (this.#peeked.length < length) {
      const bytes = await this.#next();
      if (bytes === undefined) break;
      this.#peeked = Buffer.concat([this.#peeked, bytes]);
    }
    return this.#peeked;
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Uint8Array> {
    if (this.#peeked.length > 0) yield this.#peeked;
    for (let bytes = await this.#next(); bytes !== undefined; bytes = await this.#next())
      yield bytes;
  }

  async #next(): Promise<Uint8Array | undefined> {
    try {
      return (await this.#source.next()).value;
    } catch (error) {
      throw failedTo(`read ${this.#name}`, error);
    }
  }
}

async function keyFileBytes(path: string): Promise<Uint8Array> {
  try {
    return await new Input(path, `the key file ${quote(path)}`).peek(MAX_KEY_FILE_BYTES);
  } catch (error) {
    if (codeOf(error) !== "ENOENT" || !looksLikeKey(path)) throw error;
    throw new UsageError("--key-file takes the name of a file, not the key itself.");
  }
}

export async function readKey({ "key-file": path, "key-env": variable }: Flags): Promise<Out> {
  if (path !== undefined && variable !== undefined)
    throw new UsageError("Give --key-file or --key-env, not both.");
  const text =
    path === undefined ? process.env[variable ?? KEY_VARIABLE] : await keyFileBytes(path);
  const origin =
    path === undefined ? `variable ${quote(variable ?? KEY_VARIABLE)}` : `key file ${quote(path)}`;
  if (text === undefined) {
    throw new UsageError(
      `There is no key: the ${origin} is not set. Give --key-file, which keygen can make.`,
    );
  }
  try {
    return parseKey(text);
  } catch (error) {
    throw new Error(`Cannot use the ${origin}. ${messageOf(error)}`);
  } finally {
    if (typeof text !== "string") text.fill(0);
  }
}
