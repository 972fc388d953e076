/** A server of one file by ranges, which a test can change or break between requests. */
import { createHash } from "node:crypto";
import parseRange from "range-parser";
import { listen } from "./recipes-project.js";

export async function serveRanges(bytes: Uint8Array) {
  const server = {
    requests: 0,
    bytesSent: 0,
    file: bytes,
    etag: "",
    /** Changes the answer, or takes over the response and gives true. */
    tamper: (_answer, _response) => {},
    replace(file: Uint8Array) {
      server.file = file;
      server.etag = `"${createHash("sha256").update(file).digest("hex")}"`;
    },
    url: await listen((request, response) => {
      server.requests++;
      const { file, etag } = server;
      const [range] = [parseRange(file.length, request.headers.range ?? "")].flat();
      if (range < 0) return response.writeHead(416).end();
      const answer = {
        status: 206,
        headers: {
          ETag: etag,
          "Content-Range": `bytes ${range.start}-${range.end}/${file.length}`,
        },
        body: file.subarray(range.start, range.end + 1),
      };
      if (server.tamper(answer, response) === true) return;
      server.bytesSent += answer.body.length;
      response.writeHead(answer.status, answer.headers).end(answer.body);
    }),
  };
  server.replace(bytes);
  return server;
}
