/** The add-on of this tier, and a watch on the windows that the library gives it on this thread. */
import { createRequire } from "node:module";

export const BINARY = `${process.env.ELEPHANT_LWC_NATIVE}/${process.platform}-${process.arch}.node`;
export const FAMILIES = ["elephant", "sponge", "ascon_options", "block"];

const require = createRequire(import.meta.url);

export const addon = process.env.LWC_ENTRY && require(BINARY);

/**
 * `onWindow` is given what looks like an instance's exports, for each window that is made, and
 * `onStep` a step's name and the length of its input. In a tier with no add-on it does nothing.
 */
export function watchAddon(onWindow, onStep = () => {}) {
  if (!addon) return;
  const watched = FAMILIES.map((name) => {
    const family = addon[name];
    function state_address(buffer) {
      const { take_kernels_run } = addon;
      onWindow({ memory: { buffer }, take_kernels_run, data_bytes: () => family.data_bytes });
      return family.state_address(buffer);
    }
    function step(...args) {
      onStep(family.steps[args[6]], args[2]);
      return family.step(...args);
    }
    const changes = { state_address: { value: state_address }, step: { value: step } };
    return [name, Object.create(family, changes)];
  });
  require.cache[BINARY].exports = Object.fromEntries(watched);
}
