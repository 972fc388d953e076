/** `npm run service`: a gateway for device packets, and a store of encrypted uploads. */
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { constants } from "node:os";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { AeadKey } from "elephant-lwc";
import { deliver, printed } from "./application.js";
import { lockFolder, makeFolder } from "./disk.js";
import { FileRoutes } from "./files/routes.js";
import { Store } from "./files/store.js";
import { serverOf } from "./http/server.js";
import { fingerprintOf, uploadKey } from "./keys.js";
import { type Claim, openCounters, repairCounters } from "./packets/counters.js";
import { type Devices, nameOf } from "./packets/devices.js";
import { Gateway } from "./packets/gateway.js";
import { PacketRoutes } from "./packets/routes.js";
import { type Routes, route } from "./routes.js";
import { readSettings, type Settings, USAGE } from "./settings.js";

const STOP_MILLISECONDS = 5000;

async function claimFolder({ master, folder, devices }: Settings, store: Store): Promise<Claim> {
  await makeFolder(folder);
  lockFolder(folder);
  return { folder, devices, fingerprint: fingerprintOf(master), checkKey: () => store.checkKey() };
}

async function repair(settings: Settings, key: AeadKey): Promise<void> {
  const claim = await claimFolder(settings, new Store(settings.folder, key));
  const exposed = (await repairCounters(claim)).map(nameOf).join(", ");
  console.log(
    exposed === ""
      ? "The counters are whole, and no device's record was lost."
      : `The counters are whole. Old packets may be accepted again from devices ${exposed}.`,
  );
}

/** The batch under way is delivered and answered first. A second signal does not wait. */
function stopOnSignals(gateway: Gateway): void {
  const signals = ["SIGINT", "SIGTERM"] as const;
  const stop = async (signal: NodeJS.Signals): Promise<void> => {
    for (const each of signals) process.off(each, stop);
    const finished = gateway.close().catch(console.error).then(printed);
    await Promise.race([finished, setTimeout(STOP_MILLISECONDS)]);
    await setImmediate();
    process.kill(process.pid, signal);
    // The first process of a container survives that.
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of signals) process.on(signal, stop);
}

type Opened = Routes & { readonly devices: Devices };

async function openFolder(settings: Settings, key: AeadKey): Promise<Opened> {
  const store = new Store(settings.folder, key);
  const replays = await openCounters(await claimFolder(settings, store));
  await store.prepare();
  const gateway = await Gateway.create(settings.master, replays, deliver);
  stopOnSignals(gateway);
  return {
    devices: replays.devices,
    packets: new PacketRoutes(gateway),
    files: new FileRoutes(store, settings.maxUploadBytes, settings.maxTransfers),
  };
}

async function serve(settings: Settings, key: AeadKey): Promise<void> {
  const server = serverOf(
    async (exchange) => route(await opened, exchange),
    settings.patience,
    settings.maxConnections,
  );
  // The port comes first: if an older service still has it, its folder must not be touched.
  const listening = once(server.listen(settings.port, settings.host), "listening");
  const opened: Promise<Opened> = listening.then(() => openFolder(settings, key));
  const { devices } = await opened;
  // A failure to accept one connection must not end the others.
  server.on("error", console.error);
  const { address, family, port } = server.address() as AddressInfo;
  console.log(`Listening on http://${family === "IPv6" ? `[${address}]` : address}:${port}`);
  // Scripts take the first line for the address, and the rest of standard output for packets.
  console.error(`Serving devices ${nameOf(devices)} on the ${key.backend} back end.`);
}

async function main(): Promise<void> {
  const settings = await readSettings().catch((error: Error) => {
    throw new Error(`${error.message}\n\n${USAGE}`);
  });
  await (settings.repair ? repair : serve)(settings, await uploadKey(settings.master));
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
