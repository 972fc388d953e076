/** Slow, obvious models that share no code with the library. */
import { ascon } from "./ascon.js";
import { xoodyak } from "./cyclist.js";
import { elephant } from "./elephant.js";

const SPONGES = { xoodyak, "ascon-aead128": ascon };

export function modelEncrypt(name: string, inputs) {
  return name in SPONGES ? SPONGES[name](inputs) : elephant(name, inputs);
}
