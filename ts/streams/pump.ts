/**
 * The two ends of a transform. Input gathers in one buffer and leaves it in runs of whole
 * chunks; a write waits while the buffer is full, and the buffer while its runs are unread. So
 * memory is bounded however large a write is, which a plain TransformStream cannot offer: it
 * applies backpressure only between writes.
 */
import { allocate, asBytes, NO_BYTES } from "../base/bytes.js";
import { withWebStreams } from "../base/host/services.js";
import { randomBytes } from "../base/random.js";
import { Task } from "../base/scheduler.js";
import { andThen, type Work } from "../base/work.js";
import { invalidArgument } from "../errors.js";
import type { Bytes, Out } from "../types.js";
import { layoutOf, SALT_LENGTH, type StreamHeader } from "./layout.js";
import type { Opening } from "./opening.js";
import type { Released, Session } from "./session.js";

/** A larger write is read in place, so that memory stays bounded. */
const MAX_CAPTURED_BYTES = 64 * 2 ** 20;

class Pump {
  readonly readable: ReadableStream<Out>;
  readonly writable: WritableStream<Bytes>;
  readonly #opening: Opening;
  /** There is one once the header is done. */
  #session!: Session;
  /** Output in order, under way or waiting for the reader. */
  readonly #runs: Promise<Released>[] = [];
  /** Secret when encrypting. It grows as needed, so that a short stream stays small. */
  #buffer: Out = NO_BYTES;
  #buffered = 0;
  /** Room for a copy of the write in progress. */
  #captured: Out = NO_BYTES;
  #chunkIndex = 0;
  /** Undefined until a reader has its whole header. */
  #header: Promise<Out> | undefined;
  #headerTask: Task<Out> | undefined;
  #isOpen = false;
  #isInputOver = false;
  #lastRun: Promise<Released> | undefined;
  #isShortRunPlanned = false;
  #failure: { readonly reason: unknown } | undefined;
  readonly #waiters: (() => void)[] = [];
  #reader!: ReadableStreamDefaultController<Out>;
  #writer!: WritableStreamDefaultController;

  constructor(opening: Opening) {
    this.#opening = opening;
    this.readable = new ReadableStream<Out>(
      {
        start: (controller) => {
          this.#reader = controller;
        },
        pull: () => this.#guard(this.#pull()),
        cancel: (reason) => this.#fail(reason),
      },
      { highWaterMark: 0 },
    );
    this.writable = new WritableStream<Bytes>({
      start: (controller) => {
        this.#writer = controller;
        // `abort` below would wait for a write that in turn waits for the reader.
        controller.signal?.addEventListener("abort", () => this.#abort(controller.signal.reason));
      },
      write: (chunk) => this.#guard(this.#write(chunk)),
      close: () => this.#close(),
      abort: (reason) => this.#abort(reason),
    });
  }

  /** When encrypting, the header is the first output. */
  beginWith(layout: StreamHeader): void {
    // A lack of randomness is the stream's error, not the call's.
    const header = (async () =>
      this.#startHeader(this.#opening.write(layout, randomBytes(SALT_LENGTH))))();
    this.#header = header;
    this.#runs.push(
      header.then(
        (output) => ({ output }),
        (error) => ({ output: NO_BYTES, error }),
      ),
    );
  }

  #startHeader(opened: Work<[Session, Out]>): Promise<Out> {
    const work = andThen(opened, ([session, output]) => {
      this.#session = session;
      return output;
    });
    this.#headerTask = new Task({ work }, { isEager: true });
    return this.#headerTask.result;
  }

  /** Node's `pipeline` asks its source for more without waiting, and that may reuse its buffer. */
  async #write(chunk: unknown): Promise<void> {
    const given = asBytes(chunk, "Each chunk");
    const { length } = given;
    // What the buffer has room for is in it before the first wait.
    const fits = this.#isOpen && length <= this.#session.runLength - this.#buffered;
    if (fits || length > MAX_CAPTURED_BYTES) return this.#consume(given);
    if (length > this.#captured.length) this.#captured = allocate(length);
    this.#captured.set(given);
    try {
      await this.#consume(this.#captured.subarray(0, length));
    } finally {
      this.#captured.fill(0, 0, length);
    }
  }

