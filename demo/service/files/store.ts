/** Uploads, encrypted on disk. */
import { createHash, randomUUID } from "node:crypto";
import { type FileHandle, open, opendir, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import type { AeadKey, LwcError } from "elephant-lwc";
import {
  encryptStream,
  openStream,
  type RandomAccessSource,
  type StreamFile,
} from "elephant-lwc/stream";
import { flush, ifMissing, makeFolder } from "../disk.js";
import type { Version } from "../http/conditions.js";
import { Refusal } from "../refusal.js";

/** The part of a stream's header that ends with its salt, which is new for each upload. */
const SALTED_BYTES = 36;

/** Throws to keep the present file. It is given undefined if there is none. */
export type Condition = (present: Version | undefined) => void;

export function checkName(name: string): void {
  if (!/^\w[\w.-]{0,99}$/.test(name))
    throw new Refusal(400, "A name is up to 100 letters, digits, dots, dashes and underscores.");
}

async function readAt(file: FileHandle, offset: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, offset);
  return buffer.subarray(0, bytesRead);
}

/** It verifies nothing, so that a damaged file can still be replaced. */
async function versionOf(file: FileHandle): Promise<Version> {
  const [start, { mtimeMs }] = await Promise.all([readAt(file, 0, SALTED_BYTES), file.stat()]);
  return {
    tag: `"${createHash("sha256").update(start).digest("hex").slice(0, 32)}"`,
    modified: new Date(1000 * Math.floor(Math.min(mtimeMs, Date.now()) / 1000)),
  };
}

async function versionAt(path: string): Promise<Version | undefined> {
  const file = await open(path).catch(ifMissing);
  return file && versionOf(file).finally(() => file.close());
}

export class Store {
  readonly #key: AeadKey;
  readonly #files: string;
  readonly #incoming: string;
  /** For each name that is being replaced, the end of the last replacement in line. */
  readonly #lines = new Map<string, Promise<unknown>>();

  constructor(folder: string, key: AeadKey) {
    this.#key = key;
    this.#files = join(folder, "files");
    this.#incoming = join(folder, "incoming");
  }

  /** Throws if the key opens no upload, and some say that it is the wrong one. */
  async checkKey(): Promise<void> {
    let isWrong = false;
    for await (const entry of (await opendir(this.#files).catch(ifMissing)) ?? []) {
      const name = Buffer.from(entry.name.replace(/\.lwc$/, ""), "hex").toString();
      try {
        return await this.read(name, async () => {});
      } catch (error) {
        isWrong ||= (error as LwcError).code === "WRONG_KEY";
      }
    }
    if (isWrong) throw new Error(`The master key opens none of the uploads in ${this.#files}.`);
  }

  /** What a killed service left in `incoming` was never acknowledged. */
  async prepare(): Promise<void> {
    for (const folder of [this.#files, this.#incoming]) await makeFolder(folder);
    for (const name of await readdir(this.#incoming)) {
      if (/^[\da-f-]{36}\.partial$/.test(name)) await rm(join(this.#incoming, name));
    }
  }

  /**
   * Resolves when the upload is on disk. Until it is whole, any older one of that name is served.
   * `condition` is asked before the body is read, and again in one step with the replacement.
   */
  async put(
    name: string,
    body: ReadableStream<Uint8Array>,
    condition: Condition,
  ): Promise<Version> {
    const path = this.#pathOf(name);
    condition(await versionAt(path));
    const temporary = join(this.#incoming, `${randomUUID()}.partial`);
    const file = await open(temporary, "wx+", 0o600);
    try {
      // With the name as associated data, files cannot be swapped on disk.
      const transform = encryptStream(this.#key, { associatedData: Buffer.from(name) });
      const sink = new WritableStream<Uint8Array>({ write: (bytes) => file.writeFile(bytes) });
      await body.pipeThrough(transform).pipeTo(sink);
      await file.sync();
      const version = await versionOf(file);
      await this.#inLine(name, async () => {
        condition(await versionAt(path));
        await rename(temporary, path);
        await flush(this.#files);
      });
      return version;
    } finally {
      await file.close().finally(() => rm(temporary, { force: true }));
    }
  }

  /** The file stays open while `use` runs, so a new upload of that name does not disturb it. */
  async read(
    name: string,
    use: (upload: StreamFile, version: Version) => Promise<void>,
  ): Promise<void> {
    const file = await open(this.#pathOf(name)).catch(ifMissing);
    if (file === undefined) throw new Refusal(404, "There is no such file.");
    try {
      const [version, { size }] = await Promise.all([versionOf(file), file.stat()]);
      const source: RandomAccessSource = { size, read: (at, length) => readAt(file, at, length) };
      const upload = await openStream(this.#key, source, { associatedData: Buffer.from(name) });
      await use(upload, version).finally(() => upload.close());
    } finally {
      await file.close();
    }
  }

  /** Runs `step` alone for its name. The folder's lock keeps other processes out. */
  async #inLine(name: string, step: () => Promise<void>): Promise<void> {
    const done = (this.#lines.get(name) ?? Promise.resolve()).then(step, step);
    this.#lines.set(name, done);
    await done.finally(() => {
      if (this.#lines.get(name) === done) this.#lines.delete(name);
    });
  }

  /** In hex, a name can neither leave the folder nor meet another that differs only in case. */
  #pathOf(name: string): string {
    return join(this.#files, `${Buffer.from(name).toString("hex")}.lwc`);
  }
}
