/** The demo service in processes of its own, and clients for it. */
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { afterAll, inject } from "vitest";
import { deviceKey } from "../../demo/service/keys.js";
import { type Launched, launch } from "../../demo/service/launch.js";
import { makeBulk, makePacket } from "../../demo/service/packet.js";
import { counting, hex } from "./vectors.js";

export const master = counting(32);

const running: Launched[] = [];
afterAll(() => Promise.all(running.map((service) => service.kill())));

export const newFolder = () => mkdtempSync(join(inject("scratch"), "service-"));

export function unpackFixture(version: number) {
  const folder = newFolder();
  const archive = readFileSync(`test/fixtures/service-folder-v${version}.zip`);
  for (const [name, bytes] of Object.entries(unzipSync(archive))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

export const packet = async (device: number, counter: bigint, keyOf = device) =>
  makePacket(await deviceKey(master, keyOf), device, counter, counting(64));

export async function answerTo(sent) {
  const [response] = await once(sent, "response");
  return {
    status: response.statusCode,
    headers: response.headers,
    body: Buffer.concat(await response.toArray()),
  };
}

/** A request as it goes over the wire. */
export const wire = (line: string, ...fields: string[]) =>
  [`${line} HTTP/1.1`, "Host: test", ...fields, "", ""].join("\r\n");

export const statusesIn = (text: string) =>
  [...text.matchAll(/HTTP\/1\.1 (\d{3}) /g)].map(([, status]) => Number(status));

export async function start(
  folder = newFolder(),
  flags: string[] = [],
  { key = master, env = {} } = {},
) {
  const service = await launch(key, folder, flags, env);
  running.push(service);
  let printed = "";
  service.output.on("data", (text) => {
    printed += text;
  });

  /** Unlike fetch, it sends the path as it is. */
  const begin = (method: string, path: string, headers = {}) =>
    request(service.url, { method, path, headers, agent: false }).on("error", () => {});
  const send = (method, path, body?, headers?) => answerTo(begin(method, path, headers).end(body));
  const statusOf = async (...args) => (await send(...args)).status;
  const socket = () => connect(new URL(service.url).port, "127.0.0.1").on("error", () => {});

  return {
    ...service,
    folder,
    begin,
    send,
    statusOf,
    socket,
    post: (body) => statusOf("POST", "/packets", body),
    /** A status for each packet, or one for the request. */
    async postBulk(packets) {
      const { status, body } = await send("POST", "/packets/bulk", makeBulk(packets));
      return status === 200 ? JSON.parse(body) : status;
    },
    /** Sends the bytes, closes the sending half, and gives all that comes back. */
    raw: async (bytes) => Buffer.concat(await socket().end(bytes).toArray()).toString("latin1"),
    /** The lines of the packets that reached the application. */
    delivered: () => printed.split("\n").slice(0, -1),
    incoming: () => readdirSync(join(folder, "incoming")),
    pathOnDisk: (name: string) => join(folder, "files", `${hex(Buffer.from(name))}.lwc`),
  };
}

/** Controls `faulty-disk.js`, in a service that is started with this as its options. */
export function faultyDisk(fault = "") {
  const control = newFolder();
  const script = new URL("faulty-disk.js", import.meta.url);
  const disk = {
    env: {
      LWC_FAULTS: control,
      NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --import=${script}`,
    },
    set(next: string) {
      writeFileSync(join(control, "next"), next);
      renameSync(join(control, "next"), join(control, "fault"));
    },
    /** The changes since the last call. */
    takeTrace() {
      const lines = readFileSync(join(control, "trace"), "utf8").split("\n").slice(0, -1);
      writeFileSync(join(control, "trace"), "");
      return lines;
    },
  };
  disk.set(fault);
  return disk;
}
