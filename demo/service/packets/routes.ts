/** POST /packets and POST /packets/bulk. */
import { checkConditions } from "../http/conditions.js";
import type { Exchange } from "../http/exchange.js";
import { Seats } from "../http/seats.js";
import {
  MAX_BULK_BYTES,
  MAX_DEVICES,
  MAX_PACKET_BYTES,
  MIN_PACKET_BYTES,
  parseBulk,
} from "../packet.js";
import { Refusal } from "../refusal.js";
import { type Gateway, VERDICT, type Verdict } from "./gateway.js";

const MAX_BULK_BODIES = 32;

const REASONS: Record<Exclude<Verdict, typeof VERDICT.accepted>, string> = {
  [VERDICT.malformed]: `A packet has at least ${MIN_PACKET_BYTES} bytes, and a device below ${MAX_DEVICES}.`,
  [VERDICT.forged]: "The packet is not genuine.",
  [VERDICT.replayed]: "The packet's counter was used before, or is too old.",
  [VERDICT.tooLong]: `A packet may have ${MAX_PACKET_BYTES} bytes.`,
  [VERDICT.misdirected]: "Another service takes this device's packets.",
};

export class PacketRoutes {
  readonly #gateway: Gateway;
  readonly #seats = new Seats(MAX_BULK_BODIES, "bulk requests");

  constructor(gateway: Gateway) {
    this.#gateway = gateway;
  }

  async postOne(exchange: Exchange): Promise<void> {
    exchange.limitBody(MAX_PACKET_BYTES);
    checkConditions(exchange.request, undefined);
    const bytes = await exchange.wholeBody();
    for (const verdict of await this.#gateway.submit({ bytes, lengths: [bytes.length] })) {
      if (verdict !== VERDICT.accepted) throw new Refusal(verdict, REASONS[verdict]);
    }
    exchange.response.writeHead(VERDICT.accepted).end();
  }

  async postBulk(exchange: Exchange): Promise<void> {
    exchange.limitBody(MAX_BULK_BYTES);
    checkConditions(exchange.request, undefined);
    const verdicts = await this.#seats.take(exchange, async () =>
      this.#gateway.submit(parseBulk(await exchange.wholeBody())),
    );
    exchange.response.setHeader("Content-Type", "application/json");
    exchange.response.end(`${JSON.stringify(verdicts)}\n`);
  }
}
