/** Which path and method lead where. */
import type { FileRoutes } from "./files/routes.js";
import { checkName } from "./files/store.js";
import type { Exchange } from "./http/exchange.js";
import { segmentsOf } from "./http/head.js";
import type { PacketRoutes } from "./packets/routes.js";
import { Refusal } from "./refusal.js";

export interface Routes {
  readonly packets: PacketRoutes;
  readonly files: FileRoutes;
}

function allow(method: string, ...methods: string[]): void {
  if (!methods.includes(method))
    throw new Refusal(405, "That method is not allowed here.", { Allow: methods.join(", ") });
}

export async function route({ packets, files }: Routes, exchange: Exchange): Promise<void> {
  const { method = "", url = "" } = exchange.request;
  if (method === "OPTIONS" && url === "*") return void exchange.response.writeHead(204).end();
  const [first, ...rest] = segmentsOf(url);
  const name = rest.join("/");
  if (first === "packets" && (rest.length === 0 || name === "bulk")) {
    allow(method, "POST");
    return rest.length === 0 ? packets.postOne(exchange) : packets.postBulk(exchange);
  }
  if (first === "files" && rest.length > 0) {
    allow(method, "GET", "HEAD", "PUT");
    checkName(name);
    return method === "PUT" ? files.put(exchange, name) : files.get(exchange, name);
  }
  throw new Refusal(404, "The paths are /packets, /packets/bulk and /files/NAME.");
}
