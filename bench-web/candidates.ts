/** Everything that is timed, behind one interface, and checked before it is. */
import { gcmsiv } from "@noble/ciphers/aes.js";
import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import type { Aead, Backend, Out } from "elephant-lwc";
import sodium from "libsodium-wrappers";
import { NOBLE, NOBLE_SIV, WEB_CRYPTO, YARDSTICK } from "./names.js";
import { REGISTRY, RESEARCH, SIBLINGS } from "./registry.js";

type Call = (nonce: Out, data: Out) => Uint8Array | Promise<Uint8Array | ArrayBuffer>;

export interface Candidate {
  readonly name: string;
  readonly isAsync: boolean;
  readonly nonceLength: number;
  readonly encrypt: Call;
  readonly decrypt: Call;
  /** The last 8 bytes of the output for `counting` key, nonce and message. */
  readonly answer: string;
}

/** Long enough to reach the wide kernels and leave a tail. */
export const ANSWER_MESSAGE_BYTES = 4099;

/** From OpenSSL. */
export const PEER_ANSWERS = {
  "chacha20-poly1305": "f1748bb0839496fa",
  "aes-128-gcm": "79350db109e932db",
  "aes-128-gcm-siv": "ddb50d2eddbaff16",
} as const;

export function counting(length: number): Out {
  const bytes = new Uint8Array(length);
  for (let i = 0; i < length; i++) bytes[i] = i;
  return bytes;
}

export function fromHex(hex: string): Out {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

export function expectBytes(name: string, actual: Uint8Array | null, expected: Uint8Array): void {
  if (actual?.length !== expected.length || actual.some((byte, i) => byte !== expected[i])) {
    throw new Error(`${name} gave a wrong answer, so it is not timed.`);
  }
}

export async function checked(candidate: Candidate): Promise<Candidate> {
  const message = counting(ANSWER_MESSAGE_BYTES);
  const ciphertext = new Uint8Array(
    await candidate.encrypt(counting(candidate.nonceLength), message),
  );
  expectBytes(candidate.name, ciphertext.subarray(-8), fromHex(candidate.answer));
  expectBytes(
    candidate.name,
    new Uint8Array(await candidate.decrypt(counting(candidate.nonceLength), ciphertext)),
    message,
  );
  return candidate;
}

export async function ours(aead: Aead, backend?: Backend): Promise<Candidate> {
  const key = await aead.importKey(counting(aead.keyLength), { backend });
  return checked({
    name: `${aead.name} ${key.backend}`,
    isAsync: true,
    nonceLength: aead.nonceLength,
    encrypt: (nonce, data) => key.encrypt(nonce, data),
    decrypt: (nonce, data) => key.decrypt(nonce, data),
    answer:
      [...REGISTRY, ...SIBLINGS, ...RESEARCH].find((each) => each.aead.name === aead.name)
        ?.answer ?? "",
  });
}

export function everyBackend(): Promise<Candidate[]> {
  const aeads = REGISTRY.flatMap(({ aead, inJavaScript }) => [aead, inJavaScript]);
  return Promise.all(aeads.flatMap((aead) => aead.backends.map((backend) => ours(aead, backend))));
}

export async function yardstick(): Promise<Candidate> {
  await sodium.ready;
  const key = counting(32);
  return {
    name: YARDSTICK,
    isAsync: false,
    nonceLength: 12,
    encrypt: (nonce, data) =>
      sodium.crypto_aead_chacha20poly1305_ietf_encrypt(data, null, null, nonce, key),
    decrypt: (nonce, data) =>
      sodium.crypto_aead_chacha20poly1305_ietf_decrypt(null, data, null, nonce, key),
    answer: PEER_ANSWERS["chacha20-poly1305"],
  };
}

function noble(): Candidate {
  const key = counting(32);
  return {
    name: NOBLE,
    isAsync: false,
    nonceLength: 12,
    encrypt: (nonce, data) => chacha20poly1305(key, nonce).encrypt(data),
    decrypt: (nonce, data) => chacha20poly1305(key, nonce).decrypt(data),
    answer: PEER_ANSWERS["chacha20-poly1305"],
  };
}

/** Like COLM it survives a repeated nonce. Its AES looks up secret indices in tables. */
export function nobleSiv(): Promise<Candidate> {
  const key = counting(16);
  return checked({
    name: NOBLE_SIV,
    isAsync: false,
    nonceLength: 12,
    encrypt: (nonce, data) => gcmsiv(key, nonce).encrypt(data),
    decrypt: (nonce, data) => gcmsiv(key, nonce).decrypt(data),
    answer: PEER_ANSWERS["aes-128-gcm-siv"],
  });
}

async function webCrypto(): Promise<Candidate> {
  const name = "AES-GCM";
  const key = await crypto.subtle.importKey("raw", counting(16), name, false, [
    "encrypt",
    "decrypt",
  ]);
  return {
    name: WEB_CRYPTO,
    isAsync: true,
    nonceLength: 12,
    encrypt: (iv, data) => crypto.subtle.encrypt({ name, iv }, key, data),
    decrypt: (iv, data) => crypto.subtle.decrypt({ name, iv }, key, data),
    answer: PEER_ANSWERS["aes-128-gcm"],
  };
}

/** The yardstick comes first. A page on plain HTTP has no WebCrypto. */
export async function peers(): Promise<Candidate[]> {
  const builtIn = crypto.subtle ? [await webCrypto()] : [];
  return Promise.all([await yardstick(), noble(), ...builtIn].map(checked));
}
