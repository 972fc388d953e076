/** Slow, obvious models that share no code with the library. */
import { ascon } from "./ascon.js";
import { BLOCK_MODELS } from "./block-modes.js";
import { xoodyak } from "./cyclist.js";
import { elephant } from "./elephant.js";

const OTHERS = { xoodyak, "ascon-aead128": ascon, ...BLOCK_MODELS };

export function modelEncrypt(name: string, inputs) {
  return name in OTHERS ? OTHERS[name](inputs) : elephant(name, inputs);
}
