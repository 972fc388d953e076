import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { deviceKey } from "../../demo/service/keys.js";
import { makePacket } from "../../demo/service/packet.js";
import { master, start } from "../support/service.js";
import { counting, sha256 } from "../support/vectors.js";

const ROUNDS = Number(process.env.LWC_ENDURANCE ?? 0) ? 100 : 6;
const contentOf = (version: number) => Buffer.alloc(150_000, `version ${version};`);

/** Sends for the devices in `numbers`, on the route that suits their count. */
async function senderOf(numbers: number[]) {
  const keys = await Promise.all(numbers.map((device) => deviceKey(master, device)));
  const acknowledged = [];
  let counter = 0n;
  let unanswered = [];
  return {
    async step(service) {
      counter++;
      unanswered = keys.map((key, i) => makePacket(key, numbers[i], counter, counting(16)));
      const verdicts = await (keys.length > 1
        ? service.postBulk(unanswered)
        : service.post(unanswered[0]));
      expect(new Set([verdicts].flat())).toEqual(new Set([204]));
      acknowledged.push(unanswered);
      unanswered = [];
    },
    async check(service) {
      // The last first: those are the ones that a late write would lose.
      for (const packets of acknowledged.slice(-10).reverse())
        expect(new Set(await service.postBulk(packets))).toEqual(new Set([409]));
      expect([204, 409]).toEqual(expect.arrayContaining(await service.postBulk(unanswered)));
    },
  };
}

/** Replaces one file again and again, and now and then adds another. */
function uploaderOf(prefix: string) {
  const acknowledged = new Map();
  let [version, pending] = [0, ""];
  return {
    async step(service) {
      version++;
      pending = `/files/${prefix}-${version % 4 ? "again" : version}`;
      expect(await service.statusOf("PUT", pending, contentOf(version))).toBe(201);
      acknowledged.set(pending, version);
    },
    async check(service) {
      for (const [path, known] of acknowledged) {
        const digest = sha256((await service.send("GET", path)).body);
        if (path === pending && digest === sha256(contentOf(version)))
          acknowledged.set(path, version);
        else expect(digest, path).toBe(sha256(contentOf(known)));
      }
    },
  };
}

test(
  "kills at random moments under load lose no acknowledged upload, and let no replay in",
  async () => {
    const scattered = (first) => Array.from({ length: 200 }, (_, i) => first + 300 * i);
    const senders = await Promise.all([[0], [1], [40], scattered(2), scattered(3)].map(senderOf));
    const clients = [...senders, uploaderOf("a"), uploaderOf("b")];
    let service = await start();
    let delivered = [];
    for (let round = 0; round < ROUNDS; round++) {
      await Promise.all(clients.map((client) => client.step(service)));
      const load = clients.map(async (client) => {
        try {
          for (;;) await client.step(service);
        } catch (error) {
          return error;
        }
      });
      await setTimeout(300 * Math.random());
      await service.kill();
      for (const error of await Promise.all(load))
        expect(error.code, error.message).toMatch(/^E(CONNRESET|CONNREFUSED|PIPE)$/);
      delivered = delivered.concat(service.delivered());

      service = await start(service.folder);
      expect(service.incoming()).toEqual([]);
      await Promise.all(clients.map((client) => client.check(service)));
    }
    await service.kill();
    delivered = delivered.concat(service.delivered());
    expect(delivered.length).toBeGreaterThan(400 * ROUNDS);
    expect(new Set(delivered).size).toBe(delivered.length);
  },
  40_000 * ROUNDS,
);
