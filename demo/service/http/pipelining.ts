/**
 * Gives a connection's requests their turns, one at a time. Left alone, Node starts all that a
 * client has pipelined: thousands for each read, and it reads on until a response is written.
 */
import type { ServerResponse } from "node:http";
import type { Socket } from "node:net";

/** Each holds two reads of its socket, and the requests of one slice. */
const MAX_PIPELINES = 256;
/** Most requests need no cut, and a body that is full of empty lines needs few. */
const MIN_SLICE_BYTES = 512;
const END_OF_HEAD = Buffer.from("\r\n\r\n");

export class Pipelines {
  /** How many requests wait on each socket that has any. */
  readonly #waiting = new Map<Socket, number>();

  /** Steps between a new socket and Node's parser, which then gets nothing while a request waits. */
  watch(socket: Socket): void {
    const parsers = socket.listeners("data");
    socket.removeAllListeners("data");
    socket.on("data", (bytes: Buffer) => {
      for (let at = 0; at < bytes.length && !socket.destroyed; ) {
        if (this.#waiting.has(socket)) return void socket.pause().unshift(bytes.subarray(at));
        const found = bytes.indexOf(END_OF_HEAD, at + MIN_SLICE_BYTES);
        const end = found < 0 ? bytes.length : found + END_OF_HEAD.length;
        for (const parse of parsers) parse.call(socket, bytes.subarray(at, end));
        at = end;
      }
    });
    socket.on("close", () => this.#waiting.delete(socket));
  }

  /** Calls `start` when every earlier response has been sent, and never if the connection ends. */
  inTurn(socket: Socket, response: ServerResponse, start: () => void): void {
    if (socket.destroyed) return;
    if (response.socket !== null) return void start();
    const before = this.#waiting.get(socket) ?? 0;
    // A client that pipelines sends again what was not answered (RFC 9112, 9.3.2).
    if (before === 0 && this.#waiting.size >= MAX_PIPELINES) return void socket.destroy();
    this.#waiting.set(socket, before + 1);
    response.once("socket", () => {
      if (socket.destroyed) return;
      const left = (this.#waiting.get(socket) ?? 1) - 1;
      if (left > 0) this.#waiting.set(socket, left);
      else if (this.#waiting.delete(socket)) socket.resume();
      start();
    });
  }
}
