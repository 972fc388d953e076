/** Opens packets in micro-batches: all that arrive during one batch make up the next. */
import { setImmediate } from "node:timers/promises";
import { type AeadKey, delirium } from "elephant-lwc";
import { deviceKey } from "./keys.js";
import type { Packet } from "./packet.js";
import { Refusal } from "./refusal.js";
import type { Replays } from "./replays.js";

const MAX_WAITING = 10_000;

interface Waiting {
  readonly packet: Packet;
  readonly key: AeadKey;
  readonly resolve: (payload: Uint8Array) => void;
  readonly reject: (reason: unknown) => void;
}

export class Gateway {
  readonly #master: Uint8Array;
  readonly #replays: Replays;
  readonly #keys = new Map<number, AeadKey>();
  readonly #waiting: Waiting[] = [];
  #isBusy = false;

  constructor(master: Uint8Array, replays: Replays) {
    this.#master = master;
    this.#replays = replays;
  }

  /** Resolves to the payload of a packet that is genuine and new. */
  async open(packet: Packet): Promise<Uint8Array> {
    const key = this.#keys.get(packet.device) ?? (await deviceKey(this.#master, packet.device));
    this.#keys.set(packet.device, key);
    if (this.#waiting.length >= MAX_WAITING)
      throw new Refusal(429, "Too many packets are waiting.");
    return new Promise((resolve, reject) => {
      this.#waiting.push({ packet, key, resolve, reject });
      if (!this.#isBusy) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#isBusy = true;
    await setImmediate();
    while (this.#waiting.length > 0) {
      const batch = this.#waiting.splice(0);
      await this.#openBatch(batch).catch((error: unknown) => {
        for (const { reject } of batch) reject(error);
      });
    }
    this.#isBusy = false;
  }

  async #openBatch(batch: readonly Waiting[]): Promise<void> {
    const payloads = await delirium.decryptMany(
      batch.map(({ key, packet: { nonce, data } }) => ({ key, nonce, data })),
    );
    const accepted: (() => void)[] = [];
    for (const [i, { packet, resolve, reject }] of batch.entries()) {
      const payload = payloads[i];
      if (!payload) reject(new Refusal(403, "The packet is not genuine."));
      else if (this.#replays.admit(packet.device, packet.counter))
        accepted.push(() => resolve(payload));
      else reject(new Refusal(409, "The packet's counter was used before, or is too old."));
    }
    if (accepted.length > 0) await this.#replays.commit();
    for (const release of accepted) release();
  }
}
