/** POST /packets, and PUT, GET and HEAD /files/NAME. */
import { once } from "node:events";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import parseRange from "range-parser";
import type { Gateway } from "./gateway.js";
import { MAX_PACKET_BYTES, type Packet, parsePacket } from "./packet.js";
import { Refusal } from "./refusal.js";
import type { Store, Upload } from "./store.js";

export interface Service {
  readonly gateway: Gateway;
  readonly store: Store;
  readonly maxUploadBytes: number;
  /** Your application. It sees each genuine packet at most once. */
  readonly onPacket: (packet: Packet, payload: Uint8Array) => void;
}

async function* bodyOf(request: IncomingMessage, maxBytes: number): AsyncGenerator<Buffer> {
  const checkLength = (length: number): void => {
    if (length > maxBytes) throw new Refusal(413, `The body may have ${maxBytes} bytes.`);
  };
  checkLength(Number(request.headers["content-length"]));
  let length = 0;
  // The socket must outlive a refusal, to carry it.
  for await (const bytes of request.iterator({ destroyOnReturn: false })) {
    length += (bytes as Buffer).length;
    checkLength(length);
    yield bytes;
  }
}

function streamOf(body: AsyncGenerator<Buffer>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      const next = await body.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  });
}

/** One range is served. Several, or one under a condition, get the whole file, as HTTP allows. */
function rangeOf(
  { headers, method }: IncomingMessage,
  response: ServerResponse,
  length: number,
): [number, number] {
  if (!headers.range || headers["if-range"] || method !== "GET") return [0, length];
  const ranges = parseRange(
    length,
    headers.range.replace(/^bytes=-(\d+)$/, (_, last) => `bytes=-${Math.min(last, length)}`),
  );
  if (ranges === -2) throw new Refusal(400, "The Range header is malformed.");
  if (ranges === -1) {
    response.setHeader("Content-Range", `bytes */${length}`);
    throw new Refusal(416, "The range is not within the file.");
  }
  const [range] = ranges;
  if (range === undefined || ranges.length > 1 || ranges.type !== "bytes") return [0, length];
  response.statusCode = 206;
  response.setHeader("Content-Range", `bytes ${range.start}-${range.end}/${length}`);
  return [range.start, range.end + 1];
}

async function download(
  request: IncomingMessage,
  response: ServerResponse,
  upload: Upload,
): Promise<void> {
  const [start, end] = rangeOf(request, response, upload.length);
  // A damaged chunk then ends the connection, short of this length.
  response.writeHead(response.statusCode, {
    "Accept-Ranges": "bytes",
    "Content-Length": end - start,
    "Content-Type": "application/octet-stream",
  });
  // A response that is queued behind another is never told that the client has left.
  const left = new AbortController();
  const onClose = (): void => left.abort();
  if (request.socket.destroyed) return;
  request.socket.once("close", onClose);
  try {
    for await (const piece of request.method === "HEAD" ? [] : upload.pieces(start, end)) {
      if (!response.write(piece)) await once(response, "drain", { signal: left.signal });
    }
    response.end();
  } finally {
    request.socket.off("close", onClose);
  }
}

async function route(
  service: Service,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { method } = request;
  const [path = ""] = (request.url ?? "").split("?");
  const name = path.startsWith("/files/") ? path.slice("/files/".length) : undefined;
  if (path === "/packets" && method === "POST") {
    const parts: Buffer[] = [];
    for await (const bytes of bodyOf(request, MAX_PACKET_BYTES)) parts.push(bytes);
    const packet = parsePacket(Buffer.concat(parts));
    service.onPacket(packet, await service.gateway.open(packet));
    response.writeHead(204).end();
  } else if (name !== undefined && method === "PUT") {
    if (request.headers["content-range"]) throw new Refusal(400, "An upload must be whole.");
    await service.store.put(name, streamOf(bodyOf(request, service.maxUploadBytes)));
    response.writeHead(201).end();
  } else if (name !== undefined && (method === "GET" || method === "HEAD")) {
    await service.store.read(name, (upload) => download(request, response, upload));
  } else if (name !== undefined || path === "/packets") {
    response.setHeader("Allow", name === undefined ? "POST" : "GET, HEAD, PUT");
    throw new Refusal(405, "That method is not allowed here.");
  } else {
    throw new Refusal(404, "The paths are /packets and /files/NAME.");
  }
}

export function listenerOf(service: Service): RequestListener {
  return (request, response) => {
    response.setHeader("X-Content-Type-Options", "nosniff");
    route(service, request, response).catch((error: unknown) => {
      const isRefusal = error instanceof Refusal;
      const hasClientLeft = /^(ABORT_ERR|ECONNRESET)$/.test(
        `${(error as NodeJS.ErrnoException).code}`,
      );
      if (!isRefusal && !hasClientLeft) console.error(error);
      if (response.headersSent) return void response.destroy();
      // Otherwise the rest of an oversized body would be read after all.
      if (!request.complete) response.setHeader("Connection", "close");
      response.writeHead(isRefusal ? error.status : 500, { "Content-Type": "text/plain" });
      response.end(`${isRefusal ? error.message : "The service failed."}\n`);
    });
  };
}
