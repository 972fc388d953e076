/** The stream format, straight from docs/streams.md. */
import { modelEncrypt } from "./aead.js";

export const IDS = { dumbo: 1, jumbo: 2, delirium: 3, xoodyak: 4, "ascon-aead128": 5 };
const EMPTY = new Uint8Array();

export function modelStream(name: string, { key, salt, ad, message, chunkSize }) {
  const padded = (nonce) => Uint8Array.of(...nonce, ...Array(IDS[name] > 3 ? 4 : 0).fill(0));
  const keystream = (key, nonce, length) =>
    modelEncrypt(name, {
      key,
      nonce: padded(nonce),
      ad: EMPTY,
      message: new Uint8Array(length),
    }).slice(0, length);
  const params = Uint8Array.of(...Buffer.from("lwc-strm"), 1, IDS[name], Math.log2(chunkSize), 0);
  const derived = keystream(
    keystream(keystream(key, params, 16), salt.slice(0, 12), 16),
    salt.slice(12),
    60,
  );
  const encrypt = (number: number, ad, message) => {
    const counter = Buffer.from(number.toString(16).padStart(24, "0"), "hex");
    const nonce = derived.slice(16, 28).map((byte, i) => byte ^ counter[i]);
    return modelEncrypt(name, { key: derived.slice(0, 16), nonce: padded(nonce), ad, message });
  };
  const chunks = Array.from({ length: Math.floor(message.length / chunkSize) + 1 }, (_, j) =>
    encrypt(j + 1, EMPTY, message.slice(j * chunkSize, (j + 1) * chunkSize)),
  );
  return Buffer.concat([params, salt, derived.slice(28), encrypt(0, ad, EMPTY), ...chunks]);
}
