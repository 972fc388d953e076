/** Uploads, encrypted on disk. */
import { randomUUID } from "node:crypto";
import { type FileHandle, mkdir, open, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import type { AeadKey } from "elephant-lwc";
import { encryptStream, openStream, type RandomAccessSource } from "elephant-lwc/stream";
import { Refusal } from "./refusal.js";

export interface Upload {
  readonly length: number;
  /** The plaintext from `start` up to but not including `end`. */
  pieces(start: number, end: number): AsyncIterable<Uint8Array>;
}

/** Makes a folder's names survive a loss of power. Windows has no way to. */
export async function flush(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

async function sourceOf(file: FileHandle): Promise<RandomAccessSource> {
  return {
    size: (await file.stat()).size,
    async read(offset, length) {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, offset);
      return buffer.subarray(0, bytesRead);
    },
  };
}

export class Store {
  readonly #key: AeadKey;
  readonly #files: string;
  readonly #incoming: string;

  constructor(folder: string, key: AeadKey) {
    this.#key = key;
    this.#files = join(folder, "files");
    this.#incoming = join(folder, "incoming");
  }

  /** What a killed service left in `incoming` was never acknowledged. */
  async prepare(): Promise<void> {
    for (const folder of [this.#files, this.#incoming])
      await mkdir(folder, { recursive: true, mode: 0o700 });
    for (const name of await readdir(this.#incoming)) {
      if (/^[\da-f-]{36}\.partial$/.test(name)) await rm(join(this.#incoming, name));
    }
  }

  /** Resolves when the upload is on disk. Until then, any older one of that name is served. */
  async put(name: string, body: ReadableStream<Uint8Array>): Promise<void> {
    const path = this.#pathOf(name);
    const temporary = join(this.#incoming, `${randomUUID()}.partial`);
    const file = await open(temporary, "wx", 0o600);
    try {
      // With the name as associated data, files cannot be swapped on disk.
      const transform = encryptStream(this.#key, { associatedData: Buffer.from(name) });
      const sink = new WritableStream<Uint8Array>({ write: (bytes) => file.writeFile(bytes) });
      await body.pipeThrough(transform).pipeTo(sink);
      await file.sync();
      await rename(temporary, path);
      await flush(this.#files);
    } finally {
      await file.close();
      await rm(temporary, { force: true });
    }
  }

  /** The file stays open while `use` runs, so a new upload of that name does not disturb it. */
  async read(name: string, use: (upload: Upload) => Promise<void>): Promise<void> {
    const file = await open(this.#pathOf(name)).catch((error: NodeJS.ErrnoException) => {
      throw error.code === "ENOENT" ? new Refusal(404, "There is no such file.") : error;
    });
    try {
      const options = { associatedData: Buffer.from(name) };
      const { size, stream, close } = await openStream(this.#key, await sourceOf(file), options);
      await use({ length: size, pieces: stream }).finally(close);
    } finally {
      await file.close();
    }
  }

  /** In hex, a name can neither leave the folder nor meet another that differs only in case. */
  #pathOf(name: string): string {
    if (!/^\w[\w.-]{0,99}$/.test(name)) {
      throw new Refusal(400, "A name is up to 100 letters, digits, dots, dashes and underscores.");
    }
    return join(this.#files, `${Buffer.from(name).toString("hex")}.lwc`);
  }
}
