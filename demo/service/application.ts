/** What the service does with genuine packets. Put yours here: this one prints a line for each. */
import type { Delivery } from "./packets/gateway.js";

const MAX_UNWRITTEN_BYTES = 8 * 2 ** 20;

// A reader may leave once it has the address.
process.stdout.on("error", () => {});

export async function deliver(packets: readonly Delivery[]): Promise<void> {
  const lines = packets.map(
    ({ device, counter, payload }) =>
      `device ${device}, packet ${counter}: ${payload.length} bytes`,
  );
  console.log(lines.join("\n"));
  // A reader that falls far behind slows the devices down, and does not fill the memory.
  if (process.stdout.writableLength > MAX_UNWRITTEN_BYTES) await printed();
}

/** Resolves when all that was printed has left the process, or never can. */
export function printed(): Promise<unknown> {
  return new Promise((resolve) => process.stdout.write("", resolve));
}
