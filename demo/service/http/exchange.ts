/** One request and its response, with a limit on every wait for the client. */
import type { EventEmitter } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { Refusal } from "../refusal.js";

/** How long a refused body is still read. A close would reset the refusal away (RFC 9112, 9.6). */
const LINGER_MILLISECONDS = 2000;

export interface Patience {
  /** The milliseconds that a client has in hand when its request begins. */
  readonly grace: number;
  /** The most that it can have in hand, so that a fast start does not pay for a long silence. */
  readonly longest: number;
  /** The bytes of a file that earn it another second. */
  readonly minRate: number;
}

/** There is nobody to answer. */
export class ClientLeft extends Error {}

export class Exchange {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly #patience: Patience;
  #awaitsContinue: boolean;
  #maxBodyBytes = 0;
  /** Only waits for the client use it up, so a busy service does not blame it. */
  #timeInHand: number;

  constructor(
    request: IncomingMessage,
    response: ServerResponse,
    patience: Patience,
    awaitsContinue: boolean,
  ) {
    this.request = request;
    this.response = response;
    this.#patience = patience;
    this.#awaitsContinue = awaitsContinue;
    this.#timeInHand = patience.grace;
  }

  /** Refuses a declared length at once, and any other when the body passes the limit. */
  limitBody(maxBytes: number): void {
    this.#maxBodyBytes = maxBytes;
    this.#checkLength(this.#declaredLength() ?? 0);
  }

  /** A small body, which must arrive within the grace. */
  async wholeBody(): Promise<Buffer> {
    // One buffer, since a list of pieces can take many times their length.
    const body = Buffer.allocUnsafe(this.#declaredLength() ?? this.#maxBodyBytes);
    let length = 0;
    for (let piece = await this.#read(); piece !== undefined; piece = await this.#read()) {
      this.#checkLength(length + piece.length);
      length += piece.copy(body, length);
    }
    return body.subarray(0, length);
  }

  /** A body of any length, which must keep the minimum rate. */
  streamedBody(): ReadableStream<Uint8Array> {
    let length = 0;
    const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
      const piece = await this.#read();
      if (piece === undefined) return controller.close();
      length += piece.length;
      this.#checkLength(length);
      this.#earn(piece.length);
      controller.enqueue(piece);
    };
    return new ReadableStream({ pull }, { highWaterMark: 0 });
  }

  /** Resolves when the client, which must keep the minimum rate, can take more. */
  async send(piece: Uint8Array): Promise<void> {
    this.#earn(piece.length);
    if (!this.response.write(piece)) await this.#awaitClient(this.response, "drain");
  }

  async refuse({ status, message, headers }: Refusal): Promise<void> {
    const { request, response } = this;
    const text = `${message}\n`;
    const isUnread = !request.complete;
    response.writeHead(status, {
      ...headers,
      ...(isUnread && { Connection: "close" }),
      "Content-Length": Buffer.byteLength(text),
      "Content-Type": "text/plain",
    });
    if (!isUnread) return void response.end(text);
    response.write(text);
    this.#awaitsContinue = false;
    const end = performance.now() + LINGER_MILLISECONDS;
    try {
      do this.#timeInHand = end - performance.now();
      while (this.#timeInHand > 0 && (await this.#read()) !== undefined);
    } catch {
      // The client has had its time, or has left.
    }
    response.end();
  }

  /** Resolves to false if the grace passes before `event`. */
  isWithinGrace(emitter: EventEmitter, event: string): Promise<boolean> {
    return this.#isWithin(this.#patience.grace, emitter, event);
  }

  #declaredLength(): number | undefined {
    const { headers } = this.request;
    return "transfer-encoding" in headers ? undefined : Number(headers["content-length"] ?? 0);
  }

  #checkLength(length: number): void {
    if (length > this.#maxBodyBytes)
      throw new Refusal(413, `The body may have ${this.#maxBodyBytes} bytes.`);
  }

  /** Undefined at the end of the body. */
  async #read(): Promise<Buffer | undefined> {
    // Not before now, so that a request that is refused by its head never sends its body.
    if (this.#awaitsContinue) this.response.writeContinue();
    this.#awaitsContinue = false;
    for (const { request } = this; ; await this.#awaitClient(request, "readable")) {
      const piece: Buffer | null = request.read();
      if (piece !== null) return piece;
      if (request.complete && request.readableLength === 0) return undefined;
    }
  }

  #earn(bytes: number): void {
    const { longest, minRate } = this.#patience;
    this.#timeInHand = Math.min(this.#timeInHand + (1000 * bytes) / minRate, longest);
  }

  async #awaitClient(emitter: EventEmitter, event: string): Promise<void> {
    const start = performance.now();
    if (this.#timeInHand <= 0 || !(await this.#isWithin(this.#timeInHand, emitter, event)))
      throw new Refusal(408, "The body came too slowly.");
    this.#timeInHand -= performance.now() - start;
  }

  #isWithin(milliseconds: number, emitter: EventEmitter, event: string): Promise<boolean> {
    const { socket } = this.request;
    return new Promise((resolve, reject) => {
      if (socket.destroyed) throw new ClientLeft();
      const settle = (isInTime: boolean): void => {
        clearTimeout(timer);
        emitter.off(event, onEvent);
        socket.off("close", onEvent);
        if (socket.destroyed) reject(new ClientLeft());
        else resolve(isInTime);
      };
      const onEvent = (): void => settle(true);
      const timer = setTimeout(settle, milliseconds, false);
      emitter.on(event, onEvent);
      socket.on("close", onEvent);
    });
  }
}
