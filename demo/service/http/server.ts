/** A `node:http` server with limits, which turns whatever a handler throws into an answer. */
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { Refusal } from "../refusal.js";
import { ClientLeft, Exchange, type Patience } from "./exchange.js";
import { checkHead } from "./head.js";
import { Pipelines } from "./pipelining.js";

export type Handler = (exchange: Exchange) => Promise<void>;

/** A batch fails many requests with one error. */
let lastLogged: unknown;

async function answer(exchange: Exchange, handle: Handler): Promise<void> {
  const { request, response } = exchange;
  response.setHeader("X-Content-Type-Options", "nosniff");
  try {
    // Node first parses the rest of what it has read, so `request.complete` is up to date.
    await undefined;
    checkHead(request);
    await handle(exchange);
  } catch (error) {
    const isExpected = error instanceof Refusal || error instanceof ClientLeft;
    if (!isExpected && error !== lastLogged) {
      console.error(error);
      lastLogged = error;
    }
    // A response that ends short of its length cannot be taken for a whole one.
    if (response.headersSent || error instanceof ClientLeft) return void response.destroy();
    await exchange.refuse(
      error instanceof Refusal ? error : new Refusal(500, "The service failed."),
    );
  }
}

export function serverOf(handle: Handler, patience: Patience, maxConnections: number): Server {
  const server = createServer({
    // A large upload may take any time, as long as it keeps its rate.
    requestTimeout: 0,
    headersTimeout: patience.longest,
    connectionsCheckingInterval: 1000,
    // `checkHead` answers for this and for `Expect`, since Node's own answers would not wait their turn.
    requireHostHeader: false,
  });
  server.setTimeout(patience.longest);
  server.maxConnections = maxConnections;
  // A client that has closed its sending half still gets its answers.
  Object.assign(server, { httpAllowHalfOpen: true });

  const pipelines = new Pipelines();
  server.on("connection", (socket) => pipelines.watch(socket));
  for (const event of ["request", "checkContinue", "checkExpectation"]) {
    server.on(event, (request: IncomingMessage, response: ServerResponse) =>
      pipelines.inTurn(request.socket, response, () => {
        void answer(new Exchange(request, response, patience, event === "checkContinue"), handle);
      }),
    );
  }
  return server;
}
