/** PUT, GET and HEAD /files/NAME. */
import type { StreamFile } from "elephant-lwc/stream";
import { checkConditions, type Version } from "../http/conditions.js";
import type { Exchange } from "../http/exchange.js";
import { rangeOf } from "../http/range.js";
import { Seats } from "../http/seats.js";
import { Refusal } from "../refusal.js";
import type { Store } from "./store.js";

/** All that a download holds for a slow reader. Pieces end between chunks, so none is read twice. */
const PIECE_BYTES = 2 ** 17;

async function download(exchange: Exchange, upload: StreamFile, version: Version): Promise<void> {
  const { request, response } = exchange;
  // A name may be given to another file at any time, so a cache must ask.
  const validators = { ETag: version.tag, "Cache-Control": "no-cache" };
  if (checkConditions(request, version) === "not modified")
    return void response.writeHead(304, validators).end();

  const range = rangeOf(request, upload.size, version.tag);
  const [start, end] = range ? [range.start, range.end + 1] : [0, upload.size];
  const stop = request.method === "HEAD" ? start : end;
  const pieceAt = (at: number): Promise<Uint8Array> =>
    upload.read(at, Math.min(at - (at % PIECE_BYTES) + PIECE_BYTES, stop));

  // Damage in the first piece gives a 500. Any later ends the connection, short of the length.
  let piece = await pieceAt(start);
  response.writeHead(range ? 206 : 200, {
    ...validators,
    ...(range && { "Content-Range": `bytes ${range.start}-${range.end}/${upload.size}` }),
    "Accept-Ranges": "bytes",
    "Content-Length": end - start,
    "Content-Type": "application/octet-stream",
    "Last-Modified": version.modified.toUTCString(),
  });
  for (let at = start; at < stop; ) {
    await exchange.send(piece);
    at += piece.length;
    if (at < stop) piece = await pieceAt(at);
  }
  response.end();
}

export class FileRoutes {
  readonly #store: Store;
  readonly #maxUploadBytes: number;
  readonly #uploads: Seats;
  readonly #downloads: Seats;

  constructor(store: Store, maxUploadBytes: number, maxTransfers: number) {
    this.#store = store;
    this.#maxUploadBytes = maxUploadBytes;
    this.#uploads = new Seats(maxTransfers, "uploads");
    this.#downloads = new Seats(maxTransfers, "downloads");
  }

  async put(exchange: Exchange, name: string): Promise<void> {
    const { request, response } = exchange;
    if (request.headers["content-range"]) throw new Refusal(400, "An upload must be whole.");
    exchange.limitBody(this.#maxUploadBytes);
    const { tag } = await this.#uploads.take(exchange, () =>
      this.#store.put(name, exchange.streamedBody(), (present) =>
        checkConditions(request, present),
      ),
    );
    // RFC 9110 has 200 or 204 for a replacement, but clients of the first release look for 201.
    response.writeHead(201, { ETag: tag, "Content-Length": 0 }).end();
  }

  get(exchange: Exchange, name: string): Promise<void> {
    return this.#downloads.take(exchange, () =>
      this.#store.read(name, (upload, version) => download(exchange, upload, version)),
    );
  }
}
