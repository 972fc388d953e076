/** Slow, obvious models that share no code with the library. */
import { ASCON_MODELS } from "./ascon.js";
import { BLOCK_MODELS } from "./block-modes.js";
import { xoodyak } from "./cyclist.js";
import { elephant } from "./elephant.js";

const OTHERS = { xoodyak, ...ASCON_MODELS, ...BLOCK_MODELS };

export function modelEncrypt(name: string, inputs) {
  return name in OTHERS ? OTHERS[name](inputs) : elephant(name, inputs);
}
