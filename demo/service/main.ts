/** `npm run service`: a gateway for device packets, and a store of encrypted uploads. */
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { parseKey } from "elephant-lwc";
import { Gateway } from "./gateway.js";
import { uploadKey } from "./keys.js";
import { Replays } from "./replays.js";
import { listenerOf } from "./routes.js";
import { flush, Store } from "./store.js";

const USAGE = `Usage: npm run service -- [--key-file FILE] [--folder service-data] [--host 127.0.0.1]
                          [--port 8080] [--max-upload 1073741824]
The master key comes from FILE or from ELEPHANT_LWC_KEY. \`npx elephant-lwc keygen\` makes one.`;

const IDLE_MILLISECONDS = 60_000;

/** npm runs scripts in the project's folder, but a path means the one where it was typed. */
function typedPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      "key-file": { type: "string" },
      folder: { type: "string", default: "service-data" },
      host: { type: "string", default: "127.0.0.1" },
      port: { type: "string", default: "8080" },
      "max-upload": { type: "string", default: String(2 ** 30) },
    },
  });
  const { "key-file": keyFile, host, port, "max-upload": maxUpload } = values;
  if (!/^\d+$/.test(port) || !/^\d+$/.test(maxUpload))
    throw new Error("--port and --max-upload take whole numbers.");
  if (host === "") throw new Error("--host is empty.");
  const keyText =
    keyFile === undefined ? process.env.ELEPHANT_LWC_KEY : await readFile(typedPath(keyFile));
  if (keyText === undefined) throw new Error("There is no master key.");
  const master = parseKey(keyText);

  const folder = typedPath(values.folder);
  const store = new Store(folder, await uploadKey(master));
  await store.prepare();
  const gateway = new Gateway(master, await Replays.open(join(folder, "counters")));
  await Promise.all([folder, dirname(folder)].map(flush));

  // A large upload may take any time, as long as it keeps coming.
  const server = createServer(
    { requestTimeout: 0, headersTimeout: IDLE_MILLISECONDS },
    listenerOf({
      gateway,
      store,
      maxUploadBytes: Number(maxUpload),
      onPacket: ({ device, counter }, payload) =>
        console.log(`device ${device}, packet ${counter}: ${payload.length} bytes`),
    }),
  );
  server.setTimeout(IDLE_MILLISECONDS);
  await once(server.listen(Number(port), host), "listening");
  const { address, family, port: actual } = server.address() as AddressInfo;
  console.log(`Listening on http://${family === "IPv6" ? `[${address}]` : address}:${actual}`);
}

main().catch((error: Error) => {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(1);
});
