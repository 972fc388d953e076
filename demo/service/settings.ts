/** The service's flags, and its master key. */
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { wholeNumber } from "./flags.js";
import type { Patience } from "./http/exchange.js";
import { parseMasterKey } from "./keys.js";
import { ALL_DEVICES, type Devices, nameOf } from "./packets/devices.js";

export const USAGE = `Usage: npm run service -- [--key-file FILE] [--folder service-data] [--host 127.0.0.1]
         [--port 8080] [--max-upload 1073741824] [--devices 0-65535] [--grace 20]
         [--min-rate 4096] [--max-connections 4096] [--max-transfers 128] [--repair]
The master key comes from FILE or from ELEPHANT_LWC_KEY. \`npx elephant-lwc keygen\` makes one.`;

export interface Settings {
  readonly master: Uint8Array;
  readonly folder: string;
  readonly host: string;
  readonly port: number;
  readonly maxUploadBytes: number;
  readonly maxConnections: number;
  readonly maxTransfers: number;
  readonly devices: Devices | undefined;
  readonly patience: Patience;
  readonly repair: boolean;
}

/** npm runs scripts in the project's folder, but a path means the one where it was typed. */
function typedPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}

function parseDevices(text: string): Devices {
  const [, first, last] = (/^(\d+)-(\d+)$/.exec(text) ?? []).map(Number);
  if (first !== undefined && last !== undefined && first <= last && last <= ALL_DEVICES.last)
    return { first, last };
  throw new Error(`--devices takes FIRST-LAST, within ${nameOf(ALL_DEVICES)}.`);
}

export async function readSettings(): Promise<Settings> {
  const { values } = parseArgs({
    options: {
      "key-file": { type: "string" },
      folder: { type: "string", default: "service-data" },
      host: { type: "string", default: "127.0.0.1" },
      port: { type: "string", default: "8080" },
      "max-upload": { type: "string", default: String(2 ** 30) },
      devices: { type: "string" },
      grace: { type: "string", default: "20" },
      "min-rate": { type: "string", default: "4096" },
      "max-connections": { type: "string", default: "4096" },
      "max-transfers": { type: "string", default: "128" },
      repair: { type: "boolean", default: false },
    },
  });
  const { "key-file": keyFile, host, devices, repair } = values;
  if (host === "") throw new Error("--host is empty.");
  const grace = 1000 * wholeNumber("grace", values.grace, 1, 3600);
  const minRate = wholeNumber("min-rate", values["min-rate"], 1, 2 ** 30);
  const keyText =
    keyFile === undefined ? process.env.ELEPHANT_LWC_KEY : await readFile(typedPath(keyFile));
  if (keyText === undefined) throw new Error("There is no master key.");
  return {
    master: parseMasterKey(keyText),
    folder: typedPath(values.folder),
    host,
    port: wholeNumber("port", values.port, 0, 65535),
    maxUploadBytes: wholeNumber("max-upload", values["max-upload"], 0, Number.POSITIVE_INFINITY),
    maxConnections: wholeNumber("max-connections", values["max-connections"], 1, 2 ** 20),
    maxTransfers: wholeNumber("max-transfers", values["max-transfers"], 1, 2 ** 20),
    devices: devices === undefined ? undefined : parseDevices(devices),
    patience: { grace, longest: 3 * grace, minRate },
    repair,
  };
}
