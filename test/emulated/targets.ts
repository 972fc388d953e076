import { EMULATED } from "../../native/tools/targets.js";

export function target(name: string) {
  return EMULATED.find(({ preset }) => preset === name);
}
