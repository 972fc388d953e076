/** The algorithms that the suite and the pages offer. A test keeps it complete. */
import {
  type Aead,
  asconAead128,
  asconHash256,
  colm127,
  delirium,
  dumbo,
  type Hash,
  jumbo,
  lightmacAes,
  lightmacGift,
  type Mac,
  sundaeAes,
  sundaeGift0,
  sundaeGift64,
  sundaeGift96,
  sundaeGift128,
  xoodyak,
  xoodyakHash,
} from "elephant-lwc";
import * as js from "elephant-lwc/js";
import {
  ascon128aV12,
  ascon128V12,
  colm0,
  deliriumV1,
  dumboV1,
  jumbo192,
  jumboV1,
} from "elephant-lwc/research";

export interface Registered {
  readonly aead: Aead;
  /** The same algorithm from `elephant-lwc/js`. */
  readonly inJavaScript: Aead;
  /** The model's last 8 bytes of output for a counting key, nonce and message. */
  readonly answer: string;
}

/** The recommended one comes first. */
export const REGISTRY: readonly Registered[] = [
  { aead: delirium, inJavaScript: js.delirium, answer: "214bd612099a1d46" },
  { aead: dumbo, inJavaScript: js.dumbo, answer: "376aa9888f6dcd1e" },
  { aead: jumbo, inJavaScript: js.jumbo, answer: "93c575aba1b399ef" },
  { aead: xoodyak, inJavaScript: js.xoodyak, answer: "31c39211804ca2a3" },
  { aead: asconAead128, inJavaScript: js.asconAead128, answer: "dbafeaea0eceb247" },
  { aead: sundaeGift96, inJavaScript: js.sundaeGift96, answer: "75fc14f87783683c" },
  { aead: sundaeAes, inJavaScript: js.sundaeAes, answer: "101bcdc410d30d9c" },
  { aead: colm127, inJavaScript: js.colm127, answer: "b55ee6bc2ded2843" },
];

/** They differ from a registered one only in the nonce's length, so one section has them. */
export const SIBLINGS: readonly Omit<Registered, "inJavaScript">[] = [
  { aead: sundaeGift0, answer: "64cf841e86c2f866" },
  { aead: sundaeGift64, answer: "d37cdc8b4b0332bd" },
  { aead: sundaeGift128, answer: "ee0f23fb1e5571a1" },
];

export const MACS: readonly { readonly mac: Mac; readonly answer: string }[] = [
  { mac: lightmacAes, answer: "6cd2ec45119cd71c" },
  { mac: lightmacGift, answer: "52e33c9391f41883" },
];

/** Measured in a section of their own, and never recommended. */
export const RESEARCH: readonly Omit<Registered, "inJavaScript">[] = [
  { aead: deliriumV1, answer: "32419a1c918a88ce" },
  { aead: dumboV1, answer: "f29e6f84ffe8f989" },
  { aead: jumboV1, answer: "b96d9db7bd9e00e8" },
  { aead: jumbo192, answer: "25894cb92fe9d98d" },
  { aead: ascon128V12, answer: "02ab253d488063e4" },
  { aead: ascon128aV12, answer: "230a5781a2626f6c" },
  { aead: colm0, answer: "460142a7f590564f" },
];

/** The last 8 bytes of the published hash of 1,024 counting bytes. */
export const HASHES: readonly { readonly hash: Hash; readonly answer: string }[] = [
  { hash: xoodyakHash, answer: "b5615c949f814615" },
  { hash: asconHash256, answer: "15a84cae2b09a0e9" },
];

export const AEADS: readonly Aead[] = REGISTRY.map(({ aead }) => aead);
