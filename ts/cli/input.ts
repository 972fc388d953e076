/** Reading files, pipes and standard input. */
import { createReadStream, fstatSync, openSync, readSync, type Stats } from "node:fs";
import { Socket } from "node:net";
import { isatty } from "node:tty";
import { type Flags, NEVER_AN_ARGUMENT } from "./arguments.js";
import { failedTo, messageOf, quote } from "./failures.js";

const READ_BYTES = 2 ** 18;

export interface Data extends AsyncIterable<Uint8Array> {
  /** Undefined for a pipe or a device. */
  readonly size: number | undefined;
  /** At least the first `length` bytes, unless there are fewer. They stay to be read. */
  peek(length: number): Promise<Uint8Array>;
  /** Only where there is a `size`. It gives less than `length` only at the end. */
  readAt(offset: number, length: number): Uint8Array;
  /** Undefined as soon as there are known to be more than `limit` bytes. */
  readAll(limit: number): Promise<Uint8Array | undefined>;
}

/** Where it can, it avoids blocking reads: Node cannot exit while one waits. */
function sourceOf(fd: number, stats: Stats): AsyncIterable<Uint8Array> {
  if (fd === 0 && !stats.isFile() && process.stdin instanceof Socket) return process.stdin;
  if (stats.isFIFO()) return new Socket({ fd, writable: false });
  return createReadStream("", { fd, highWaterMark: READ_BYTES });
}

export class Input implements Data {
  readonly size: number | undefined;
  readonly isTerminal: boolean;
  readonly #name: string;
  readonly #fd: number;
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
      this.#fd = fd;
      this.size = stats.isFile() ? stats.size : undefined;
      this.isTerminal = isatty(fd);
      this.#source = sourceOf(fd, stats)[Symbol.asyncIterator]();
    } catch (error) {
      throw failedTo(`read ${name}`, error);
    }
  }

  async peek(length: number): Promise<Uint8Array> {
    while (this.#peeked.length < length) {
      // A file's stream would read far ahead, and close the file at its end.
      const bytes =
        this.size === undefined
          ? await this.#next()
          : this.#read(length - this.#peeked.length, null);
      if (!bytes?.length) break;
      this.#peeked = Buffer.concat([this.#peeked, bytes]);
    }
    return this.#peeked;
  }

  readAt(offset: number, length: number): Uint8Array {
    return this.#read(length, offset);
  }

  async readAll(limit: number): Promise<Uint8Array | undefined> {
    if ((this.size ?? 0) > limit) return undefined;
    const pieces: Uint8Array[] = [];
    let length = 0;
    for await (const bytes of this) {
      length += bytes.length;
      if (length > limit) return undefined;
      pieces.push(bytes);
    }
    return Buffer.concat(pieces);
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Uint8Array> {
    if (this.#peeked.length > 0) yield this.#peeked;
    for (let bytes = await this.#next(); bytes !== undefined; bytes = await this.#next())
      yield bytes;
  }

  /** With no offset, it goes on from where the file stands. */
  #read(length: number, offset: number | null): Uint8Array {
    const bytes = new Uint8Array(length);
    let filled = 0;
    try {
      while (filled < length) {
        const position = offset === null ? null : offset + filled;
        const count = readSync(this.#fd, bytes, filled, length - filled, position);
        if (count === 0) break;
        filled += count;
      }
    } catch (error) {
      throw failedTo(`read ${this.#name}`, error);
    }
    return bytes.subarray(0, filled);
  }

  async #next(): Promise<Uint8Array | undefined> {
    try {
      return (await this.#source.next()).value;
    } catch (error) {
      throw failedTo(`read ${this.#name}`, error);
    }
  }
}

/** What a command was given to read. */
export function openInput(path: string | undefined, flags: Flags): Input {
  if (path === undefined || !flags.passphrase) return new Input(path);
  // In `-p WORD`, the word may be meant as the passphrase.
  try {
    return new Input(path, "the input file");
  } catch (error) {
    throw new Error(`${messageOf(error)} ${NEVER_AN_ARGUMENT}`);
  }
}

/** For bytes that are already in memory. */
export function dataOf(bytes: Uint8Array): Data {
  return {
    size: bytes.length,
    peek: async () => bytes,
    readAt: (offset, length) => bytes.subarray(offset, offset + length),
    readAll: async (limit) => (bytes.length > limit ? undefined : bytes),
    async *[Symbol.asyncIterator]() {
      for (let at = 0; at < bytes.length; at += READ_BYTES)
        yield bytes.subarray(at, at + READ_BYTES);
    },
  };
}
