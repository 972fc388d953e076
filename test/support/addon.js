/** The add-on of this tier, and a watch on the windows that the library gives it on this thread. */
import { createRequire } from "node:module";

export const BINARY = `${process.env.ELEPHANT_LWC_NATIVE}/${process.platform}-${process.arch}.node`;
export const FAMILIES = ["elephant", "sponge", "block"];

const require = createRequire(import.meta.url);

export const addon = process.env.LWC_ENTRY && require(BINARY);

/** `onWindow` is given what looks like an instance's exports, for each window that is made. */
export function watchAddon(onWindow) {
  const watched = FAMILIES.map((name) => {
    const family = addon[name];
    function state_address(buffer) {
      const { take_kernels_run } = addon;
      onWindow({
        family: name,
        memory: { buffer },
        take_kernels_run,
        data_bytes: () => family.data_bytes,
      });
      return family.state_address(buffer);
    }
    return [name, Object.create(family, { state_address: { value: state_address } })];
  });
  require.cache[BINARY].exports = Object.fromEntries(watched);
}
