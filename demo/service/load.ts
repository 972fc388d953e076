/** `npm run service:load`: starts a service of its own, and sends it packets for a few seconds. */
import { mkdtemp, rm } from "node:fs/promises";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createHistogram } from "node:perf_hooks";
import { parseArgs } from "node:util";
import { delirium } from "elephant-lwc";
import { deviceKey } from "./keys.js";
import { launch } from "./launch.js";
import { makePacket } from "./packet.js";

const PAYLOAD = new Uint8Array(64);
const agent = new Agent({ keepAlive: true, maxFreeSockets: 1000 });
const microseconds = createHistogram();

function bounded(name: string, text: string, max: number): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= max) return Number(text);
  throw new Error(`--${name} takes a whole number from 1 to ${max}.`);
}

function post(url: string, body: Buffer): Promise<void> {
  return new Promise((resolve, reject) => {
    const sent = request(url, { method: "POST", agent, timeout: 10_000 }, (response) => {
      response.resume();
      if (response.statusCode === 204) resolve();
      else reject(new Error(`The service answered ${response.statusCode}.`));
    });
    sent.on("timeout", () => sent.destroy(new Error("The service did not answer.")));
    sent.on("error", reject).end(body);
  });
}

/** A device waits for each answer before it sends again. */
async function runDevice(
  url: string,
  master: Uint8Array,
  device: number,
  deadline: number,
): Promise<void> {
  const key = await deviceKey(master, device);
  for (let counter = 0n; performance.now() < deadline; counter++) {
    const packet = makePacket(key, device, counter, PAYLOAD);
    const start = performance.now();
    await post(`${url}/packets`, packet);
    microseconds.record(Math.ceil(1000 * (performance.now() - start)));
  }
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      seconds: { type: "string", default: "5" },
      devices: { type: "string", default: "64" },
    },
  });
  const seconds = bounded("seconds", values.seconds, 60);
  const devices = bounded("devices", values.devices, 500);
  const master = delirium.generateKey();
  const folder = await mkdtemp(join(tmpdir(), "lwc-load-"));
  const service = await launch(master, folder);
  try {
    const start = performance.now();
    await Promise.all(
      Array.from({ length: devices }, (_, device) =>
        runDevice(service.url, master, device, start + 1000 * seconds),
      ),
    );
    const rate = (1000 * microseconds.count) / (performance.now() - start);
    const [median, worst] = [50, 99].map((share) =>
      (microseconds.percentile(share) / 1000).toFixed(1),
    );
    console.log(`${microseconds.count} packets of ${PAYLOAD.length} bytes from ${devices} devices`);
    console.log(
      `${rate.toFixed(0)} packets a second; latency ${median} ms median, ${worst} ms at the 99th percentile`,
    );
  } finally {
    agent.destroy();
    await service.kill();
    await rm(folder, { recursive: true });
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
