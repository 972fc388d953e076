/**
 * `npm run service:load`: starts a service of its own, and sends it packets for a few seconds on
 * each route. The clients encrypt their packets as they go, on the same machine.
 */
import { mkdtemp, rm } from "node:fs/promises";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createHistogram } from "node:perf_hooks";
import { parseArgs } from "node:util";
import { createKeyTable, type KeyTable } from "elephant-lwc/packed";
import { wholeNumber } from "./flags.js";
import { aead, deviceKey, deviceSecret } from "./keys.js";
import { launch } from "./launch.js";
import { COUNTER_AT, MAX_BULK_PACKETS, MAX_DEVICES, makeBulk, makePacket } from "./packet.js";
import { VERDICT } from "./packets/gateway.js";

const PAYLOAD = new Uint8Array(64);
const MAX_CLIENTS = 500;
const agent = new Agent({ keepAlive: true, maxFreeSockets: MAX_CLIENTS });

/** It waits for each answer before it makes its next body. */
type Client = () => Buffer;

/** Resolves to the number of packets in the body, all of which must be accepted. */
function post(url: string, body: Buffer): Promise<number> {
  return new Promise<Buffer | undefined>((resolve, reject) => {
    const sent = request(url, { method: "POST", agent, timeout: 30_000 }, (response) => {
      if (response.statusCode === 200) response.toArray().then(Buffer.concat).then(resolve, reject);
      else if (response.resume().statusCode === VERDICT.accepted) resolve(undefined);
      else reject(new Error(`The service answered ${response.statusCode}.`));
    });
    sent.on("timeout", () => sent.destroy(new Error("The service did not answer.")));
    sent.on("error", reject).end(body);
  }).then((answer) => {
    if (answer === undefined) return 1;
    const verdicts: number[] = JSON.parse(String(answer));
    const refused = verdicts.find((verdict) => verdict !== VERDICT.accepted);
    if (refused !== undefined) throw new Error(`The service answered ${refused} for a packet.`);
    return verdicts.length;
  });
}

async function deviceOf(master: Uint8Array, device: number): Promise<Client> {
  const key = await deviceKey(master, device);
  let counter = 0n;
  return () => makePacket(key, device, counter++, PAYLOAD);
}

/** Each body has one packet from each of `count` devices. */
function relayOf(table: KeyTable, first: number, count: number): Client {
  const keyIndex = Uint32Array.from({ length: count }, (_, i) => first + i);
  const data = new Uint8Array(count * PAYLOAD.length);
  const offsets = Uint32Array.from({ length: count + 1 }, (_, i) => i * PAYLOAD.length);
  const nonces = Buffer.alloc(count * aead.nonceLength);
  const body = makeBulk(Array(count).fill(new Uint8Array(aead.sealedLength(PAYLOAD.length))));
  const stride = body.length / count;
  let counter = 0n;
  return () => {
    for (const [i, device] of keyIndex.entries()) {
      nonces.writeUInt32BE(device, i * aead.nonceLength);
      nonces.writeBigUInt64BE(counter, i * aead.nonceLength + COUNTER_AT);
    }
    counter++;
    const sealed = table.encryptSync(nonces, { data, offsets, keyIndex });
    for (let i = 0; i < count; i++) {
      const rest = sealed.data.subarray(sealed.offsets[i], sealed.offsets[i + 1]);
      const nonce = nonces.subarray(i * aead.nonceLength, (i + 1) * aead.nonceLength);
      const restAt = (i + 1) * stride - rest.length;
      body.set(nonce, restAt - nonce.length);
      body.set(rest, restAt);
    }
    return body;
  };
}

/** Prints the rate and the latency, and resolves to the rate. */
async function measure(
  url: string,
  clients: readonly Client[],
  source: string,
  seconds: number,
): Promise<number> {
  const microseconds = createHistogram();
  const start = performance.now();
  let packets = 0;
  const run = async (nextBody: Client): Promise<void> => {
    while (performance.now() < start + 1000 * seconds) {
      const body = nextBody();
      const sent = performance.now();
      const accepted = await post(url, body);
      packets += accepted;
      microseconds.record(Math.ceil(1000 * (performance.now() - sent)));
    }
  };
  await Promise.all(clients.map(run));
  const rate = (1000 * packets) / (performance.now() - start);
  const [median, worst] = [50, 99].map((share) =>
    (microseconds.percentile(share) / 1000).toFixed(1),
  );
  console.log(`${packets} packets of ${PAYLOAD.length} bytes from ${source}`);
  console.log(
    `${rate.toFixed(0)} packets a second; latency ${median} ms median, ${worst} ms at the 99th percentile`,
  );
  return rate;
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      seconds: { type: "string", default: "5" },
      devices: { type: "string", default: "64" },
      relays: { type: "string", default: "8" },
      bulk: { type: "string", default: "1000" },
    },
  });
  const seconds = wholeNumber("seconds", values.seconds, 1, 60);
  const devices = wholeNumber("devices", values.devices, 1, MAX_CLIENTS);
  const bulk = wholeNumber("bulk", values.bulk, 1, MAX_BULK_PACKETS);
  const maxRelays = Math.min(64, Math.floor((MAX_DEVICES - devices) / bulk));
  const relays = wholeNumber("relays", values.relays, 1, maxRelays);

  const master = aead.generateKey();
  const table = await createKeyTable(aead, { capacity: devices + relays * bulk });
  for (let device = devices; device < table.capacity; device++)
    table.set(device, deviceSecret(master, device));
  const alone = await Promise.all(Array.from({ length: devices }, (_, i) => deviceOf(master, i)));
  const relayed = Array.from({ length: relays }, (_, i) =>
    relayOf(table, devices + i * bulk, bulk),
  );

  const folder = await mkdtemp(join(tmpdir(), "lwc-load-"));
  const service = await launch(master, folder);
  try {
    const single = await measure(`${service.url}/packets`, alone, `${devices} devices`, seconds);
    const source = `${relays} relays, ${bulk} in each body`;
    const many = await measure(`${service.url}/packets/bulk`, relayed, source, seconds);
    console.log(`The bulk route carries ${(many / single).toFixed(1)} times as many.`);
  } finally {
    agent.destroy();
    await service.kill();
    process.stderr.write(service.errors());
    await rm(folder, { recursive: true });
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
