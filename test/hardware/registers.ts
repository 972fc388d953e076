/** Names in the RTL that tests look at. */
import type { Core } from "../../native/hdl/tools/cores.js";

/** One for each share. */
export function keyRegisters({ cipher, masking }: Core): string[] {
  return (masking ? [0, 1] : [0]).map((share) =>
    cipher.name === "xoodyak"
      ? `core.xoodyak.mode.share[${share}].key`
      : `core.elephant.mode.share[${share}].bytes.masks.key`,
  );
}