  async #consume(input: Uint8Array): Promise<void> {
    const { length } = input;
    let at = this.#isOpen ? 0 : await this.#open(input);
    while (at < length) {
      if (this.#failure) throw this.#failure.reason;
      if (input.length < length)
        throw invalidArgument("A chunk was detached or shrunk before its write had finished.");
      const taken = Math.min(length - at, this.#session.runLength - this.#buffered);
      this.#gather(input.subarray(at, at + taken));
      at += taken;
      if (taken === 0) await this.#change();
      if (this.#buffered >= this.#session.inputStep) await this.#launch();
    }
  }

  /** Returns how much of `input` belonged to the header. */
  async #open(input: Uint8Array): Promise<number> {
    let taken = 0;
    while (this.#header === undefined) {
      const start = this.#buffer.subarray(0, this.#buffered);
      const missing = this.#opening.lengthFor(start) - start.length;
      if (missing === 0 || this.#isInputOver) {
        const work = this.#opening.read(start);
        this.#header = this.#startHeader(andThen(work, (session) => [session, NO_BYTES]));
        this.#buffered = 0;
      } else {
        const piece = input.subarray(taken, taken + missing);
        if (piece.length === 0) return taken;
        this.#gather(piece);
        taken += piece.length;
      }
    }
    await this.#header;
    this.#isOpen = true;
    return taken;
  }

  #gather(bytes: Uint8Array): void {
    const needed = this.#buffered + bytes.length;
    if (needed > this.#buffer.length) {
      const larger = allocate(Math.max(2 * needed, 256));
      larger.set(this.#buffer.subarray(0, this.#buffered));
      this.#buffer.fill(0);
      this.#buffer = larger;
    }
    this.#buffer.set(bytes, this.#buffered);
    this.#buffered = needed;
  }

  /**
   * Starts a run of all that is whole, if there is room. Workers and vector lanes do best on
   * full runs, so a short one first waits a turn, in which more input may come.
   */
  async #launch(): Promise<void> {
    const session = this.#session;
    if (!this.#canLaunch()) return;
    const isShort =
      session.prefersFullRuns && this.#buffered < session.runLength && !this.#isInputOver;
    if (isShort && this.#isShortRunPlanned) return;
    this.#isShortRunPlanned ||= isShort;
    // It fails only once the stream has, which reports the reason itself.
    const launch = session.start({ work: this.#startRun(isShort) }, !isShort).catch(() => {});
    if (!isShort) await launch;
  }

  /** A pool's run takes its turn too, for it begins with a copy. */
  *#startRun(isShort: boolean): Work<void> {
    const session = this.#session;
    if (isShort) this.#isShortRunPlanned = false;
    if (!this.#canLaunch()) return;
    const chunks = Math.floor(this.#buffered / session.inputStep);
    const length = this.#isInputOver ? this.#buffered : chunks * session.inputStep;
    const run = session.run(this.#chunkIndex, this.#isInputOver, this.#buffer.subarray(0, length));
    this.#runs.push(run);
    this.#chunkIndex += chunks;
    this.#buffer.copyWithin(0, length, this.#buffered);
    this.#buffered -= length;
    if (this.#isInputOver) {
      this.#lastRun = run;
      this.#wipe();
    }
    this.#notify();
    yield length;
  }

  #canLaunch(): boolean {
    if (!this.#isOpen || this.#failure || this.#lastRun) return false;
    if (this.#isInputOver) return true;
    return this.#buffered >= this.#session.inputStep && this.#runs.length <= this.#session.depth;
  }

  /** Succeeds only if the whole stream is good, whether or not the reader has caught up. */
  async #close(): Promise<void> {
    this.#isInputOver = true;
    if (!this.#isOpen) await this.#guard(this.#open(NO_BYTES));
    await this.#launch();
    for (const { error } of await Promise.all(this.#runs)) {
      // The reader still gets the verified chunks, and then meets the error itself.
      if (error !== undefined) throw error;
    }
    if (this.#failure) throw this.#failure.reason;
  }

  async #pull(): Promise<void> {
    for (;;) {
      while (this.#runs.length === 0) await this.#change();
      const run = this.#runs[0] as Promise<Released>;
      const { output, error } = await run;
      if (this.#failure) return;
      if (error !== undefined && output.length === 0) throw error;
      if (error === undefined) this.#runs.shift();
      else this.#runs[0] = Promise.resolve({ output: NO_BYTES, error });
      if (output.length > 0) this.#reader.enqueue(output);
      if (error === undefined && run === this.#lastRun) return this.#reader.close();
      void this.#launch();
      if (output.length > 0) return;
    }
  }

  /** Makes a failure of one end that of both. */
  async #guard(action: Promise<unknown>): Promise<void> {
    try {
      await action;
    } catch (error) {
      this.#fail(error);
      throw error;
    }
  }

  #change(): Promise<void> {
    if (this.#failure) return Promise.reject(this.#failure.reason);
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  #notify(): void {
    for (const resolve of this.#waiters.splice(0)) resolve();
  }

  #wipe(): void {
    this.#opening.wipe();
    this.#session?.wipe();
    this.#buffer.fill(0);
  }

  #abort(reason: unknown): void {
    if (this.#failure) return;
    this.#failure = { reason };
    this.#headerTask?.abort(reason);
    this.#session?.abort(reason);
    this.#wipe();
    for (const run of this.#runs.splice(0)) run.then(({ output }) => output.fill(0));
    this.#reader.error(reason);
    this.#notify();
  }

  #fail(reason: unknown): void {
    if (this.#failure) return;
    this.#abort(reason);
    this.#writer.error(reason);
  }
}

/** It takes over `opening`. `chunkSize` is the caller's option, when encrypting. */
export function transformOf(
  opening: Opening,
  decrypts: boolean,
  chunkSize?: unknown,
): TransformStream<Bytes, Out> {
  try {
    const layout = layoutOf(opening.key.runner.algorithm.name, chunkSize);
    const [pump, transform] = withWebStreams(() => {
      const made = new TransformStream<Bytes, Out>();
      // Its own ends would pass plaintext through. Locked, they cannot be used or transferred.
      made.writable.getWriter();
      return [new Pump(opening), made] as const;
    });
    if (!decrypts) pump.beginWith(layout);
    return Object.defineProperties(transform, {
      readable: { value: pump.readable },
      writable: { value: pump.writable },
    });
  } catch (error) {
    opening.wipe();
    throw error;
  }
}
